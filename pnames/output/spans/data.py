"""The formats that programs read."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any

import msgspec

from pnames.output.kernel.jsonl import Writer
from pnames.output.spans.tagged import Tagged, one_line, place
from pnames.sources.records import Batch, Id, Kept, Where
from pnames.tagger.kernel.tagger import CompiledTagger
from pnames.tagger.spans import Span
from pnames.text.formulas import guarded

if TYPE_CHECKING:
    from pnames.lexicon.keys.linker import Linker

_COLUMNS = ("id", "start", "end", "text", "type", "score", "file", "where")
_LINK_COLUMNS = ("keys", "latin")

_MOST_TAILS = 1 << 18
_ENCODER = msgspec.json.Encoder()


class _SpanLine(msgspec.Struct, gc=False, omit_defaults=True):
    id: Id
    spans: list[Span]
    file: str | None = None
    where: Where | None = None
    text: str | None = None


class _Links(msgspec.Struct, gc=False, omit_defaults=True):
    keys: tuple[str, ...]
    latin: str | None = None


def _json_lines(items: list[Any]) -> bytes:
    data = _ENCODER.encode_lines(items)
    # JSON allows these line ends raw, but many readers split at them.
    for end in "\x85\u2028\u2029":
        data = data.replace(end.encode(), b"\\u%04x" % ord(end))
    return data


def _apart(fields: Iterable[str], own: Collection[str]) -> list[str]:
    """A kept field gives way to the format's own key of that name."""
    return [f"record_{field}" if field in own else field for field in fields]


def _kept(tagged: Tagged, own: Collection[str]) -> list[Kept]:
    if not (kept := tagged.batch.kept):
        return [{}] * len(tagged.spans)
    names = _apart(kept[0] or (), own)
    return [dict(zip(names, (fields or {}).values(), strict=True)) for fields in kept]


def jsonl_at_once(
    tagger: CompiledTagger, batch: Batch, file: str | None, linker: "Linker | None" = None
) -> bytes:
    """What `jsonl` gives for records that carry nothing but an id, in less time."""
    end = b',"file":%b}\n' % _json_lines([file])[:-1] if file else b"}\n"
    return Writer(_json_lines(list(batch.ids)), end).lines(
        tagger,
        batch.texts,
        lambda spans: _json_lines([linker.link(spans) if linker else spans])[:-1],
        _tails(linker) if linker else None,
    )


@lru_cache(1)
def _tails(linker: "Linker") -> "_Tails":
    return _Tails(linker)


class _Tails(dict[str, bytes]):
    """From a name to the end of its span's JSON. The writer reads this faster than any cache."""

    def __init__(self, linker: "Linker") -> None:
        self._keys_of = linker.remembered_keys_of

    def __missing__(self, name: str) -> bytes:
        if len(self) > _MOST_TAILS:
            self.clear()
        links = _Links(*self._keys_of(name))
        data = _ENCODER.encode(links)
        if links.latin and not links.latin.isprintable():  # as a glossary's may be
            data = _json_lines([links])[:-1]
        self[name] = tail = b"," + data[1:]
        return tail


def jsonl(tagged: Tagged) -> bytes:
    batch, spans, file, with_text = tagged
    wheres, texts = batch.wheres or repeat(None), batch.texts if with_text else repeat(None)
    lines = list(map(_SpanLine, batch.ids, spans, repeat(file), wheres, texts))
    if not batch.kept:
        return _json_lines(lines)
    kept = _kept(tagged, {"spans", "file", "where", *["text"] * with_text})
    return _json_lines(
        [line | more for line, more in zip(msgspec.to_builtins(lines), kept, strict=True)]
    )


def tsv_head(keep: Sequence[str], link: bool) -> bytes:
    last = _LINK_COLUMNS * link
    return (
        "\t".join([*_COLUMNS, *map(_cell, _apart(keep, _COLUMNS + last)), *last]) + "\n"
    ).encode()


def tsv(tagged: Tagged) -> bytes:
    """One row for each span."""
    file = _cell(tagged.file or "")
    lines = []
    for (key, _, spans, where), kept in zip(tagged.rows(), _kept(tagged, _COLUMNS), strict=True):
        if spans:
            first, last = _cell(key) if isinstance(key, str) else key, _cell(place(where))
            for value in kept.values():
                last += "\t" + _value(value)
            lines += [
                f"{first}\t{s.start}\t{s.end}\t{_cell(s.text)}\t{s.type}\t{s.score}\t{file}\t{last}"
                f"{'' if type(s) is Span else _links(s)}\n"
                for s in spans
            ]
    return "".join(lines).encode()


def _links(span: Any) -> str:
    return f"\t{_cell(' '.join(span.keys))}\t{_cell(span.latin or '')}"


def _value(value: object) -> str:
    if value is None:
        return ""
    return _cell(value) if isinstance(value, str) else one_line(_ENCODER.encode(value).decode())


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
    kept = _kept(tagged, {"text", "label", "record", "file", "where"})
    return _json_lines(
        [
            {"text": text, "label": [(span.start, span.end, span.type) for span in spans]}
            | _origin(key, tagged.file, {"where": place(where)})
            | more
            for (key, text, spans, where), more in zip(tagged.rows(), kept, strict=True)
        ]
    )


def label_studio(tagged: Tagged) -> bytes:
    """Items of a JSON array of tasks, with the spans as predictions."""
    kept = _kept(tagged, {"text", "record", "file", "row", "sheet", "field"})
    tasks = [
        {
            "data": {"text": text} | _origin(key, tagged.file, where) | more,
            "predictions": [{"result": [_region(n, span) for n, span in enumerate(spans, 1)]}],
        }
        for (key, text, spans, where), more in zip(tagged.rows(), kept, strict=True)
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
