"""What an export adds to an earlier one, and what it removes."""

import re
from pathlib import Path

from pnames.bootstrap.workspace import encode_lines
from pnames.errors import InputError
from pnames.output.spans.tagged import one_line
from pnames.sources.lines import read_text
from pnames.sources.wordlists import WORDS, filled, kind_of_list, names_in


def changes_since(earlier: Path | None, data: bytes, format_: str) -> bytes:
    """A line for each addition, then for each removal: `+ 克林顿`, or an object for `jsonl`."""
    text = read_text(earlier) if earlier else ""
    kind = WORDS if format_ in ("jieba", "hanlp", "ik") else format_
    found = kind_of_list(text)
    if found == WORDS and kind == "synonyms" and "," in text:
        found = kind  # rules that were typed without spaces
    if found not in (kind, None):
        what = "a list of words" if found == WORDS else f"a {found} export"
        raise InputError(f"{earlier}: this is {what}; --since needs an earlier {format_} export")
    old, new = _entries(text, kind, str(earlier)), _entries(data.decode("utf-8-sig"), kind, "")
    changes = [("added", entry) for entry in new if entry not in old]
    changes += [("removed", entry) for entry in old if entry not in new]
    if format_ == "jsonl":
        return encode_lines({"change": change, "name": entry} for change, entry in changes)
    signs = {"added": "+", "removed": "-"}
    return "".join(f"{signs[change]} {one_line(entry)}\n" for change, entry in changes).encode()


def _entries(text: str, kind: str, name: str) -> dict[str, None]:
    """The names, words or rules of an export, as a set that keeps their order."""
    if kind != "synonyms":
        return dict.fromkeys(names_in(text, name, with_forms=False))
    # The order of a rule's words means nothing.
    rules = (sorted(map(str.strip, re.split(r"(?<!\\),", line))) for line in filled(text))
    return dict.fromkeys(map(", ".join, rules))
