"""Choosing the keys or columns that hold the text, and those that are kept beside it."""

from collections.abc import Iterable, Sequence

from pnames.errors import InputError
from pnames.sources.records import Batch, Notice, Parse


def column_of(header: Sequence[str], field: str) -> int | None:
    """The column with this name, in any letter case."""
    if field in header:
        return header.index(field)
    folded = [cell.strip().casefold() for cell in header]
    return folded.index(field.casefold()) if field.casefold() in folded else None


def no_field(
    place: str, fields: Sequence[str], present: Iterable[str], flag: str = "--field"
) -> InputError:
    wanted = " or ".join(f'"{field}"' for field in fields)
    names = ", ".join(repr(name[:30]) for name in list(present)[:12]) or "none"
    return InputError(f"{place}: no {wanted} field; choose one with {flag} (found {names})")


def lacking(place: str, field: str) -> Notice:
    """For one of several fields, which may be a slip or may be in other files only."""
    return Notice("note", place, f'no "{field}" field here')


def kept_columns(header: Sequence[str], keep: Sequence[str]) -> dict[str, int]:
    return {field: at for field in keep if (at := column_of(header, field)) is not None}


def check_kept(name: str, header: Sequence[str], keep: Sequence[str]) -> None:
    """A table's header shows a mistyped field before any row is read."""
    for field in keep:
        if column_of(header, field) is None:
            raise no_field(name, [field], filter(None, header), "--keep")


def with_kept(parse: Parse, name: str, keep: Sequence[str]) -> Batch:
    """The batch with each kept field in each record. A format without fields offers its places."""
    batch = parse()
    if batch.texts and not (batch.kept or batch.wheres):
        raise InputError(f"{name}: no fields to --keep; JSONL, JSON, tables and WARC have them")
    found = [fields or {} for fields in batch.kept or batch.wheres or ()]
    batch.kept = [{field: fields.get(field) for field in keep} for fields in found]
    for field in keep:
        if ids := [
            key for key, fields in zip(batch.ids, found, strict=True) if field not in fields
        ]:
            what = f'record(s) with no "{field}" field to keep'
            batch.notices = [*batch.notices, Notice("note", f"{name}: id {ids[0]}", what, len(ids))]
    return batch
