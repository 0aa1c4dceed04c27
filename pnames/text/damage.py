"""What PDFs, web pages and speech recognition do to a name, and how to undo it."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from pnames.text.dots import DOT, DOTS, HYPHEN, HYPHENS

ZERO_WIDTH = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
SPACES = " \xa0\u3000"
APOSTROPHES = "'’"
LINE_BREAKS = "\n"
# PDF fonts give a radical for the character that looks the same. Unicode normalisation knows the
# Kangxi radicals, but not those of the supplement.
_SUPPLEMENT = dict(
    zip(
        "⺁⺎⺒⺓⺝⺟⺠⺩⺼⺽⻁⻄⻅⻆⻉⻊⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "厂兀巳幺月母民王肉臼虎西见角贝足车長长门雨青韦页风飞食首马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)
HIRAGANA = "".join(map(chr, range(0x3041, 0x3097)))
RADICALS = "".join([*_SUPPLEMENT, *map(chr, range(0x2F00, 0x2FD6))])

# A class that lists the Chinese characters takes milliseconds to compile, so these go by exclusion.
_HAN = r"[^\W\x00-\xff]"
_HAN_OR_CAPITAL = r"[^\W0-9a-z_]"
_ALONE = r"[^\sA-Za-z0-9]"
_ENTITY = "(?:middot|bull|sdot|[#](?:183|8226|8231|12539|x0*(?:[bB]7|2022|2027|30[fF][bB])));"
_NAME_DOT = f"[{re.escape(DOTS.replace('.', '').replace('●', ''))}]"  # those two also lead lists
_SPACE = f"[{SPACES}]"
# Each kind of damage starts with one of the first characters, which lets the search skip the rest.
_DAMAGE = rf"""(?mx) [{ZERO_WIDTH}{SPACES}{APOSTROPHES}\n?&] (?:
    (?<=[{ZERO_WIDTH}])
  | (?P<dot> (?<=&) {_ENTITY} )
  | (?P<joint> (?<={_HAN}[{APOSTROPHES}\n?]) (?={_HAN}) )
    # A space before a dot, after a dot, and after an initial.
  | (?<={_HAN_OR_CAPITAL}{_SPACE}) (?={_NAME_DOT}{_SPACE}?{_HAN_OR_CAPITAL} | [.]{_SPACE}{_HAN})
  | (?<={_HAN_OR_CAPITAL}{_NAME_DOT}{_SPACE}) (?={_HAN_OR_CAPITAL})
  | (?<={_HAN_OR_CAPITAL}{_SPACE}(?:{_NAME_DOT}|[.]){_SPACE}) (?={_HAN_OR_CAPITAL})
  | (?<=(?<![A-Za-z])[A-Z][.]{_SPACE}) (?={_HAN_OR_CAPITAL})
    # Three or more characters in a row that stand between spaces.
  | (?P<spaced> (?<=(?<!{_HAN}){_HAN}{_SPACE}) {_ALONE} (?:{_SPACE}{_ALONE})+ (?!{_HAN}) )
)"""

_HIRAGANA = f"[{HIRAGANA[0]}-{HIRAGANA[-1]}]"
_RADICAL_OR_KANA = f"[\u2e80-\u2fd5{HIRAGANA[0]}-{HIRAGANA[-1]}]"
_NEAR = 48  # characters: as far as a name reaches
_CLAUSE = r"[^\s。，！？!?（）()《》〈〉【】「」『』“”]+"

# Whether the question mark, apostrophe or line break at this index stands inside a name.
IsInName = Callable[[str, int], bool]


@cache
def ideographs() -> dict[int, int]:
    """The character that each radical stands for: ⻢ is 马."""
    from unicodedata import normalize

    return {ord(r): ord(_SUPPLEMENT.get(r) or normalize("NFKC", r)) for r in RADICALS}


def clean_name(name: str) -> str:
    """A span's text as it should be written: 理查德?霍尔曼 and 理 查 德 · 霍 尔 曼 are one name."""
    if name.isalpha() or name.replace(DOT, "").replace(HYPHEN, "").isalpha():
        return name
    dotted = re.sub(f"&{_ENTITY}|[?]", DOT, name.translate(ideographs()))
    return re.sub(f"[\\s{ZERO_WIDTH}{APOSTROPHES}]", "", dotted)


def has_damaged_dot(name: str) -> bool:
    """As 理查德?霍尔曼 and 理查德 · 霍尔曼 have. A name that is spaced throughout has not."""
    damaged = not name.isalpha() and re.search(f"[?&{SPACES}]", name)
    return bool(damaged) and not re.search(f"{_HAN}{_SPACE}{_HAN}", name)


def part_spans(name: str) -> list[tuple[int, int]]:
    """Where each part of the clean name stands in a span's text."""
    joints = f"?{re.escape(DOTS + HYPHENS)}"
    masked = re.sub(f"&{_ENTITY}", lambda entity: DOT * len(entity[0]), name)
    end = f"[^{joints}\\s{ZERO_WIDTH}{APOSTROPHES}]"
    return [part.span() for part in re.finditer(f"{end}(?:[^{joints}]*{end})?", masked)]


def _unless_japanese(clause: re.Match[str]) -> str:
    """Japanese has no P-Names, so its characters are masked. Chinese borrows a lone の."""
    count = len(re.findall(_HIRAGANA, clause[0].replace("の", ""))) + ("の" in clause[0]) / 2
    return "*" * len(clause[0]) if count >= max(1, len(clause[0]) / 10) else clause[0]


class Repair:
    """A text with its damage undone, and the way back to the offsets of the text as given."""

    def __init__(
        self, given: str, is_in_name: IsInName | None = None, near: range | None = None
    ) -> None:
        """Without `is_in_name`, only what is damage wherever it stands is undone.

        `near` spares the search of a long text, if all damage is known to lie about there.
        """
        self.given = given
        self._cuts: list[int] = []  # where characters were taken out, in the repaired text
        self._removed = [0]  # how many, up to each cut
        since, until = (0, len(given)) if near is None else (near.start - _NEAR, near.stop + _NEAR)
        text = given
        if re.compile(_RADICAL_OR_KANA).search(given, since, until):
            text = re.sub(_CLAUSE, _unless_japanese, given.translate(ideographs()))
        pieces, done = [], 0
        for found in re.compile(_DAMAGE).finditer(text, since, until):
            start, end = found.span()
            if found["joint"] is not None and not (is_in_name and is_in_name(text, start)):
                continue
            pieces.append(text[done:start])
            done = end
            if found["dot"] or found[0] == "?":
                pieces.append(DOT)
                self._remove(start + 1, end - start - 1)
            elif found["spaced"]:
                pieces.append(text[start + 1 : end : 2])
                for space in range(start, end, 2):
                    self._remove(space, 1)
            else:
                self._remove(start, 1)
        self.text = "".join([*pieces, text[done:]])

    def __bool__(self) -> bool:
        """Whether there was anything to undo."""
        return self.text != self.given

    def restore(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the repaired text stands in the text as given."""
        first, last = (bisect_left(self._cuts, at) for at in (start + 1, end))
        return start + self._removed[first], end + self._removed[last]

    def _remove(self, at: int, count: int) -> None:
        self._cuts.append(at - self._removed[-1])
        self._removed.append(self._removed[-1] + count)
