"""Subtitles in two languages: which lines are Chinese, and which are their originals.

One line proves little, as 了解 is Chinese or Japanese and `Rick!` may be either side of a pair.
So each line is judged with its track: the lines of the same style, and the same position among
those that are shown together.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

import msgspec

from pnames.sources.formats.languages import (
    Language,
    could_be_japanese,
    has_kana,
    is_plainly_chinese,
    language_of,
)

# With a smaller share of lines in other letters, a file is in Chinese alone, and has an OK in it.
_LEAST_FOREIGN_SHARE = 0.2
_NEIGHBOURS = 4  # cues on each side, by starting time, among which an original is sought


class Cue(msgspec.Struct, gc=False):
    start: int  # in milliseconds
    end: int
    text: str
    style: str = ""
    original: str | None = None


class _Line(msgspec.Struct, gc=False):
    cue: Cue
    text: str
    language: Language | None
    track: tuple[str, int, int] = ("", 0, 0)  # the style, the position, and of how many


def separate(cues: Sequence[Cue]) -> None:
    """Leave each cue its Chinese text alone, and give it its original."""
    if is_plainly_chinese("\n".join(cue.text for cue in cues), _LEAST_FOREIGN_SHARE):
        return
    texts = [cue.text.split("\n") for cue in cues]
    languages = [list(map(language_of, own)) for own in texts]
    counts = Counter(language for own in languages for language in own if language)
    is_mixed = counts["chinese"] and counts["other"] >= _LEAST_FOREIGN_SHARE * counts.total()
    if not (is_mixed or counts["japanese"]):
        return
    lines = [
        _Line(cue, text, language)
        for cue, *own in zip(cues, texts, languages, strict=True)
        for text, language in zip(*own, strict=True)
    ]
    for cue in cues:
        cue.text = ""
    for line, is_foreign in zip(lines, _foreign(lines, bool(is_mixed)), strict=True):
        if is_foreign:
            line.cue.original = f"{line.cue.original or ''}\n{line.text}".strip()
        else:
            line.cue.text += f"{line.text}\n"
    for cue in cues:
        cue.text = cue.text.strip()
    _pair_by_time(cues)


def _foreign(lines: list[_Line], is_mixed: bool) -> list[bool]:
    together: dict[Hashable, list[_Line]] = defaultdict(list)
    for line in lines:
        if line.text.strip():
            together[line.cue.style, line.cue.start, line.cue.end].append(line)
    tracks: dict[Hashable, Counter[str | None]] = defaultdict(Counter)
    for shown in together.values():
        for position, line in enumerate(shown):
            line.track = line.cue.style, position, len(shown)
            is_japanese = has_kana(line.text) and could_be_japanese(line.text)
            kind = "japanese" if is_japanese else line.language
            tracks[line.track][kind] += 1
            tracks[line.cue.style][kind] += 1

    def is_foreign(line: _Line) -> bool:
        if line.language == "japanese":
            return True
        track, style = tracks[line.track], tracks[line.cue.style]
        # A style that holds both languages has kana in about half of its lines.
        if (
            track["japanese"] >= max(1, track["chinese"])
            or style["japanese"] > 2 * style["chinese"]
        ):
            return could_be_japanese(line.text)
        return is_mixed and line.language != "chinese" and track["other"] > track["chinese"]

    return list(map(is_foreign, lines))


def _pair_by_time(cues: Sequence[Cue]) -> None:
    """A cue that is wholly foreign is the original of those that are shown with it."""
    foreign = sorted((cue for cue in cues if cue.original and not cue.text), key=lambda c: c.start)
    starts = [cue.start for cue in foreign]
    paired = []
    for cue in cues if foreign else ():
        if cue.text and not cue.original:
            at = bisect_left(starts, cue.start)
            near = foreign[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
            exact = [other for other in near if (other.start, other.end) == (cue.start, cue.end)]
            found = exact or [other for other in near if _are_shown_together(cue, other)]
            cue.original = "\n".join(other.original or "" for other in found) or None
            paired += found
    for cue in paired:
        cue.original = None


def _are_shown_together(one: Cue, other: Cue) -> bool:
    """For most of the shorter one's time."""
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared > min(one.end - one.start, other.end - other.start)
