"""Groups of spellings, as text to read and as JSONL."""

from collections.abc import Iterator

import msgspec

from pnames.lexicon.forms import Form, Place
from pnames.lexicon.variants import Group
from pnames.output.spans.tagged import one_line, place

_SURE = 0.8  # the score below which the text says that it is unsure
_FULL_NAMES = 3  # named in the text


def _first(form: Form, most: int) -> list[Place]:
    return sorted(form.places, key=lambda each: each.position or 0)[:most]


def as_jsonl(group: Group, most_places: int) -> str:
    forms = [
        {
            "text": form.text,
            "count": form.count,
            "type": form.type,
            "places": [_place(each) for each in _first(form, most_places)],
        }
        for form in group.forms
    ]
    return msgspec.json.encode(msgspec.structs.asdict(group) | {"forms": forms}).decode() + "\n"


def _place(each: Place) -> dict[str, object]:
    span = {"start": each.start, "end": each.end, "sentence": each.sentence, "offset": each.offset}
    optional = {"where": each.where, "within": each.within}
    return {"file": each.source, "id": each.id} | span | {k: v for k, v in optional.items() if v}


def as_text(group: Group, most_places: int) -> str:
    """A heading, then the places of the spellings to mend, each led by `file:line:`."""
    return "".join(f"{one_line(line)}\n" for line in _lines(group, most_places))


def _lines(group: Group, most_places: int) -> Iterator[str]:
    suggested, *others = group.forms
    heading = [" / ".join(f"{form.text} ×{form.count}" for form in group.forms)]
    heading += [group.latin] if group.latin else []
    caveat = "; unsure" if group.score < _SURE else ""
    heading += [f"({', '.join(group.reasons)}{caveat})"] if others else []
    heading += [f"in {', '.join(group.full_names[:_FULL_NAMES])}"] if group.full_names else []
    yield "  ".join(heading)
    for form in others:
        yield f"  {form.text} → {suggested.text}"
        for each in (shown := _first(form, most_places)):
            start, end = each.offset, each.offset + each.end - each.start
            marked = f"{each.sentence[:start]}【{form.text}】{each.sentence[end:]}"
            at = each.source if each.id is None else f"{each.source}:{each.id}"
            yield f"    {at}: {f'[{place(each.where)}] ' if each.where else ''}{marked}"
        if shown and form.count > len(shown):
            yield f"    and {form.count - len(shown)} more"
    if others:
        yield ""
