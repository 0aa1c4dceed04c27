"""Refusing HTML that is nested too deeply, before it is parsed.

The HTML5 rules search the open elements at most tags, so a parser's time grows with the square
of the depth, and it cannot be stopped halfway.
"""

import re
from collections.abc import Collection

from pnames.sources.limits import DEPTH_LIMIT, too_deep

# One of these ends the one before it, with whatever was left open in that.
_IN_TURN = {"p", "li", "dd", "dt", "td", "th", "tr", "option"}
_CONTAINERS = {"table", "ul", "ol", "dl", "blockquote", "object"}
_REACH = 32  # open elements among which a tag looks for the one that it ends
# The tags that can deepen a page: not the empty ones, nor those in a script or a comment.
_TAG = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(?:script|style)\b.*?(?:</s[ct]|\Z)"
    r"|(?!(?:br|img|hr|wbr|input|meta|link|area|col|embed|param|source|track|r[bpt])\b)"
    r"(/?[a-z][^\s/<>]*+))",
    re.DOTALL | re.IGNORECASE,
)


def check_depth(source: str, name: str) -> None:
    """It follows the rules only roughly, which will do for a limit so far above real pages."""
    if source.count("<") < 4 * DEPTH_LIMIT:  # too few to be slow
        return
    stack = [""]
    for tag in map(str.lower, filter(None, _TAG.findall(source))):
        if tag[0] != "/":
            if tag in _IN_TURN:
                _close(stack, tag, _CONTAINERS)
            stack.append(tag)
            if len(stack) > DEPTH_LIMIT + 1:
                raise too_deep(name)
        elif stack[-1] == tag[1:]:
            stack.pop()
        else:
            _close(stack, tag[1:], ())


def _close(stack: list[str], tag: str, boundaries: Collection[str]) -> None:
    for back, opened in enumerate(stack[: -_REACH - 1 : -1], 1):
        if opened == tag:
            del stack[-back:]
        if opened == tag or opened in boundaries:
            return
