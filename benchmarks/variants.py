"""Accuracy and speed of `pnames variants`, and accuracy of the Latin glosses.

python benchmarks/variants.py [bilingual] [untouched] [planted] [glosses] [speed]

Nothing is learned from the works, the translations or the labels that it reads.
"""

import json
import random
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import rjieba
from material import CORPUS, SHARED, novel
from runner import PNAMES, ROOT, cost, cpu_seconds, folder_for_work, output, run_parts, show

from pnames import adapt, load
from pnames.lexicon.normal import key_of, normal_parts
from pnames.sources.lines import read_text
from pnames.sources.read import read_records
from pnames.text.gloss import gloss_at
from pnames.text.latin import plain

sys.path.append(str(ROOT / "data"))
from recipes import planting
from recipes.documents import NEWS, books
from recipes.links import LABELS, Seedbed, read_labels

WORKS = {kind: sorted(SHARED.glob(f"works/{kind}-*")) for kind in ("fiction", "subtitles")}
SAMPLE = 3  # one group in so many is measured; errors were studied on another such part


def variants(*arguments: object) -> list[dict]:
    found = output(*PNAMES, "variants", *arguments, "--format", "jsonl")
    return [json.loads(line) for line in found.splitlines()]


def share(right: int, size: int) -> str:
    return f"{right / max(size, 1):.1%} of {size:,}"


def keys_in(group: dict) -> list[str]:
    """The suggested spelling and the others, less those that differ only in script or dots."""
    return list(dict.fromkeys(key_of(form["text"]) for form in group["forms"]))


def together(groups: list[dict], one: str, other: str) -> bool:
    def has(group: dict, name: str) -> bool:
        texts = (form["text"] for form in group["forms"])
        return any(key_of(name) in (key_of(text), *normal_parts(text)) for text in texts)

    return any(has(group, one) and has(group, other) for group in groups)


def verdicts(groups: list[dict], labels: dict[frozenset[str], str]) -> Counter[str]:
    """A group is as good as its worst spelling."""
    found = Counter()
    for first, *others in map(keys_in, groups):
        own = {labels.get(frozenset((first, other)), "unlabelled") for other in others}
        found.update(
            islice((v for v in ("different", "unlabelled", "unsure", "same") if v in own), 1)
        )
    return found


def show_verdicts(title: str, found: Counter[str]) -> None:
    """An unsure one, such as a nickname or one name with two bearers, is not counted as real."""
    show(title, f"{share(found['same'], found.total() - found['unlabelled'])} {dict(found)}")


def bilingual() -> None:
    """The game's campaigns are read as one text, and so are the episodes."""
    folder = SHARED / "bilingual"
    inputs = {"game": sorted(folder.glob("*.po")), "cartoon": sorted(folder.glob("*.ass"))}
    groups = {name: variants(*paths, "--all", "--places", 0) for name, paths in inputs.items()}
    originals, twice = read_rows("originals.tsv"), read_rows("renderings.tsv")
    right = defaultdict(set)
    for name, original in originals:
        right[name].add(plain(original))
    found = Counter()
    for group in (group for own in groups.values() for group in own):
        if sum(form["count"] for form in group["forms"]) >= 3:
            wanted = right.get(key_of(group["suggested"]))
            is_right = wanted and plain(group["latin"] or "") in wanted
            found["unlabelled" if not wanted else "no name" if wanted == {""} else is_right] += 1
    show(
        "Names met three times that get their original",
        share(found[True], found[True] + found[False]),
    )
    show("  left out", {kind: found[kind] for kind in ("no name", "unlabelled")})
    hits = sum(together(groups[name], one, other) for name, one, other in twice)
    show("Originals with two renderings: found", share(hits, len(twice)))
    everywhere = [group for own in groups.values() for group in own]
    show_verdicts("Groups that are real", verdicts(everywhere, read_labels("measuring.tsv")))


def read_rows(name: str) -> list[list[str]]:
    lines = (LABELS / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def sampled(path: Path) -> list[dict]:
    groups = [group for group in variants(path, "--places", 3) if len(keys_in(group)) > 1]
    return [group for group in groups if zlib.crc32(keys_in(group)[0].encode()) % SAMPLE == 1]


def untouched() -> None:
    labels = read_labels("measuring.tsv")
    found = {
        kind: verdicts([group for path in paths for group in sampled(path)], labels)
        for kind, paths in WORKS.items()
    }
    for kind, own in (found | {"both": sum(found.values(), Counter())}).items():
        show_verdicts(f"Groups that are real, {kind}", own)


def plantings(
    seedbed: Seedbed, planter: planting.Planter
) -> Iterator[tuple[str, str, tuple[str, str]]]:
    """A misspelling changes one character. A rendering is any that a list has for the original."""
    ways = {
        "two people": {
            "with similar listed names": (planter.pair_off(seedbed.alike), 3),
            "with similar unlisted names": (planter.pair_off(seedbed.strange), 3),
        },
        "misspellings": {
            "a part of a full name": (planter.misspell_part(planting.similar_sounds), 3),
            "a homophone": (planter.misspell(planting.homophones), 10),
            "a homophone, here and there": (planter.misspell(planting.homophones, "some"), 5),
            "a homophone, in later mentions": (planter.misspell(planting.homophones, "later"), 5),
            "a similar syllable": (planter.misspell(planting.similar_sounds), 5),
            "an input method's slip": (planter.misspell(planting.typos), 5),
        },
        "other renderings": {
            "of a name that was held out": (planter.rename(seedbed.unseen), 10),
            "of the work's own name": (planter.misspell(seedbed.seen.get), 10),
        },
    }
    for family, own in ways.items():
        for kind, (pairs, most) in own.items():
            for pair in islice(pairs, min(most, most * planter.size // 80 + 1)):
                yield family, kind, pair


def planted() -> None:
    seedbed, rng = Seedbed(SHARED / "lists", 1), random.Random(0)
    made, found = Counter(), Counter()
    for path in [path for paths in WORKS.values() for path in paths]:
        lines = read_text(path).split("\n")
        planter = planting.Planter(["\n".join(lines)], adapt(lines), rng)
        pairs = list(plantings(seedbed, planter))
        with folder_for_work() as folder:
            (folder / "book.txt").write_text(planter.documents()[0], "utf-8")
            groups = variants(folder / "book.txt", "--input-format", "text", "--places", 0)
        for family, kind, pair in pairs:
            made.update(kinds := [f"Grouped: {family}", f"  {kind}"])
            found.update(kinds * together(groups, *pair))
    for kind, size in made.items():
        show(kind, share(found[kind], size))


def glosses() -> None:
    tagger, labels, found = load(), read_labels("glosses.tsv"), set()
    for _, texts in books(SHARED, NEWS, "held out"):
        for text, spans in zip(texts, tagger.tag_many(texts), strict=True):
            glossed = ((span.text, gloss_at(text, span.start, span.end)) for span in spans)
            found.update(frozenset(pair) for pair in glossed if pair[1])
    labelled = Counter(labels[pair] for pair in found & labels.keys())
    show("Latin glosses in news", f"{len(found):,}")
    show("  right, in a model-labelled sample", share(labelled["right"], labelled.total()))


def speed() -> None:
    """Whole commands, which learn from their input first."""
    with folder_for_work() as folder:
        (book := folder / "novel.txt").write_text(novel(), "utf-8")
        output(*PNAMES, "variants", book, "--all", "-o", cast := folder / "cast.csv")
        for title, arguments in {
            "variants": ("variants", book),
            "variants, with its cast list": ("variants", book, "--glossary", cast),
            "fix, with its cast list": ("fix", book, "--glossary", cast),
            "report": ("report", book, "-o", folder / "report.html"),
        }.items():
            show(f"A novel: {title}", f"{cost(*PNAMES, *arguments, runs=2).cpu:.1f} CPU s")
    texts = [record.text for _, record in read_records([CORPUS])]
    one_pass = cpu_seconds(lambda: all(rjieba.tag(text) is not None for text in texts), runs=1)
    taken = cost(*PNAMES, "variants", CORPUS)
    show("The corpus", f"{taken.cpu:.1f} CPU s, {taken.megabytes:.0f} MB")
    show("  in passes of bare rjieba.tag", f"{taken.cpu / one_pass:.1f}")


if __name__ == "__main__":
    run_parts(__doc__, bilingual, untouched, planted, glosses, speed)
