"""The order of a folder's files, in which chapter 2 comes before chapter 10."""

import re

_DIGITS = dict(zip("零一二三四五六七八九〇两兩", [*range(10), 0, 2, 2], strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000}
_NUMBER = rf"\d+|[{''.join(_DIGITS | _UNITS)}]+"  # not compiled on the way to a single file


def reading_order(name: str) -> tuple[str, str]:
    """A sort key: names by code point, but numbers, in digits or in Chinese, by their value."""
    return re.sub(_NUMBER, _padded, name), name


def _padded(number: re.Match[str]) -> str:
    total = pending = 0
    for character in number[0]:
        if character in _UNITS:
            total, pending = total + (pending or 1) * _UNITS[character], 0
        else:
            pending = pending * 10 + (int(character) if character.isdigit() else _DIGITS[character])
    return f"{total + pending:020}"
