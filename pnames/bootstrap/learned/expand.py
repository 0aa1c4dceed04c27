"""expand: put the names, cue words and characters in the model, and stop if nothing changes."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from pnames.bootstrap.learned.base import current_base
from pnames.bootstrap.learned.state import RANKING, Ranking, read_adaptation
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS, MODEL, read_json
from pnames.bootstrap.workspace.records import Character, CueWord, Side
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.tagger.adaptation import parameters
from pnames.tagger.adaptation.cues import Cues
from pnames.tagger.adaptation.learner import Round
from pnames.tagger.kernel import layout
from pnames.tagger.modelfile import encode_model
from pnames.tagger.spans import TYPES
from pnames.tagger.training.alphabet import Alphabet

_CHARACTERS, _CUE_WORDS = 600, 300  # that are listed; the model has more


def expand(step: Step[LearnedSettings]) -> None:
    row = step.row
    rounds = 1 + len(list(takewhile(lambda r: r.is_reread, reversed(step.workspace.history))))
    if (
        not row.candidates
        or (row.is_settled and not row.new_names)
        or rounds >= parameters.MOST_ROUNDS
    ):
        row.stop = "no new names"
    if (row.is_settled and row.is_reread) or not (row.candidates or row.changed):
        return
    base = current_base(step)
    step.write(
        MODEL, encode_model(read_adaptation(step).applied(base, Alphabet.in_tables(base.tables)))
    )
    if row.candidates:
        _write_ranking(step, read_json(step.root, RANKING, Ranking))


def _write_ranking(step: Step[LearnedSettings], ranking: Ranking) -> None:
    """Each item keeps the iteration in which it joined, and the seed characters come first."""
    since = {item.character: item.iteration for item in step.read_items(CHARACTERS, Character)}
    confs = dict.fromkeys(step.seed_characters, 0.0) | {
        c.character: c.score for c in ranking.characters
    }
    step.write_characters(
        [Character(c, conf, since.get(c, step.iteration)) for c, conf in confs.items()]
    )
    first = {(cue.word, cue.side): cue.iteration for cue in step.read_items(CUE_WORDS, CueWord)}
    for cue in ranking.cue_words:
        cue.iteration = first.get((cue.word, cue.side), step.iteration)
    step.write_cue_words(ranking.cue_words)
    step.write(RANKING, b"")


def rank(found: Round) -> Ranking:
    """Characters go by Conf, and cue words by their count beside names times their log-odds."""
    confs, alphabet = found.characters.conf(), found.tally.alphabet
    confs[: layout.FIRST_HAN] = 0
    ids = np.argsort(-confs, kind="stable")[: min(_CHARACTERS, np.count_nonzero(confs > 0.5))]
    pairs = zip(alphabet.decode(ids[:, None]), confs[ids].round(4).tolist(), strict=True)
    cues = (cue for kind, cues in found.cues.items() for cue in _cue_words(kind, cues, alphabet))
    best = sorted(cues, key=lambda item: -item[0])[:_CUE_WORDS]
    return Ranking([Character(char, conf, 0) for char, conf in pairs], [cue for _, cue in best])


def _cue_words(kind: str, cues: Cues, alphabet: Alphabet) -> Iterator[tuple[float, CueWord]]:
    worth = cues.counts.sum(axis=1) * cues.log_odds()
    is_word = (cues.words >= layout.FIRST_HAN).all(axis=1) & (cues.names >= parameters.LEAST_CUE)
    lines = np.flatnonzero(is_word & (worth > 0))
    lines = lines[np.argsort(-worth[lines], kind="stable")[:_CUE_WORDS]]
    for line, word in zip(lines.tolist(), alphabet.decode(cues.words[lines]), strict=True):
        by_type = dict(
            zip(TYPES, (cues.counts[line] / cues.counts[line].sum()).round(3).tolist(), strict=True)
        )
        shares = dict(sorted(((t, p) for t, p in by_type.items() if p), key=lambda item: -item[1]))
        counts = {t: n for t, p in shares.items() if (n := round(p * int(cues.names[line])))}
        best = next(iter(shares))
        side: Side = "left" if kind.startswith("left") else "right"
        yield (
            round(float(worth[line]), 6),
            CueWord(word, side, best, shares[best], 0, counts, shares),
        )
