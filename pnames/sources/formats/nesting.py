"""Refusing HTML that is nested too deeply, before it is parsed.

The HTML5 rules search the open elements at most tags, so a parser's time grows with the square
of the depth, and it cannot be stopped halfway.
"""

import re

from pnames.sources.limits import DEPTH_LIMIT, too_deep

INLINE = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font"),
    *("i", "ins", "kbd", "mark", "nobr", "q", "rb", "ruby", "s", "samp", "small", "span", "strike"),
    *("strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_CELLS = {"td", "th", "tr"}
# One of these ends the one before it, with the inline elements that were left open in that.
_IN_TURN = {"p", "li", "dd", "dt", *_CELLS}
_WITHIN_LINE = {*INLINE, "rt", "rp"}
_PASSED = _WITHIN_LINE | _IN_TURN
_REACH = 32  # open elements among which a tag looks for the one that it ends
# The tags that can deepen a page: not the empty ones, nor those in a script or a comment.
_TAG = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(?:script|style)\b.*?(?:</s[ct]|\Z)"
    r"|(?!(?:br|img|hr|wbr|input|meta|link|area|col|embed|param|source|track)\b)"
    r"(/?[a-z][^\s/<>]*+))",
    re.DOTALL | re.IGNORECASE,
)


def check_depth(source: str, name: str) -> None:
    """It follows the rules only roughly, which will do for a limit so far above real pages."""
    if source.count("<") < 4 * DEPTH_LIMIT:  # too few to be slow
        return
    stack = [""]
    for tag in map(str.lower, filter(None, _TAG.findall(source))):
        if tag[0] == "/":
            if stack[-1] == tag[1:]:
                stack.pop()
            else:
                _close(stack, tag[1:], is_end=True)
        elif not (tag == "option" == stack[-1] or (tag in _CELLS and "table" not in stack)):
            if tag in _IN_TURN:
                _close(stack, tag, is_end=False)
            stack.append(tag)
            if len(stack) > DEPTH_LIMIT + 1:
                raise too_deep(name)


def _close(stack: list[str], tag: str, is_end: bool) -> None:
    for back, opened in enumerate(stack[: -_REACH - 1 : -1], 1):
        if opened == tag:
            if tag in INLINE and not _WITHIN_LINE.issuperset(stack[-back:]):
                del stack[-back]  # the blocks within it stay open
            else:
                del stack[-back:]
            return
        if opened == "table" or not (is_end or tag in _CELLS or opened in _PASSED):
            return
