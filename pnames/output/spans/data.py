"""The formats that programs read."""

from itertools import repeat
from typing import Any

import msgspec

from pnames.output.spans.tagged import Tagged, one_line, place
from pnames.sources.records import Id, Where
from pnames.tagger.spans import Span
from pnames.text.formulas import guarded

TSV_HEAD = b"id\tstart\tend\ttext\ttype\tscore\tfile\twhere\n"

_ENCODER = msgspec.json.Encoder()


class _SpanLine(msgspec.Struct, gc=False, omit_defaults=True):
    id: Id
    spans: list[Span]
    file: str | None = None
    where: Where | None = None
    text: str | None = None


def _json_lines(items: list[Any]) -> bytes:
    data = _ENCODER.encode_lines(items)
    # JSON allows these line ends raw, but many readers split at them.
    for end in "\x85\u2028\u2029":
        data = data.replace(end.encode(), b"\\u%04x" % ord(end))
    return data


def jsonl(tagged: Tagged) -> bytes:
    batch, spans, file, with_text = tagged
    if not (file or batch.wheres or with_text):
        # Only ids could need escaping here, and they are far less to search than the output.
        plain = isinstance(batch.ids, range) or _ENCODER.encode(batch.ids).isascii()
        return (_ENCODER.encode_lines if plain else _json_lines)(
            list(map(_SpanLine, batch.ids, spans))
        )
    wheres, texts = batch.wheres or repeat(None), batch.texts if with_text else repeat(None)
    return _json_lines(list(map(_SpanLine, batch.ids, spans, repeat(file), wheres, texts)))


def tsv(tagged: Tagged) -> bytes:
    """One row for each span."""
    file = _cell(tagged.file or "")
    lines = []
    for key, _, spans, where in tagged.rows():
        if spans:
            first, last = _cell(key) if isinstance(key, str) else key, _cell(place(where))
            lines += [
                f"{first}\t{s.start}\t{s.end}\t{_cell(s.text)}\t{s.type}\t{s.score}\t{file}\t{last}\n"
                for s in spans
            ]
    return "".join(lines).encode()


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula or an opening quote."""
    text = one_line(text).replace("\t", "\\t")
    return "'" + text if text.lstrip().startswith('"') else guarded(text)


def conll(tagged: Tagged) -> bytes:
    """IOB2, a character to a line. White space is left out, since it would blank the column."""
    lines = []
    for _, text, spans, _ in tagged.rows():
        done = 0
        for span in spans:
            lines += [_labelled(text[done : span.start], "O")]
            lines += [_labelled(span.text[:1], f"B-{span.type}")]
            lines += [_labelled(span.text[1:], f"I-{span.type}")]
            done = span.end
        if text.strip():
            lines += [_labelled(text[done:], "O"), "\n"]
    return "".join(lines).encode()


def _labelled(text: str, label: str) -> str:
    text, end = "".join(text.split()), f"\t{label}\n"
    return text and end.join(text) + end


def _origin(key: Id, file: str | None, where: Where | None) -> dict[str, object]:
    """Annotation tools keep `id` for their own numbering."""
    return {"record": key, **({"file": file} if file else {}), **(where or {})}


def doccano(tagged: Tagged) -> bytes:
    """doccano imports a file only if all its records have the same keys."""
    return _json_lines(
        [
            {"text": text, "label": [(span.start, span.end, span.type) for span in spans]}
            | _origin(key, tagged.file, {"where": place(where)})
            for key, text, spans, where in tagged.rows()
        ]
    )


def label_studio(tagged: Tagged) -> bytes:
    """Items of a JSON array of tasks, with the spans as predictions."""
    tasks = [
        {
            "data": {"text": text} | _origin(key, tagged.file, where),
            "predictions": [{"result": [_region(n, span) for n, span in enumerate(spans, 1)]}],
        }
        for key, text, spans, where in tagged.rows()
    ]
    return _json_lines(tasks)[:-1].replace(b"\n", b",\n")


def _region(number: int, span: Span) -> dict[str, object]:
    return {
        "id": f"r{number}",
        "from_name": "label",
        "to_name": "text",
        "type": "labels",
        "score": span.score,
        "value": {"start": span.start, "end": span.end, "text": span.text, "labels": [span.type]},
    }
