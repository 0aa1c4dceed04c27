"""The formats that translators and editors open: a row or an entry for each name."""

import csv
import io
from collections.abc import Iterable
from html import escape

from pnames.bootstrap.workspace.names import Name
from pnames.output.exports.collection import spellings
from pnames.output.spans.tagged import one_line
from pnames.text.formulas import guarded

_COLUMNS = ("name", "type", "score", "count", "latin", "forms", "example", "source")

_TBX_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="zh">
<martifHeader><fileDesc><sourceDesc><p>pnames</p></sourceDesc></fileDesc></martifHeader>
<text><body>
"""
_TBX_TAIL = "</body></text>\n</martif>\n"


def table(names: Iterable[Name]) -> bytes:
    """CSV with the byte-order mark by which Excel knows UTF-8."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS)
    for name in names:
        example = next(((e.text, e.source) for e in name.examples), ("", ""))
        texts = map(_cell, (name.latin or "", "|".join(spellings(name)), *example))
        writer.writerow((_cell(name.name), _cell(name.type), name.score, name.count, *texts))
    return stream.getvalue().encode("utf-8-sig")


def _cell(text: str) -> str:
    return one_line(guarded(text))


def tbx(names: Iterable[Name]) -> bytes:
    """The `martif` dialect. Tools take an entry's second language for its translation."""
    entries = []
    for number, name in enumerate(names, 1):
        contexts = "".join(
            f'<descrip type="context">{_xml(example.text)}</descrip>'
            for example in name.examples[:1]
        )
        original = _language("en", [name.latin]) if name.latin else ""
        entries.append(
            f'<termEntry id="n{number}"><note>{_xml(name.type)}</note>'
            f"{_language('zh', spellings(name), contexts)}{original}</termEntry>\n"
        )
    return "".join([_TBX_HEAD, *entries, _TBX_TAIL]).encode()


def _language(code: str, terms: list[str], about_first: str = "") -> str:
    groups = (
        f"<tig><term>{_xml(term)}</term>{'' if number else about_first}</tig>"
        for number, term in enumerate(terms)
    )
    return f'<langSet xml:lang="{code}">{"".join(groups)}</langSet>'


def _xml(text: str) -> str:
    """XML has no way at all to hold most control characters, U+FFFE or U+FFFF."""
    return escape(one_line(text), quote=False).replace("\ufffe", "").replace("\uffff", "")
