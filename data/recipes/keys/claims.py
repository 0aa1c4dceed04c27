"""A claim is one witness's word that a spelling renders an original."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pnames.lexicon.keys.entries import Witness
from pnames.lexicon.keys.latin_parts import (
    DIRECTIONS,
    SOUNDS_POSSIBLE,
    SOUNDS_REMOTELY,
    aligned,
    is_direction,
    is_particle,
    latin_key,
    sound,
)
from pnames.lexicon.keys.phrases import name_within
from pnames.text.dots import DOT
from pnames.text.latin import fit, plain
from recipes.keys.survey import CorpusSurvey

_CUT, _GLUED = 4.0, 0.0  # the whole log-odds that a miscut spelling has lost
_CLEARLY = 1.0  # log-odds for each character
_FEW, _SELDOM = 5, 20  # documents


class Claim(NamedTuple):
    text: str  # normal, with its dots
    latin: str
    source: Witness
    weight: float
    regions: tuple[str, ...] = ()
    is_person: bool | None = None  # if the witness says
    rule: int = 0  # what the forms of one of Wikipedia's rules share
    is_part: bool = False  # whether it comes of a claim about a full name
    core: str = ""  # of a phrase, the part that the tagger takes for the name


def is_miscut(text: str, other: str, latin: str) -> bool:
    """Whether it is the other spelling with a word glued on (约翰的心想) or cut off (姆)."""
    if other not in text and text not in other:
        return False
    loss = sound(other, latin) * len(other) - sound(text, latin) * len(text)
    return loss > (_CUT if text in other else _GLUED)


def core_of(text: str, latin: str, survey: CorpusSurvey) -> str:
    """The name that the tagger finds in a phrase, as 哈佛 in 哈佛大学. Empty if this is a name."""
    documents = survey.of(text).documents
    if len(text) < 3:
        return ""
    if " " in latin and is_direction(latin.split()[0]) and text[0] in DIRECTIONS:
        core = text[1:]  # though the tagger now and then takes it in
    elif documents >= _SELDOM or not (core := name_within(text) or ""):
        return ""
    if survey.of(core).documents < max(_FEW, 3 * documents):
        return ""
    # If the rest is sounded too, the tagger errs, and may not in a real sentence.
    is_sounded = " " not in latin and fit(text, plain(latin)) > fit(core, plain(latin))
    return "" if is_sounded else core


def reconciled(claims: list[Claim], survey: CorpusSurvey) -> Iterator[Claim]:
    """Claims about whole names, each in the light of the others and of the corpus."""
    originals = defaultdict(set)
    for claim in claims:
        originals[claim.text].add(latin_key(claim.latin))
    cores = {claim.text for claim in claims if claim.core}
    spellings = {*originals, *survey.usage}
    with_dots = {t.replace(DOT, ""): t for t in sorted(spellings) if has_lost_dot(t, survey)}
    for claim in claims:
        text, latin, usage = claim.text, claim.latin, survey.of(claim.text)
        if text in cores:
            # 加利福尼亚州 adds nothing to 加利福尼亚.
            if claim.core and latin_key(latin) not in originals.get(claim.core, ()):
                yield claim
            continue
        text = with_dots.get(text, text)
        if " " in latin and usage.types["PER"] > usage.documents / 2:
            latin = _without_given_names(text, latin, originals[claim.text])
        if (bare := without_initials(latin)) != latin and latin_key(bare) in originals[claim.text]:
            yield claim._replace(text=text, latin=bare)
            claim = claim._replace(weight=min(claim.weight, 1))  # enough to keep it as an alias
        yield claim._replace(text=text, latin=latin)


def without_initials(latin: str) -> str:
    """Firms glue them to a surname: JPMorgan."""
    return re.sub("^[A-Z]{2,3}(?=[A-Z][a-z]{3})", "", latin)


def has_lost_dot(text: str, survey: CorpusSurvey) -> bool:
    """Whether a full name is also met without its dots, which is then the same full name.

    Now and then a dot strays into a single name, above all after a particle: 达·伽马.
    """
    dotted, joined = survey.of(text).documents, survey.of(text.replace(DOT, "")).documents
    least = joined if text.find(DOT) == 1 else joined / 10
    return DOT in text and joined > 0 and dotted >= max(least, 3)


def _without_given_names(text: str, latin: str, others: Collection[str]) -> str:
    """The dictionary defines 叔本华 as Arthur Schopenhauer, and 本·拉登 as Osama bin Laden."""
    words, size = latin.split(), text.count(DOT) + 1
    if len(words) <= size or is_particle(words[0]):
        return latin
    first = len(words) - size
    while first > 1 and is_particle(words[first - 1]) and size == 1:
        first -= 1
    last = " ".join(words[first:])
    gain = sound(text, last) - sound(text, latin)
    if latin_key(last) in others or is_particle(words[first]):
        return last if gain > 0 else latin
    return last if gain > _CLEARLY and last[0].isupper() else latin


def with_parts(claim: Claim) -> Iterator[Claim]:
    """What is claimed of a full name is claimed of each part, unless the words are out of order."""
    yield claim
    parts = claim.text.split(DOT)
    if len(parts) > 1 and not claim.core and (words := aligned(parts, claim.latin)):
        pairs = [pair for pair in zip(parts, words, strict=True) if not pair[0].isascii()]
        sounds = [sound(*pair) for pair in pairs]
        for (part, latin), own in zip(pairs, sounds, strict=True):
            # One part that sounds right shows that the order is right: 让·雷诺 is Jean Reno.
            least = SOUNDS_REMOTELY - 3 * (len(part) == 1)
            if len(plain(latin)) > 1 and own > least and max(sounds) > SOUNDS_POSSIBLE:
                yield claim._replace(
                    text=part, latin=latin, is_part=True, is_person=claim.is_person is not False
                )
