"""Choosing the keys or columns that hold the text."""

from collections.abc import Iterable, Sequence

from pnames.errors import InputError
from pnames.sources.records import Notice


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
