"""The contract between the loop and a way of learning names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from pnames.bootstrap.corpus import Corpus
from pnames.bootstrap.step import MethodSettings, Step
from pnames.bootstrap.workspace.segments import SegmentStore
from pnames.sources.corpus import CorpusFile

# From a page's text and the characters of the queries that returned it, the segments to keep.
Cut = Callable[[str, set[str]], list[str]]


@dataclass(frozen=True)
class Method(Generic[MethodSettings]):
    """A method's own part of each step. The loop applies the limits and the user's lists.

    An iteration may have no new segments, as when only the settings or lists changed
    (`step.row.changed`).
    """

    # Writes the first model, characters and cue words.
    seed: Callable[[Step[MethodSettings]], None]
    # Adds segments of the corpus to the store, and returns the new files that it has dealt with.
    query: Callable[[Step[MethodSettings], Corpus, SegmentStore], list[CorpusFile]]
    # Says what to keep of a web page.
    cut: Callable[[Step[MethodSettings]], Cut]
    # Whether that depends on the query, so that a page is cut again for each that returns it.
    cuts_by_query: bool
    # Finds candidates in `step.segment_files()`, and sets `step.row.candidates`.
    extract: Callable[[Step[MethodSettings]], None]
    # Calls `step.write_names` with every name that is accepted so far.
    score: Callable[[Step[MethodSettings]], None]
    # Writes the model, characters and cue words. Sets `step.row.stop` to a reason if another
    # iteration on the same text would be of no use.
    expand: Callable[[Step[MethodSettings]], None]
