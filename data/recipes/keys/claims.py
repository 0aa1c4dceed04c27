"""A claim is one witness's word that a spelling renders an original."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from pnames.lexicon.keys.entries import Witness
from pnames.lexicon.keys.latin_parts import aligned
from pnames.text.dots import DOT
from pnames.text.latin import fit, plain

# Log-odds for each character.
SOUNDS_RIGHT = 0.5
SOUNDS_POSSIBLE = -1.0
SOUNDS_REMOTELY = -3.0  # as Cantonese and old conventions do
_CUT, _GLUED = 4.0, 0.0  # the whole log-odds that a miscut spelling has lost
_TRANSLATED = {
    "新": ("New",),
    "圣": ("Saint", "St", "San", "Santa", "Santo", "São", "Sao"),
    "东": ("East",),
    "西": ("West",),
    "南": ("South",),
    "北": ("North", "Northern"),
}


class Claim(NamedTuple):
    text: str  # normal, with its dots
    latin: str
    source: Witness
    weight: float
    regions: tuple[str, ...] = ()
    is_person: bool | None = None  # if the witness says
    rule: int = 0  # what the forms of one of Wikipedia's rules share
    is_part: bool = False  # whether it comes of a claim about a full name


def sound(text: str, latin: str) -> float:
    """Log-odds for each character that a normal spelling renders these words."""
    first, _, rest = latin.partition(" ")
    if rest and len(text) > 1 and first.rstrip(".") in _TRANSLATED.get(text[0], ()):
        text, latin = text[1:], rest
    chars = "".join(char for char in text if not char.isascii() and char != DOT)
    return fit(chars, plain(latin)) / max(1, len(chars))


def shortened(forms: Collection[str], latin: str, least: float = SOUNDS_RIGHT) -> str:
    """The words that these forms of one name render: 桑普多利亚 leaves out the club's "UC"."""
    if " " not in latin or any(DOT in text for text in forms):
        return latin
    options = [
        (sound(text, short[0]), short[0])
        for text in forms
        if (short := aligned([text], latin))
        # 吉隆坡 does sound like "Lumpur", but no less so without its first character.
        and fit(text, plain(short[0])) > fit(text[1:], plain(short[0]))
    ]
    score, best = max(options, default=(least, latin))
    return best if score > max(least, *(sound(text, latin) for text in forms)) else latin


def is_miscut(text: str, other: str, latin: str) -> bool:
    """Whether it is the other spelling with a word glued on (约翰的心想) or cut off (姆)."""
    if other not in text and text not in other:
        return False
    loss = sound(other, latin) * len(other) - sound(text, latin) * len(text)
    return loss > (_CUT if text in other else _GLUED)


def with_parts(claim: Claim) -> Iterator[Claim]:
    """What is claimed of a full name is claimed of each part, unless the words are out of order."""
    yield claim
    parts = claim.text.split(DOT)
    if len(parts) > 1 and (words := aligned(parts, claim.latin)):
        pairs = [pair for pair in zip(parts, words, strict=True) if not pair[0].isascii()]
        sounds = [sound(*pair) for pair in pairs]
        for (part, latin), own in zip(pairs, sounds, strict=True):
            # One part that sounds right shows that the order is right: 让·雷诺 is Jean Reno.
            least = SOUNDS_REMOTELY - 3 * (len(part) == 1)
            if len(plain(latin)) > 1 and own > least and max(sounds) > SOUNDS_POSSIBLE:
                yield claim._replace(
                    text=part, latin=latin, is_part=True, is_person=claim.is_person is not False
                )
