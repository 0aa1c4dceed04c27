"""Write pnames/data/links.json: the classifiers that say whether two spellings are one name.

They learn from the pairs that come up in real books, short and long, which are model-labelled where
they are at all alike, and from planted ones. It needs sounds.npz and the bundled model.
"""

import random
import sys
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from pnames.lexicon import parameters
from pnames.lexicon.book import Book
from pnames.lexicon.classifier import Classifier, Classifiers
from pnames.lexicon.contexts import Contexts
from pnames.lexicon.features import name_features
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.links import keep_possible
from pnames.lexicon.pairs import Pairs
from pnames.lexicon.review import Survey
from pnames.lexicon.spellings import Spelling
from pnames.sources.records import Record
from pnames.tagger.load import load
from recipes import planting
from recipes.documents import DATA, FICTION, NEWS, Use, books, volumes
from recipes.planting import Planter, Spread, rivals
from recipes.renderings import Pair, family, famous, look_alikes, training_and_held_out

LABELS = Path(__file__).parents[1] / "labels/variants"
PLANTINGS = 3
PLANTED_WEIGHT = 0.3  # since a user's book has fewer slips than these
# In context: what a missed pair costs if a false one costs 1, and the log-odds that are then taken
# off every pair. They were chosen on the held-out volumes.
REAL_COST, SLIP_COST, LOOSE_COST = 0.5, 4, 0.125
CAUTION = 0.5
SLIPS = ("homophone", "typo", "similar sound", "changed part")
SPREADS: tuple[Spread, ...] = ("one", "one", "one", "later", "later", "some")
NETWORKS, UNITS, DECAY = 4, 12, 0.1

Labels = dict[frozenset[str], str]


class Case(NamedTuple):
    commoner: str
    rarer: str
    of_names: dict[str, float]
    of_context: dict[str, float]
    share_a_document: bool
    source: str = ""  # the book
    planted: str = ""  # how


def read_labels(name: str) -> Labels:
    lines = (LABELS / name).read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {frozenset(forms): label for *forms, label in rows}


def half(held_out: set[Pair], number: int) -> set[Pair]:
    """Half 0 is planted for training, and half 1 for measuring."""
    return {pair for pair in held_out if zlib.crc32(family(pair[1]).encode()) // 8 % 2 == number}


def cases(documents: list[str]) -> Iterator[Case]:
    """The pairs that `variants` would weigh."""
    book = Book(("", Record(None, line)) for text in documents for line in text.split("\n"))
    survey = Survey(book, book.tagger(), Glossary())
    pairs = Pairs(survey.spellings.by_key.values(), survey.near_misses.pairs)
    if not len(pairs):
        return
    of_names = keep_possible(pairs, name_features(pairs), np.ones(len(pairs), bool))
    if not len(pairs):
        return
    contexts = Contexts(pairs, survey.concordance, pairs.one, pairs.other)
    ends, concordance = np.cumsum([len(text) + 1 for text in documents]), survey.concordance

    @cache
    def holders(name: Spelling) -> set[int]:
        rows = np.concatenate([concordance.rows(form) for form in name.forms])
        return set(np.searchsorted(ends, concordance.starts[rows], "right").tolist())

    both = of_names, contexts.features()
    rows = (np.array(list(features.values()), float).T.tolist() for features in both)
    for (one, other), is_impossible, *values in zip(
        pairs, contexts.are_impossible(), *rows, strict=True
    ):
        if not is_impossible:
            named = (dict(zip(*each, strict=True)) for each in zip(both, values, strict=True))
            meet = not holders(one).isdisjoint(holders(other))
            yield Case(one.key, other.key, next(named), next(named), meet)


class Seedbed:
    """What there is to plant: names that the phonetic distance never saw, and names that it did."""

    def __init__(self, lists: Path, number: int) -> None:
        training, held_out = training_and_held_out(lists)
        self.unseen, self.seen = rivals(half(held_out, number)), rivals(training)
        self.alike = look_alikes(training, number) + look_alikes(famous(), number)
        self.strange = look_alikes(half(held_out, number))

    def plant(self, planter: Planter, rng: random.Random) -> dict[frozenset[str], str]:
        """Touches about half of the names. Two people's names are planted as "two ..."."""
        ways = {
            "two listed": lambda _: planter.pair_off(self.alike),
            "two unlisted": lambda _: planter.pair_off(self.strange),
            "unseen rendering": lambda spread: planter.rename(self.unseen, spread),
            "listed rendering": lambda spread: planter.misspell(self.seen.get, spread),
            "homophone": lambda spread: planter.misspell(planting.homophones, spread),
            "typo": lambda spread: planter.misspell(planting.typos, spread),
            "similar sound": lambda spread: planter.misspell(planting.similar_sounds, spread),
            "same initial": lambda spread: planter.misspell(planting.same_initials, spread),
            "changed part": lambda spread: planter.misspell_part(planting.other_endings, spread),
        }
        planted = {}
        for kind in rng.choices(
            list(ways), (2, 2, 5, 3, 5, 1, 2, 1, 1), k=min(40, planter.size // 2 + 1)
        ):
            spread = rng.choice(SPREADS)
            for pair in islice(ways[kind](spread), 1):  # type: ignore[no-untyped-call]
                planted[frozenset(pair)] = kind if kind.startswith("two") else f"{kind}, {spread}"
        return planted


def cases_of(name: str, documents: list[str]) -> Iterator[Case]:
    return (case._replace(source=name) for case in cases(documents))


def planted_cases(name: str, planter: Planter, planted: Labels) -> Iterator[Case]:
    for case in cases_of(name, planter.documents()) if planted else ():
        if kind := planted.get(frozenset(case[:2])):
            yield case._replace(planted=kind)


def book_cases(shared: Path, use: Use, seedbed: Seedbed) -> Iterator[Case]:
    rng, tagger = random.Random(0), load()
    for name, documents in books(shared, NEWS + FICTION, use):
        yield from cases_of(name, documents)
        for turn in range(PLANTINGS if name.startswith(FICTION) else 1):
            # The last time it is a short text, such as a user tries first.
            short = [documents[0][: rng.choice((300, 1000, 3000))]]
            planter = Planter(short if turn == PLANTINGS - 1 else documents, tagger, rng)
            yield from planted_cases(name, planter, seedbed.plant(planter, rng))


def volume_cases(shared: Path, use: Use, seedbed: Seedbed) -> Iterator[Case]:
    rng, tagger = random.Random(1), load()
    for name, documents in volumes(shared, use):
        yield from cases_of(name, documents)
        planter = Planter(documents, tagger, rng)
        planted: Labels = {}
        for _ in range(PLANTINGS):
            planted |= seedbed.plant(planter, rng)
        yield from planted_cases(name, planter, planted)


def label_of(case: Case, labels: Labels) -> str:
    """A real pair with no label was too unlike to need one."""
    if case.planted:
        return "different" if case.planted.startswith("two") else "same"
    return labels.get(frozenset(case[:2]), "different")


def weight_by_names(case: Case, label: str) -> float:
    """The names alone cannot tell how many bearers they have."""
    if label == "same":
        return PLANTED_WEIGHT if case.planted else 1
    return label == "different"


def weight_in_context(case: Case, label: str) -> float:
    """A doubtful pair is a false one, and so are two bearers of a name in one work.

    Unrelated texts show how names are alike by chance, but not how one translator varies.
    """
    if case.planted and label == "same":
        return SLIP_COST if case.planted.startswith(SLIPS) else LOOSE_COST
    are_unrelated = case.source.startswith("books") and not case.share_a_document
    if are_unrelated or (label == "namesake" and case.source.startswith(NEWS)):
        return label == "different"
    return REAL_COST if label == "same" else 1


def learn(found: list[Case], labels: Labels, in_context: bool) -> Classifier:
    """The mean of several small networks, which is one wider network."""
    from sklearn.neural_network import MLPClassifier

    weigh = weight_in_context if in_context else weight_by_names
    weights = np.array([weigh(case, label_of(case, labels)) for case in found], float)
    found, weights = list(compress(found, weights)), weights[weights > 0]
    same = np.array([label_of(case, labels) == "same" for case in found], float)
    rows = [case.of_names | case.of_context if in_context else case.of_names for case in found]
    values = np.array([list(row.values()) for row in rows])
    mean = np.average(values, 0, weights)
    scale = np.sqrt(np.average((values - mean) ** 2, 0, weights)).clip(min=0.5)
    networks = [
        MLPClassifier(
            (UNITS,),
            alpha=DECAY,
            batch_size=256,
            learning_rate_init=0.004,
            max_iter=60,
            random_state=seed,
        ).fit((values - mean) / scale, same, sample_weight=weights)
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([each.coefs_[0] for each in networks]) / scale[:, None]
    biases = np.hstack([each.intercepts_[0] for each in networks]) - mean @ hidden
    output = np.hstack([each.coefs_[1][:, 0] for each in networks]) / NETWORKS
    used = np.abs(output) > 1e-3
    return Classifier(
        dict(zip(rows[0], hidden[:, used].round(4).tolist(), strict=True)),
        biases[used].round(4).tolist(),
        output[used].round(4).tolist(),
        round(float(np.mean([each.intercepts_[1] for each in networks])), 4),
    )


def learn_both(in_books: list[Case], in_volumes: list[Case], labels: Labels) -> Classifiers:
    """The second learns only from the pairs that the first passes on, or nearly does."""
    of_names, found = learn(in_books, labels, in_context=False), in_books + in_volumes
    odds = of_names.odds({name: [c.of_names[name] for c in found] for name in of_names.hidden})
    passed = list(compress(found, odds > np.log(parameters.WORTH_CONTEXT) - 2))
    with_context = learn(passed, labels, in_context=True)
    with_context.bias = round(with_context.bias - CAUTION, 4)
    return Classifiers(2, of_names, with_context)


def write(classifiers: Classifiers) -> None:
    (DATA / "links.json").write_bytes(msgspec.json.encode(classifiers) + b"\n")


def main(shared: Path) -> None:
    seedbed = Seedbed(shared / "lists", 0)
    in_books = list(book_cases(shared, "training", seedbed))
    in_volumes = list(volume_cases(shared, "training", seedbed))
    write(learn_both(in_books, in_volumes, read_labels("training.tsv")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
