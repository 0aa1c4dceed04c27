"""The ways in which a file can write a character: 克, `&#20811;`, `&#x514B;` or `\\u514b`."""

import html
import json
import re
from functools import cache

# What follows the backslash or the ampersand.
AFTER_BACKSLASH = r"u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u[0-9a-fA-F]{4}|[\\a-zA-Z]"
AFTER_AMPERSAND = r"#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z]{2,32};"
ESCAPE = re.compile(rf"\\(?:{AFTER_BACKSLASH})|&(?:{AFTER_AMPERSAND})")

_NUMERIC = re.compile(r"\\u[0-9a-fA-F]{4}|&#[0-9]{5};|&#[xX][0-9a-fA-F]{4};")
_WITH_ENTITIES = {"html", "xml", "xliff", "tmx", "vtt", "epub", "docx", "xlsx", "ods"}
_WITH_BACKSLASHES = {"json", "jsonl", "po"}


@cache
def unescaped(written: str) -> str:
    if written[0] == "&":
        return html.unescape(written)
    if re.fullmatch(r"(\\u[0-9a-fA-F]{4})+", written):
        return str(json.loads(f'"{written}"'))
    return {"\\N": "\n", "\\n": "\n", "\\h": " ", "\\t": "\t", "\\\\": "\\"}.get(written, written)


def first_escape(source: str) -> str:
    """How a file writes Chinese, if it is kept to ASCII."""
    found = source.isascii() and _NUMERIC.search(source)
    return found[0] if found else ""


def escaped(text: str, kind: str, like: str) -> str:
    """As a file of this format must have it. Chinese is written as in the example."""
    if kind in _WITH_ENTITIES:
        text = html.escape(text, quote=False)
    elif kind in _WITH_BACKSLASHES:
        text = json.dumps(text, ensure_ascii=False)[1:-1]
    if not like.startswith(("&#", "\\u")):
        return text
    digits = "X" if re.search("[A-F]", like) else "x"

    def escape(found: re.Match[str]) -> str:
        if like[0] == "\\":
            halves = found[0].encode("utf-16-be").hex(" ", 2).split()
            return "".join(f"\\u{int(half, 16):04{digits}}" for half in halves)
        code = ord(found[0])
        return f"{like[:3]}{code:{digits}};" if like[2] in "xX" else f"&#{code};"

    return re.sub("[^\0-\x7f]", escape, text)
