"""What a workspace knows beside its names, in one shape for every method."""

from typing import Literal

import msgspec

TROUBLES = "troubles.jsonl"
STEPS = ("query", "extract", "score", "expand")
Side = Literal["left", "right"]


class Character(msgspec.Struct):
    """One line of `characters.jsonl`: a character that names are written with."""

    character: str
    score: float  # on the method's own scale; higher is more typical of names
    iteration: int  # when it joined; 0 for a seed


class CueWord(msgspec.Struct, omit_defaults=True):
    """One line of `cue-words.jsonl`: a word on one side of names. The empty word is no word."""

    word: str
    side: Side
    type: str  # the type that it points to most
    score: float  # how strongly, from 0 to 1
    iteration: int
    counts: dict[str, int] = {}  # by type, the names that it was met beside
    probabilities: dict[str, float] = {}  # by type
    group: list[str] = []  # the related words that share these probabilities


class FileTrouble(msgspec.Struct):
    """One line of `troubles.jsonl`: a file of the corpus that was not read whole."""

    source: str
    version: str  # of its content and input options
    kind: str  # not text, damaged, left out; unreadable, or cut short by a fault
    message: str


class Iteration(msgspec.Struct):
    """One line of `history.jsonl`. Seeding is iteration 0."""

    iteration: int
    step: str  # the last step that it finished
    queries: int = 0
    web_queries: int = 0  # those of them that a search engine answered
    pages: int = 0  # web pages read
    pages_left: int = 0  # results that could not be fetched yet
    is_cut_short: bool = False  # the web was left early, for an outage or for lack of time
    files: int = 0  # corpus files mined in full
    files_left: int = 0  # new corpus files put off to the next iteration
    segments: int = 0
    candidates: int = 0
    new_names: int = 0
    studied: int = 0  # characters of text that its new tagger was trained on, from scratch
    is_reread: bool = False  # the learned method read the last iteration's text again
    is_settled: bool = False  # and its new weights would change next to nothing
    # These three are totals so far.
    names: int = 0
    characters: int = 0
    cue_words: int = 0
    dropped: dict[str, int] = {}  # segments and candidates, by reason
    changed: list[
        str
    ] = []  # which of settings, allow, block, source and model changed just before it
    stop: str | None = None  # why the run stopped here

    @property
    def next_step(self) -> str:
        return STEPS[0] if self.step not in STEPS[:-1] else STEPS[STEPS.index(self.step) + 1]
