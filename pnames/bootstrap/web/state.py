"""What one run must tell the next, and `status`, about the web."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from pnames.bootstrap.workspace import Workspace, read_json
from pnames.bootstrap.workspace.records import Iteration

STATE = ".web.json"  # it holds times, and so is no part of a result
LEFT_OUT = "page: "  # before the reason, among an iteration's `dropped`


class Trouble(msgspec.Struct):
    """Why the last runs could not use the source."""

    message: str
    since: str  # UTC, in ISO 8601
    runs: int


class WebState(msgspec.Struct):
    holds: dict[str, float] = {}  # the Unix time before which each host is left alone
    trouble: Trouble | None = None


def read_state(workspace: Workspace) -> WebState:
    is_there = STATE in workspace.manifest.entries
    return read_json(workspace.root, STATE, WebState) if is_there else WebState()


def write_state(workspace: Workspace, state: WebState) -> None:
    if state != read_state(workspace):
        with workspace.commit() as staging:
            (staging / STATE).write_bytes(msgspec.json.encode(state))


def pages_left_out(history: Iterable[Iteration]) -> Counter[str]:
    """The pages that were given up, by reason."""
    counts: Counter[str] = Counter()
    for row in history:
        for reason, count in row.dropped.items():
            if reason.startswith(LEFT_OUT):
                counts[reason.removeprefix(LEFT_OUT)] += count
    return counts


def describe_left_out(counts: Counter[str], pages: int) -> str:
    reasons = ", ".join(f"{reason} ({count:,})" for reason, count in counts.most_common())
    return f"{counts.total():,} of {pages:,} pages left out: {reasons}"
