"""Accuracy and speed of `pnames variants`, and accuracy of the Latin glosses.

python benchmarks/variants.py [planted] [untouched] [glosses] [speed]
"""

import json
import os
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from material import SHARED
from opencc import OpenCC
from runner import PNAMES, ROOT, folder_for_work, output, run_parts

from pnames import load
from pnames.lexicon.spellings import key_of
from pnames.text.dots import parts
from pnames.text.gloss import gloss_at

sys.path.append(str(ROOT / "data/recipes"))
from links import half, read_labels
from planting import Book, books, homophones, rivals
from renderings import listed, look_alikes, training_and_held_out

BOOKS = range(4, 7)  # nothing was learned from these
CHAPTERS = 20


def variants(articles: list[str]) -> list[dict]:
    """The command's groups, for the articles as the files of a book."""
    with folder_for_work() as folder:
        step = len(articles) // CHAPTERS + 1
        for at in range(0, len(articles), step):
            (folder / f"{at:06}.txt").write_text("\n".join(articles[at : at + step]), "utf-8")
        found = output(*PNAMES, "variants", folder, "--format", "jsonl")
    return [json.loads(line) for line in found.splitlines()]


def together(groups: list[dict], one: str, other: str) -> bool:
    def has(group: dict, name: str) -> bool:
        return any(
            key_of(name) in map(key_of, [f["text"], *parts(f["text"])]) for f in group["forms"]
        )

    return any(has(group, one) and has(group, other) for group in groups)


def planted() -> None:
    training, held_out = training_and_held_out(SHARED / "lists")
    unseen, strange = rivals(half(held_out, 1)), look_alikes(half(held_out, 1))
    alike = look_alikes(training, seed=1)
    rng, convert = random.Random(0), OpenCC("s2tw").convert
    made, found = Counter(), Counter()
    for _, articles in books(SHARED / "corpus", BOOKS):
        for script, write in (("simplified", str), ("traditional", convert)):
            book = Book(articles, rng)
            plants = {
                "two people, similar listed names: wrongly grouped": [
                    *islice(book.pair_off(alike), 3)
                ],
                "two people, similar held-out names: the same": [
                    *islice(book.pair_off(strange), 2)
                ],
                "another rendering of a held-out name": [*islice(book.rename(unseen), 20)],
                "another rendering, for all later mentions": [
                    *islice(book.rename(unseen, run=True), 5)
                ],
                "one character mistyped as a homophone": [*islice(book.misspell(homophones), 10)],
            }
            groups = variants(list(map(write, book.articles())))
            for kind, pairs in plants.items():
                made[kind, script] += len(pairs)
                found[kind, script] += sum(together(groups, *map(write, pair)) for pair in pairs)
    print("Planted pairs that were grouped")
    for key, size in sorted(made.items()):
        print(f"  {key[0]:50}{key[1]:13}{found[key] / size:7.1%} of {size}")


def untouched() -> None:
    labels, verdicts = read_labels("measuring.tsv"), Counter()
    for _, articles in books(SHARED / "corpus", BOOKS):
        for group in variants(articles):
            first, *others = dict.fromkeys(key_of(form["text"]) for form in group["forms"])
            own = {labels.get(frozenset((first, other)), "unlabelled") for other in others}
            worst = (v for v in ("unlabelled", "different", "namesake", "same") if v in own)
            verdicts[next(worst, "script or dots")] += 1
    size = verdicts.total() - verdicts["unlabelled"]
    real = verdicts["same"] + verdicts["script or dots"]
    print(f"Groups on untouched articles, model-labelled: {dict(verdicts)}")
    by_sound = size - verdicts["script or dots"]
    print(f"  script and dots aside, one name {1 - verdicts['different'] / by_sound:.1%}")
    print(f"  one name {(real + verdicts['namesake']) / size:.1%}, one bearer {real / size:.1%}")


def harvest() -> Iterator[tuple[str, str]]:
    tagger = load()
    for _, articles in books(SHARED / "corpus", BOOKS):
        for text, spans in zip(articles, tagger.tag_many(articles), strict=True):
            yield from ((s.text, w) for s in spans if (w := gloss_at(text, s.start, s.end)))


def glosses() -> None:
    labels, found = read_labels("glosses.tsv"), set(map(frozenset, harvest()))
    verdicts = Counter(labels[pair] for pair in found & labels.keys())
    right = verdicts["right"] / verdicts.total()
    print(f"Latin originals: {len(found)} harvested")
    print(f"  {right:.1%} of a model-labelled sample of {verdicts.total()}")


def speed() -> None:
    rng = random.Random(0)
    names = sorted({name for name, _ in listed(SHARED / "lists") if len(name) > 1})
    prose = [
        line for _, book in books(SHARED / "corpus", range(1)) for a in book for line in a.split()
    ]
    print("Whole command, CPU time")
    for size in (500, 5000, 50_000):
        drawn = rng.sample(names, size)
        drawn += rng.choices(drawn[: size // 5], k=size)
        rng.shuffle(drawn)
        lines = [f"据{name}先生说，{rng.choice(prose)[:20]}" for name in drawn]
        before = os.times()
        groups = variants(lines)
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        print(f"  {size:6,} names {seconds:6.1f} s, {len(groups):,} groups")


if __name__ == "__main__":
    run_parts(__doc__, planted, untouched, glosses, speed)
