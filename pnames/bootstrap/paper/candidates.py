"""A string that may be a name, with the words around it."""

import msgspec

from pnames.bootstrap.workspace.names import Example

CANDIDATES, ACCEPTED = "candidates.jsonl", "accepted.jsonl"


class Candidate(msgspec.Struct, omit_defaults=True):
    """One line of an iteration's `candidates.jsonl` and `accepted.jsonl`."""

    text: str  # folded
    forms: dict[str, int]  # as written
    left: dict[str, int]
    right: dict[str, int]
    example: Example
    type: str | None = None  # once it is accepted, if its confidence reaches t_p

    @property
    def count(self) -> int:
        return sum(self.forms.values())


def gather(table: dict[str, Candidate], candidate: Candidate) -> None:
    """Put a candidate in a table, or add its counts to the one that is there."""
    if (known := table.setdefault(candidate.text, candidate)) is candidate:
        return
    for ours, theirs in (
        (known.forms, candidate.forms),
        (known.left, candidate.left),
        (known.right, candidate.right),
    ):
        for key, count in theirs.items():
            ours[key] = ours.get(key, 0) + count
