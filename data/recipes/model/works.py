"""Labelled works of every size, from a few lines to a corpus, for the scorers to learn from."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from pnames.tagger.adaptation.candidates import in_memory
from pnames.tagger.adaptation.learner import Learner
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.labelled import Labelled
from pnames.tagger.modelfile import Model
from pnames.tagger.training.induction.model import Inducer
from pnames.tagger.training.induction.parameters import DEFAULTS
from pnames.tagger.training.reference import load_reference
from pnames.text import script
from pnames.text.segments import sentences
from recipes.model.material import Document, Material, Placed
from recipes.model.native import Nativiser
from recipes.model.network import Reading
from recipes.model.scoring import Work, fit_scorer
from recipes.model.wordlists import Lists

log = logging.getLogger("model")

_LONG = 20_000  # characters, from which one document is a work
_SHORT_WORKS = 150  # in each fold
_NATIVE_WORKS = 40  # in each fold, and in all for learning from scratch
SEED_CHARACTERS = "阿尔巴斯基"
# For learning from scratch: so many texts of so many blocks.
_SCRATCH_TEXTS = ((1, 64), (2, 16), (6, 4), (10, 1))

Text = tuple[list[str], list[Labelled]]


class Texts:
    def __init__(self, material: Material, lists: Lists) -> None:
        self._nativiser = Nativiser(lists)
        self._placed: dict[str, list[Placed]] = defaultdict(list)
        for placed in material.labelled:
            self._placed[placed.document.id].append(placed)
        self.blocks: dict[int, list[Document]] = defaultdict(list)
        for document in material.documents:
            self.blocks[document.block].append(document)

    def of(self, documents: Sequence[Document], labelled: Sequence[Document] = ()) -> Text:
        """Their text, with their labels or with those of other documents."""
        records = [
            p.record for document in labelled or documents for p in self._placed[document.id]
        ]
        return [document.text for document in documents], records

    def in_fold(self, fold: int) -> Iterator[Text]:
        rng, blocks = random.Random(fold), [b for b in self.blocks.values() if b[0].fold == fold]
        documents = [document for block in blocks for document in block]
        yield from map(self.of, blocks)
        yield from (self.of([document]) for document in documents if len(document.text) > _LONG)
        for genre in sorted({document.genre for document in documents}):
            these = [document for document in documents if document.genre == genre]
            yield self.of(these[1::3] + these[2::3])
            # A workspace's model also tags text that it has not read.
            yield self.of(these[1::3] + these[2::3], these[::3])
        yield from self.native(documents, _NATIVE_WORKS)
        placed = [each for document in documents for each in self._placed[document.id]]
        for record, document, offset in rng.sample(placed, min(_SHORT_WORKS, len(placed))):
            reach = int(4 ** rng.uniform(1, 6))
            yield (
                [document.text[max(0, offset - reach) : offset + len(record.text) + reach]],
                [record],
            )

    def native(self, documents: Sequence[Document], count: int) -> Iterator[Text]:
        """Stretches of long documents, from a page to a book, with native names."""
        rng, long = random.Random(0), [d.text for d in documents if len(d.text) > _LONG / 5]
        for text in rng.sample(long, min(count, len(long))):
            size, share = int(2 ** rng.uniform(10, 17)), rng.choice([1, 1, 0.9, 0.5])
            yield from self._nativiser.works(text[:size], share)

    def concordances(self, fold: int, learner: Learner) -> Iterator[Text]:
        """A few sentences that share a string, which may be a name or not."""
        rng = random.Random(fold)
        documents = [
            d
            for block in self.blocks.values()
            for d in block
            if d.fold == fold and len(d.text) > _LONG / 5
        ]
        documents = [document for document in documents if self._placed[document.id]]
        for document in rng.sample(documents, min(_SHORT_WORKS, len(documents))):
            lines = sentences(script.fold(document.text))
            strings = learner.propose(in_memory([document.text])).strings
            pairs = [
                (placed.record, string)
                for placed in self._placed[document.id]
                for string in strings
                if string in script.fold(placed.record.text)
                and sum(string in line for line in lines) > 3
            ]
            if pairs:
                record, string = rng.choice(pairs)
                others = [
                    line
                    for line in lines
                    if string in line and script.fold(record.text) not in line
                ]
                yield (
                    [record.text, *rng.sample(others, min(rng.randint(3, 9), len(others)))],
                    [record],
                )


def bundled_works(material: Material, lists: Lists, trials: dict[int, Model]) -> list[Work]:
    """Each fold's works, for the model that was built without that fold."""
    texts, works = Texts(material, lists), []
    for fold, trial in trials.items():
        learner = Learner(trial, load_reference())
        works += [Work(learner, *text) for text in texts.in_fold(fold) if text[1]]
        works += [Work(learner, *text) for text in texts.concordances(fold, learner)]
    return works


def fit_scratch_scorers(
    material: Material, lists: Lists, save: Callable[[Scorer, str], None]
) -> None:
    """Generation by generation. Each needs the last one's scorer, which it finds where saved."""
    texts, reference, rng = Texts(material, lists), load_reference(), random.Random(0)
    blocks, chosen = list(texts.blocks.values()), []
    for count, size in _SCRATCH_TEXTS:
        for number in range(count):
            first = rng.randrange(len(blocks))
            # Half are of one genre, and half of all.
            these = (
                blocks[first : first + size]
                if number % 2
                else rng.sample(blocks, min(size, len(blocks)))
            )
            chosen.append(texts.of([document for block in these for document in block]))
    # A few sentences are too few to induce a tagger from.
    chosen += (
        text for text in texts.native(material.documents, _NATIVE_WORKS) if len(text[0]) == 1
    )
    inducers = [Inducer(reference, SEED_CHARACTERS, text) for text, _ in chosen]
    models, cases = [inducer.next_model(None) for inducer in inducers], list[Reading]()
    for generation in range(DEFAULTS.generations + 1):
        log.info("fitting the scorer of generation %d", generation)
        if generation:
            models = [
                each.next_model(each.teacher(m)) for each, m in zip(inducers, models, strict=True)
            ]
        learners = [Learner(model, reference) for model in models]
        works = [Work(learner, *text) for learner, text in zip(learners, chosen, strict=True)]
        if is_last := generation == DEFAULTS.generations:
            # A large corpus is read by a tagger that was induced from a sample of it.
            works.append(Work(learners[0], *texts.of([d for block in blocks[::3] for d in block])))
        scorer = fit_scorer(works, 1 + is_last, cases if generation else [])
        save(scorer, "scratch" if generation else "seed")
