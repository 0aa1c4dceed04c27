"""The formats that translators and editors open: a row or an entry for each name."""

import csv
import io
from collections.abc import Iterable
from html import escape

from pnames.bootstrap.workspace.names import Name
from pnames.output.exports.collection import spellings
from pnames.output.exports.terms import Term, forbidden
from pnames.output.spans.tagged import one_line
from pnames.text.formulas import guarded

_COLUMNS = ("name", "type", "score", "count", "latin", "forms", "example", "source")

_TBX_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="zh">
<martifHeader><fileDesc><sourceDesc><p>pnames</p></sourceDesc></fileDesc></martifHeader>
<text><body>
"""
_TBX_TAIL = "</body></text>\n</martif>\n"


def table(names: Iterable[Name], with_forbidden: bool = False) -> bytes:
    """CSV with the byte-order mark by which Excel knows UTF-8."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS + ("forbidden",) * with_forbidden)
    for name in names:
        example = next(((e.text, e.source) for e in name.examples), ("", ""))
        rejected = ["|".join(forbidden(name))] * with_forbidden
        texts = map(_cell, (name.latin or "", "|".join(_allowed(name)), *example, *rejected))
        writer.writerow((_cell(name.name), _cell(name.type), name.score, name.count, *texts))
    return stream.getvalue().encode("utf-8-sig")


def _allowed(name: Name) -> list[str]:
    return [text for text in spellings(name) if text not in forbidden(name)]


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
        notes = {text: _status("deprecated") for text in forbidden(name)}
        notes[name.name] = _status("preferred") * isinstance(name, Term) + contexts
        terms = {text: notes.get(text, "") for text in spellings(name)}
        original = _language("en", {name.latin: ""}) if name.latin else ""
        entries.append(
            f'<termEntry id="n{number}"><note>{_xml(name.type)}</note>'
            f"{_language('zh', terms)}{original}</termEntry>\n"
        )
    return "".join([_TBX_HEAD, *entries, _TBX_TAIL]).encode()


def _status(status: str) -> str:
    """As TBX-Basic has it. Translation tools show a deprecated term as forbidden."""
    return f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'


def _language(code: str, terms: dict[str, str]) -> str:
    groups = (f"<tig><term>{_xml(term)}</term>{notes}</tig>" for term, notes in terms.items())
    return f'<langSet xml:lang="{code}">{"".join(groups)}</langSet>'


def _xml(text: str) -> str:
    """XML has no way at all to hold most control characters, U+FFFE or U+FFFF."""
    return escape(one_line(text), quote=False).replace("\ufffe", "").replace("\uffff", "")
