"""Tagging damaged text, and telling damage from punctuation where only a tagger can."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from pnames.tagger.spans import Span
from pnames.text.damage import APOSTROPHES, Repair
from pnames.text.dots import DOT

if TYPE_CHECKING:
    from pnames.tagger.learned import LearnedTagger

_REACH = 24  # characters that are read on each side of a doubtful mark
_SURE = 0.9
# Within the sentence before a real question mark, one of these nearly always stands.
_ASKING = '[你您吗嗎呢谁誰什甚怎哪啥么麼难難何否是还還“「"][^。！!?？]*$'
_PROSE = "[，。、；（《]"


def tag_repaired(tag: Callable[[str], list[Span]], repair: Repair) -> list[Span]:
    """The spans of the repaired text, laid over the text as given."""
    spans = []
    for span in tag(repair.text):
        start, end = repair.restore(span.start, span.end)
        spans.append(Span(start, end, repair.given[start:end], span.type, span.score))
    return spans


def is_in_name(tagger: "LearnedTagger", text: str, at: int) -> bool:
    """Whether the question mark, apostrophe or line break at this index stands inside a name."""
    if not tagger.may_be_damaged(text[at - 1 : at + 2]):
        return False
    left, mark, right = text[max(0, at - _REACH) : at], text[at], text[at + 1 : at + 1 + _REACH]
    joined = tagger.tag(left + (DOT if mark == "?" else "") + right, repairs=False)
    name = next((span for span in joined if span.start < len(left) < span.end), None)
    if name is None:
        return False
    if mark in APOSTROPHES:  # which is no quotation mark if none has opened or closes
        return name.type == "PER" and not re.search("['‘’]", left + right)
    if tagger.knows([name.text])[0]:
        return True
    if mark == "?":
        is_prose = re.search(_PROSE, left + right) is not None
        is_person = name.type == "PER" == tagger.type_of(left, name.start, len(left))
        return is_prose and is_person and not re.search(_ASKING, left[: name.start])
    # A line break has cut a name if a piece is no name alone. Two sure names stay apart.
    last, first = tagger.tag(left, repairs=False)[-1:], tagger.tag(right, repairs=False)[:1]
    ends = [span for span in last if span.end == len(left)]
    ends += [span for span in first if span.start == 0]
    return name.score >= _SURE and sum(span.score >= _SURE for span in ends) < 2
