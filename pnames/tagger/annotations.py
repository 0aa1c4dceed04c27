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
    annotations: list[_Annotation] = []
    predictions: list[_Annotation] = []


class _Entity(msgspec.Struct):
    """doccano's, in a project that has relations."""

    start_offset: int
    end_offset: int
    label: str


def in_our_form(value: object) -> object:
    """With `text` and `spans`. A person's last annotation wins over a prediction.

    Raises msgspec's ValidationError.
    """
    if not isinstance(value, dict) or "spans" in value:
        return value
    regions: list[_Region]
    if "data" in value and "text" not in value:
        task = msgspec.convert(value, _Task)
        done = [each for each in task.annotations if not each.was_cancelled] or task.predictions
        value, regions = task.data, [found.value for each in done[-1:] for found in each.result]
    elif "entities" in value:
        entities = msgspec.convert(value["entities"], list[_Entity])
        regions = [_Region(e.start_offset, e.end_offset, None, [e.label]) for e in entities]
    elif "label" in value:  # triples from doccano, or regions from Label Studio's JSON-MIN
        found = msgspec.convert(value["label"], list[tuple[int, int, str] | _Region])
        regions = [_Region(*e[:2], None, [e[2]]) if isinstance(e, tuple) else e for e in found]
    else:
        return value
    spans = [
        {"start": r.start, "end": r.end, "text": r.text, "type": r.labels[0]}
        for r in regions
        if r.labels
    ]
    return {"text": value.get("text"), "spans": spans, "id": value.get("id")}
