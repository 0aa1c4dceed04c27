"""seed: the first characters, and the words that typically stand beside names."""

from collections import Counter

from pnames.bootstrap.paper.cues import SIDES, cue_word, vectors
from pnames.bootstrap.paper.model import build_model
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import MODEL
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import KINDS, Affixes
from pnames.tagger.training.reference import Reference
from pnames.text.script import fold


def seed(step: Step[PaperSettings]) -> None:
    required = list(map(fold, step.settings.seed_cue_words))
    cues = first_cue_words(step.reference, required, step.settings.cue_words)
    step.write_cue_words(cues)
    step.write_characters([Character(char, 0.0, 0) for char in step.seed_characters])
    step.write(MODEL, build_model(step, [], vectors(cues), Affixes()).encode())


def first_cue_words(reference: Reference, required: list[str], size: int) -> list[CueWord]:
    """The required words, then those that stand beside names both often and typically."""
    tables = {"left": reference.left, "right": reference.right}
    beside: Counter[str] = Counter()
    for table in tables.values():
        for kind in KINDS:
            beside.update(table[kind])
    # The count beside names, times its share of all the word's occurrences.
    rank = {w: n * n / reference.words[w] for w, n in beside.items() if w in reference.words}
    words = list(dict.fromkeys([*required, *sorted(rank, key=lambda w: (-rank[w], w))]))
    cues = (
        cue_word(word, side, {kind: tables[side][kind].get(word, 0) for kind in KINDS}, 0)
        for word in words[: max(size, len(required))]
        for side in SIDES
    )
    return [cue for cue in cues if any(cue.counts.values())]
