"""Groups of spellings, as text to read and as JSONL."""

from collections.abc import Iterator

import msgspec

from pnames.lexicon import parameters
from pnames.lexicon.forms import Place
from pnames.lexicon.groups import Group
from pnames.output.spans.tagged import one_line, place

_FULL_NAMES = 3  # named in the text


def as_jsonl(group: Group) -> str:
    forms = [
        {"text": form.text, "count": form.count, "type": form.type, "score": score}
        | {"places": list(map(place_fields, form.places))}
        for form, score in zip(group.forms, group.scores, strict=True)
    ]
    keys = ("suggested", "reasons", "score", "latin", "full_names", "approved")
    return (
        msgspec.json.encode({"forms": forms} | {k: getattr(group, k) for k in keys}).decode() + "\n"
    )


def place_fields(each: Place) -> dict[str, object]:
    span = {"start": each.start, "end": each.end, "sentence": each.sentence, "offset": each.offset}
    optional = {
        "line": each.line,
        "column": each.column,
        "where": each.where,
        "within": each.within,
    }
    return {"file": each.source, "id": each.id} | span | {k: v for k, v in optional.items() if v}


def location(each: Place) -> str:
    """What leads a place in the text, and gives the first one in a cast list."""
    if each.line:
        return f"{each.source}:{each.line}:{each.column}"
    return each.source if each.id is None else f"{each.source}:{each.id}"


def quoted(each: Place, name: str) -> str:
    """The place and its sentence, with `name` in brackets where the mention stands."""
    where = dict(each.where or {})
    if each.line:
        where.pop("line", None)  # its paragraph's first
        where = {"id": each.id, **where} if isinstance(each.id, str) else where
    before, after = each.sentence[: each.offset], each.sentence[each.offset + len(each.text) :]
    return f"{location(each)}: {f'[{place(where)}] ' if where else ''}{before}【{name}】{after}"


def as_text(group: Group) -> str:
    """A heading, then the places of the spellings to mend, each led by `file:line:column:`."""
    return "".join(f"{one_line(line)}\n" for line in _lines(group))


def _lines(group: Group) -> Iterator[str]:
    others = list(zip(group.forms, group.scores, strict=True))[1:]
    heading = [" / ".join(f"{form.text} ×{form.count}" for form in group.forms)]
    heading += [group.latin] if group.latin else []
    is_unsure = all(score < parameters.SURE for _, score in others)
    heading += [f"({', '.join(group.reasons)}{'; unsure' * is_unsure})"] if others else []
    heading += [f"in {', '.join(group.full_names[:_FULL_NAMES])}"] if group.full_names else []
    yield "  ".join(heading)
    for form, score in others:
        caveat = "  (unsure)" if score < parameters.SURE and not is_unsure else ""
        yield f"  {form.text} → {group.suggested}{caveat}"
        yield from (f"    {quoted(each, each.text)}" for each in form.places)
        if form.places and form.count > len(form.places):
            yield f"    and {form.count - len(form.places)} more"
    if others:
        yield ""
