"""What one step of the paper's method hands to the next. Each iteration replaces these files."""

import msgspec

from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace.settings import PaperSettings

CANDIDATES = "candidates.jsonl"
AFFIXES = "affixes.json"
NEIGHBOURS = "neighbours.jsonl"  # the words beside typed names, as would-be cue words


class Candidate(msgspec.Struct, gc=False):
    """A string that may be a name."""

    text: str  # folded
    count: int


def has_news(step: Step[PaperSettings]) -> bool:
    """Without new text, settings or lists, an iteration leaves the names as they are."""
    return bool(step.row.segments or step.row.changed)
