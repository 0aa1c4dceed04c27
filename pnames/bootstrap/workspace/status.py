"""A workspace's progress, for people and for monitoring."""

from collections import Counter
from pathlib import Path

import msgspec

from pnames.bootstrap.web.state import Trouble, describe_left_out, pages_left_out, read_state
from pnames.bootstrap.workspace import Workspace, read_if_any
from pnames.bootstrap.workspace.records import TROUBLES, FileTrouble, Iteration
from pnames.sources.web.settings import Source

_COLUMNS = (
    "iteration",
    "queries",
    "pages",
    "files",
    "segments",
    "candidates",
    "new_names",
    "names",
    "characters",
    "cue_words",
)


class Status(msgspec.Struct):
    """What `status --json` prints."""

    format: int
    method: str
    corpus: list[str]
    source: Source | None
    trouble: Trouble | None
    file_troubles: list[FileTrouble]
    iterations: int  # finished ones
    next_step: str
    stop: str | None
    names: int
    characters: int
    cue_words: int
    web_queries: int
    pages: int
    pages_left: int
    pages_left_out: Counter[str]  # by reason
    history: list[Iteration]


def read_status(root: Path) -> Status:
    workspace = Workspace.open(root)
    manifest, last = workspace.manifest, workspace.last
    return Status(
        format=manifest.format,
        method=manifest.method,
        corpus=[place.path for place in manifest.corpus],
        source=manifest.source,
        trouble=read_state(workspace).trouble if manifest.source else None,
        file_troubles=read_if_any(workspace, TROUBLES, FileTrouble),
        iterations=last.iteration - (last.next_step != "query"),
        next_step=last.next_step,
        stop=last.stop,
        names=last.names,
        characters=last.characters,
        cue_words=last.cue_words,
        web_queries=sum(row.web_queries for row in workspace.history),
        pages=sum(row.pages for row in workspace.history),
        pages_left=last.pages_left,
        pages_left_out=pages_left_out(workspace.history),
        history=workspace.history,
    )


def table(status: Status) -> str:
    """A row for each iteration, and a line on what comes next."""
    columns = [column for column in _COLUMNS if column != "pages" or status.web_queries]
    rows = [[column.replace("_", " ") for column in columns]]
    rows += [[f"{getattr(row, column):,}" for column in columns] for row in status.history]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    stops = ["stop", *(row.stop or "" for row in status.history)]
    lines = [
        "  ".join([*map(str.rjust, row, widths), stop]).rstrip()
        for row, stop in zip(rows, stops, strict=True)
    ]
    state = f"stopped: {status.stop}" if status.stop else f"next step: {status.next_step}"
    lines += ["", f"{status.names:,} names by the {status.method} method; {state}"]
    if left_out := status.pages_left_out:
        lines.append(describe_left_out(left_out, status.pages + left_out.total()))
    skipped = [found for found in status.file_troubles if found.kind == "not text"]
    lines += [found.message for found in status.file_troubles if found.kind != "not text"]
    if skipped:
        more = f" and {len(skipped) - 1:,} more" if skipped[1:] else ""
        lines.append(f"skipped, as not text: {skipped[0].source}{more}")
    if trouble := status.trouble:
        lines.append(f"failing since {trouble.since}: {trouble.message}")
    return "\n".join(lines)
