"""Trains the bundled model; docs/model.md says from what and how."""

import logging
import random
from pathlib import Path

import numpy as np
from calibration import calibrate
from knowledge import Knowledge
from labels import read_documents, read_labels
from mentions import mentions_of
from swaps import swapped
from usage import FOLDS, Usage, observe, usage_sources, view_of
from wordlists import chinese_parts, read_lists
from written import REGIONS, read_written

from pnames.tagger.labelled import Labelled, read_labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import Model
from pnames.tagger.training import spelling
from pnames.tagger.training.evidence import context_vectors
from pnames.tagger.training.features import coded_source
from pnames.tagger.training.fit import Schedule, Source, Tables, fit, lesson_of
from pnames.tagger.training.reference import load_reference
from pnames.tagger.training.senses import METHODS, fit_senses, no_senses

log = logging.getLogger("model")

DATA = Path(__file__).parents[2]
DROPOUT = {"own": 0.3, "names": 0.3, "usage": 0.3, "letters": 0.3, "spelling": 0.15, "words": 0.05}
SCHEDULE = Schedule(DROPOUT, epochs=8, rate=0.07, own_rate=0.2)
SWAP_WEIGHT = 0.3
# The least chances of standing inside a name that give a pair each bit of the gate.
FIRST_GATE, GATE = (0.015, 0.0004), (0.025, 0.0006)
HELD = 1  # the view whose records calibrate the scores


class Recipe:
    def __init__(self, shared: Path) -> None:
        self.documents = read_documents(shared / "corpus")
        lists = read_lists(shared / "lists", DATA / "written")
        self.knowledge = Knowledge(lists, list(self.documents.values()))
        # Each record, with the document that it stands in and its offset there.
        labels = read_labels(DATA / "labels/sentences", self.documents)
        self.placed = [(record, self.documents[record.id], at) for record, at in labels]
        self.placed += [(record, record.text, 0) for record in read_written(DATA / "written")]
        random.Random(0).shuffle(self.placed)
        # These come last because the last records weigh the ways of telling senses apart.
        self.placed += [(r, r.text, 0) for r in read_labelled(shared / "gold/train.jsonl")]
        self.records = [record for record, _, _ in self.placed]

    def build(self) -> Model:
        log.info("training on %d sentences and the lists", len(self.records))
        gate = self.gate(None)
        first = self.lattice(gate, self.knowledge.sources(gate), self.records)
        log.info("tagging the corpus")
        usage = observe(LearnedTagger(Model(first | no_senses()), 0.05), self.documents)
        gate = self.gate(usage)
        sources = self.knowledge.sources(gate)
        sources += usage_sources(usage, self.knowledge.alphabet, sources)

        log.info("calibrating on a part")
        rest = [record for record in self.records if view_of(record.id) != HELD]
        blind = [source._replace(codes=as_seen_from(source.codes, HELD)) for source in sources]
        trial = self.lattice(gate, blind, rest) | self.senses(rest, 1, [])
        held = (place for place in self.placed if view_of(place[0].id) == HELD)
        scale, doubt = calibrate(trial, held)

        log.info("training on everything, with %s and doubt %s", scale, doubt)
        known = sorted({*usage.mentions, *self.knowledge.foreign})
        tables = self.lattice(gate, sources, self.records)
        return Model(tables | self.senses(self.records, doubt, known), scale)

    def gate(self, usage: Usage | None) -> Tables:
        knowledge = self.knowledge
        labelled = [label.text for record in self.records for label in record.spans]
        if usage:
            in_names = spelling.count_pairs(knowledge.alphabet, usage.mentions)
            chances = spelling.pair_chances(knowledge.gate_odds, knowledge.pairs, in_names)
        else:
            chances = spelling.pair_chances(knowledge.gate_odds)
        gate = spelling.make_gate(chances, *(GATE if usage else FIRST_GATE))
        names = knowledge.foreign + labelled
        return spelling.open_gate(gate, knowledge.alphabet, names, knowledge.gate_odds)

    def lattice(self, gate: Tables, sources: list[Source], records: list[Labelled]) -> Tables:
        # The corpus has little from Taiwan and Hong Kong, so their sentences are taught twice.
        taught = records + [record for record in records if record.source in REGIONS]
        lessons = [lesson_of(record, view_of(record.id)) for record in taught]
        # A labelled name gets weights of its own, but no feature, which would be trusted too much.
        names = {part: 0 for r in records for s in r.spans for part in chinese_parts(s.text)}
        grams = coded_source(names, "own").grams
        sources = [*sources, Source(grams, np.zeros(len(grams), int), "own")]
        swaps = enumerate(swapped(records, self.knowledge.lists))
        lessons += [lesson_of(record, 1 + n % FOLDS, SWAP_WEIGHT) for n, record in swaps]
        return fit(self.knowledge.tables | gate, sources, lessons, SCHEDULE)

    def senses(
        self, records: list[Labelled], doubt: float, known: list[str], methods: tuple = METHODS
    ) -> Tables:
        alphabet, reference = self.knowledge.alphabet, load_reference()
        vectors = context_vectors(alphabet, reference.left, reference.right)
        knowledge = self.knowledge
        priors = [knowledge.type_counts(), knowledge.lists.regional, knowledge.tags_of(reference)]
        return fit_senses(alphabet, mentions_of(records), priors, vectors, doubt, methods, known)


def as_seen_from(codes: np.ndarray, view: int) -> np.ndarray:
    """Codes whose first line, the model's own, is that of one view."""
    return codes if codes.ndim == 1 else np.vstack([codes[view], codes[1:]])
