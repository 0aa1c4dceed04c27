"""Keeping a table's cell from being run as a formula when a spreadsheet opens it."""

import re

# Excel set to Chinese or Japanese takes the full-width signs too. The report's script gets this.
FORMULA = r"\s*[=+\-@＝＋－＠]"


def guarded(cell: str) -> str:
    """With an apostrophe before it, if it would be read as a formula."""
    return "'" + cell if re.match(FORMULA, cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and re.match(FORMULA, cell[1:]) else cell
