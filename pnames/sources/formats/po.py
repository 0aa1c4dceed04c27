"""gettext's PO: a record is a translation, or one of its plural forms."""

import re
from collections.abc import Iterable, Iterator

import polib

from pnames.errors import InputError
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.grouping import document
from pnames.sources.formats.units import chinese_side, without_tags
from pnames.sources.records import Parse, Record, Where

KEY = "msgid"

# polib ends a line at these too, and takes a comment only if a space follows its mark.
_NO_LINE_END = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_TIGHT_COMMENT = re.compile(r"\n#(?:[.:,]|(?![.:,|~]))(?=\S)")


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    yield document(_records, chunks, name)


def _records(source: str, name: str) -> Iterator[Record]:
    # With line ends around it, polib cannot take the text for a file's name.
    source = _TIGHT_COMMENT.sub(r"\g<0> ", _NO_LINE_END.sub(" ", f"\n{source}\n"))
    try:
        entries = polib.pofile(source, encoding="utf-8")
    except OSError as error:
        found = re.search(r"\(line (\d+)\)(.*)", str(error))
        place, cause = (f"{name}:{int(found[1]) - 1}", found[2]) if found else (name, "")
        raise InputError(f"{place}: not valid PO{cause}") from None
    yield from chinese_side(_units(entry for entry in entries if not entry.obsolete), KEY)


def _units(entries: Iterable[polib.POEntry]) -> Iterator[tuple[Record, str]]:
    for number, entry in enumerate(filter(lambda entry: entry.msgid, entries), 1):
        context: Where = {"context": entry.msgctxt} if entry.msgctxt else {}
        forms = entry.msgstr_plural or {0: entry.msgstr}
        for form, text in forms.items():
            where = {**context, "form": form} if len(forms) > 1 else context
            source = original = without_tags((form and entry.msgid_plural) or entry.msgid)
            if text and entry.fuzzy:  # it was made for another message, and only resembles this
                original = without_tags(entry.previous_msgid or "")
                where = {**where, "state": "fuzzy"}
            yield Record(number, without_tags(text), where or None, original or None), source
