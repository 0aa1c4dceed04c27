"""Accuracy of the bundled model, and what each way of typing adds.

python benchmarks/accuracy.py
"""

import sys
from bisect import bisect_right

import opencc
from ahocorasick_rs import AhoCorasick
from material import DEV, SHARED
from runner import ROOT, show

from pnames.tagger.evaluate import evaluate
from pnames.tagger.labelled import Labelled, read_labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.load import load, load_learned
from pnames.tagger.modelfile import BUNDLED, Model
from pnames.tagger.spans import Span
from pnames.tagger.training.senses import METHODS
from pnames.text.script import fold

sys.path.append(str(ROOT / "data/recipes/model"))
from build import Recipe

BANDS = (0.05, 0.3, 0.5, 0.7, 0.9, 0.99)


def by_source(gold: list[Labelled], found: list[list[Span]]) -> None:
    result = evaluate(gold, found)
    whole = result.overall
    show("F1", f"{whole.f1} (P {whole.precision}, R {whole.recall})")
    for source, scores in result.by_source.items():
        if scores.gold >= 200:
            show(f"F1, {source}, {scores.gold} names", f"{scores.f1}")
    show("type accuracy", f"{whole.type_accuracy}")


def unseen(gold: list[Labelled], found: list[list[Span]], recipe: Recipe) -> None:
    """Both gold and predicted spans count only if no list, label or corpus text holds them."""
    strings = {fold(s.text) for spans in found for s in spans}
    strings |= {fold(record.text[s.start : s.end]) for record in gold for s in record.spans}
    lists = recipe.knowledge.lists
    strings = strings.difference(lists.foreign, lists.dictionary, lists.tagged, lists.counted)
    matcher = AhoCorasick(sorted(strings))
    for text in [*recipe.documents.values(), *(record.text for record in recipe.records)]:
        strings.difference_update(matcher.find_matches_as_strings(fold(text), overlapping=True))
    right = expected = predicted = 0
    for record, spans in zip(gold, found, strict=True):
        names = {(s.start, s.end) for s in record.spans}
        tagged = {(s.start, s.end) for s in spans if not record.is_optional(s.start, s.end)}
        new = {place for place in names | tagged if fold(record.text[slice(*place)]) in strings}
        right += len(names & tagged & new)
        expected += len(names & new)
        predicted += len(tagged & new)
    show(f"F1, {expected} unseen names", f"{200 * right / (expected + predicted):.2f}")


def other_script(gold: list[Labelled], found: list[list[Span]]) -> None:
    tagger, converters = load(), [opencc.OpenCC(way) for way in ("s2t", "s2tw", "s2hk", "t2s")]
    same = total = 0
    for record, spans in zip(gold, found, strict=True):
        ours = {(span.start, span.end) for span in spans}
        for text in {converter.convert(record.text) for converter in converters} - {record.text}:
            theirs = {(span.start, span.end) for span in tagger.tag(text)}
            same += len(ours & theirs)
            total += len(ours | theirs)
    show("same spans in the other script", f"{100 * same / total:.2f}%")


def calibration(gold: list[Labelled]) -> None:
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS]
    tagger = load(min_score=BANDS[0])
    for record in gold:
        names = {(label.start, label.end) for label in record.spans}
        for span in tagger.tag(record.text):
            if not record.is_optional(span.start, span.end):
                band = bands[bisect_right(BANDS, span.score) - 1]
                band.append((span.score, (span.start, span.end) in names))
    for least, band in zip(BANDS, bands, strict=True):
        mean, right = (sum(column) / len(band) for column in zip(*band, strict=True))
        show(f"scores from {least}, {len(band)} spans", f"{right:.3f} right, for {mean:.3f}")


def typing(gold: list[Labelled], recipe: Recipe) -> None:
    model = load_learned(BUNDLED).model
    trials = {f"{method} alone": (method,) for method in METHODS}
    trials |= {f"all but {m}": tuple(other for other in METHODS if other != m) for m in METHODS}
    for name, methods in (trials | {"all": METHODS}).items():
        tables = model.tables | recipe.senses(recipe.records, 0, [], methods)
        found = LearnedTagger(Model(tables, model.scale)).tag_many(record.text for record in gold)
        show(f"type accuracy, {name}", f"{evaluate(gold, found).overall.type_accuracy}")


def main() -> None:
    cases = read_labelled(SHARED / "gold/cases.jsonl")
    wrong = {m.id for m in evaluate(cases, load().tag_many(case.text for case in cases)).mistakes}
    show("hard cases", f"{len(cases) - len(wrong)} of {len(cases)} right")
    gold = read_labelled(DEV)
    found = load().tag_many(record.text for record in gold)
    by_source(gold, found)
    other_script(gold, found)
    calibration(gold)
    recipe = Recipe(SHARED)
    unseen(gold, found, recipe)
    typing(gold, recipe)


if __name__ == "__main__":
    main()
