"""The answers of `lookup`, for people and for programs."""

from itertools import groupby

import msgspec

from pnames.lexicon.keys.lookup import KnownForm, Lookup
from pnames.output.spans.tagged import one_line


def jsonl(answer: Lookup) -> str:
    return msgspec.json.encode(answer).decode() + "\n"


def text(answer: Lookup) -> str:
    return "".join(f"{one_line(line)}\n" for line in _lines(answer))


def _lines(answer: Lookup) -> list[str]:
    original = f" = {answer.latin}" if answer.latin not in (None, answer.query) else ""
    rows = [
        (region or "other", ", ".join(map(_form, forms)))
        for region, forms in groupby(answer.forms, lambda form: form.region)
    ]
    for near in answer.similar:
        differs = near.latin not in (None, near.text)
        rows.append(("near", f"{near.text} = {near.latin}" if differs else near.text))
    lines = [f"{answer.query}{original}  [{' '.join(answer.keys)}]"]
    lines += [f"  {label:5}  {forms}" for label, forms in rows]
    lines += [f"  {line}" for part in answer.parts if len(part.query) > 1 for line in _lines(part)]
    return lines if len(lines) > 1 or answer.latin else [*lines, f"  {answer.error or 'not known'}"]


def _form(form: KnownForm) -> str:
    return f"{form.text} [{' '.join(form.keys)}]" if form.keys else form.text
