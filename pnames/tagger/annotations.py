"""The records of doccano and Label Studio, as `tag` writes them and as those tools export them."""

from typing import Any

import msgspec


class _Region(msgspec.Struct):
    """Label Studio's. Its other kinds of result have no labels."""

    start: int = 0
    end: int = 0
    text: str | None = None
    labels: list[str] = []


class _Result(msgspec.Struct):
    value: _Region = msgspec.field(default_factory=_Region)


class _Annotation(msgspec.Struct):
    result: list[_Result] = []
    was_cancelled: bool = False


class _Task(msgspec.Struct):
    data: dict[str, Any]
    annotations: list[_Annotation] | None = None  # only an export has the key
    predictions: list[_Annotation | int] = []  # an export may have only their ids


class _Entity(msgspec.Struct):
    """doccano's, in a project that has relations."""

    start_offset: int
    end_offset: int
    label: str


def in_our_form(value: object) -> object:
    """With `text` and `spans`, or None for a task that nobody has labelled.

    Raises msgspec's ValidationError.
    """
    if not isinstance(value, dict):
        return value
    regions: list[_Region]
    if isinstance(spans := value.get("spans"), list):  # Prodigy calls a span's type its label
        typed = [{"type": s.get("label")} | s if isinstance(s, dict) else s for s in spans]
        return value | {"spans": typed}
    if isinstance(value.get("data"), dict) and "text" not in value:
        task = msgspec.convert(value, _Task)
        given = task.predictions if task.annotations is None else task.annotations
        if not (done := [a for a in given if isinstance(a, _Annotation) and not a.was_cancelled]):
            return None
        value, regions = task.data, [found.value for found in done[-1].result]
    elif "annotation_id" in value:  # Label Studio's JSON-MIN, whose keys are the user's own
        if not value["annotation_id"] and not value.get("annotator"):
            return None
        items = (item for each in value.values() if isinstance(each, list) for item in each)
        regions = [msgspec.convert(item, _Region) for item in items if isinstance(item, dict)]
    elif "entities" in value:
        entities = msgspec.convert(value["entities"], list[_Entity])
        regions = [_Region(e.start_offset, e.end_offset, None, [e.label]) for e in entities]
    elif "label" in value:
        found = msgspec.convert(value["label"], list[tuple[int, int, str] | _Region])
        regions = [_Region(*e[:2], None, [e[2]]) if isinstance(e, tuple) else e for e in found]
    else:
        return value
    spans = [
        {"start": r.start, "end": r.end, "text": r.text, "type": r.labels[0]}
        for r in regions
        if r.labels
    ]
    return {"text": value.get("text", value.get("data")), "spans": spans, "id": value.get("id")}
