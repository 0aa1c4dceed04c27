"""Accuracy of the bundled model: on news sentences, and on whole works with and without --adapt."""

from bisect import bisect_right
from collections import Counter, defaultdict

import opencc
from material import DEV
from runner import run_parts, show
from works import scores_on_works, show_scores, works

from pnames import adapt, load
from pnames.tagger.evaluate import evaluate
from pnames.tagger.labelled import read_labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import BUNDLED, Model, read_model
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.gate import Thresholds, make_gate

BANDS = (0.05, 0.3, 0.5, 0.7, 0.9, 0.99)
RECURRING = 20  # occurrences in a work


def news() -> None:
    gold = read_labelled(DEV)
    show_scores("news", evaluate(gold, load().tag_many(record.text for record in gold)), 200)


def plain() -> None:
    show_scores("plain", scores_on_works(lambda lines: load()))


def adapted() -> None:
    show_scores("adapted", scores_on_works(adapt))


def few_lines() -> None:
    """Adapting to five lines at a time must do no harm."""
    gold = read_labelled(DEV)[::2]
    texts, tagger = [record.text for record in gold], load()
    pieces = (texts[start : start + 5] for start in range(0, len(texts), 5))
    found = [spans for piece in pieces for spans in adapt(piece, tagger).tag_many(piece)]
    scores = (evaluate(gold, each).overall.f1 for each in (tagger.tag_many(texts), found))
    show("F1 plain; adapted to five lines at a time", "; ".join(map(str, scores)))


def recurring() -> None:
    """Recall on the names that a novel or series has often."""
    for title, tagger_for in {"plain": lambda lines: load(), "adapted": adapt}.items():
        hits = defaultdict(list)
        for name, work in works().items():
            if not name.startswith(("fiction", "subtitles")):
                continue
            text, found = "\n".join(work.lines), work.found_by(tagger_for(work.lines))
            for stretch, spans in zip(work.stretches, found, strict=True):
                for label in stretch.spans:
                    if text.count(stretch.text[label.start : label.end]) >= RECURRING:
                        is_hit = any((s.start, s.end) == (label.start, label.end) for s in spans)
                        hits[name, label.text].append(is_hit)
        counts = Counter(hit for each in hits.values() for hit in each)
        lost = [len(each) for each in hits.values() if 2 * sum(each) <= len(each)]
        show(
            f"{title}, recall on {counts.total()} mentions", f"{counts[True] / counts.total():.2%}"
        )
        figure = f"{len(lost)}, of which {sum(n > 2 for n in lost)} have 3 labels or more"
        show(f"{title}, of {len(hits)} names, missed in half", figure)


def gate() -> None:
    """What the gate alone loses: the same weights, with every pair of characters let through."""
    model = read_model(BUNDLED)
    odds = 0.0 * Alphabet.in_tables(model.tables).count([])
    opened = LearnedTagger(Model(model.tables | make_gate(odds, Thresholds(0, 0)), model.scale))
    for title, tagger in {"gate": load(), "no gate": opened}.items():
        scores = scores_on_works(lambda lines, tagger=tagger: tagger).overall
        show(f"works, {title}", f"F1 {scores.f1}, R {scores.recall}")


def other_script() -> None:
    gold = read_labelled(DEV)
    found = load().tag_many(record.text for record in gold)
    tagger, converters = load(), [opencc.OpenCC(way) for way in ("s2t", "s2tw", "s2hk", "t2s")]
    same = total = 0
    for record, spans in zip(gold, found, strict=True):
        ours = {(span.start, span.end) for span in spans}
        for text in {converter.convert(record.text) for converter in converters} - {record.text}:
            theirs = {(span.start, span.end) for span in tagger.tag(text)}
            same += len(ours & theirs)
            total += len(ours | theirs)
    show("same spans in the other script", f"{100 * same / total:.2f}%")


def calibration() -> None:
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS]
    tagger = load(min_score=BANDS[0])
    for record in read_labelled(DEV):
        names = {(label.start, label.end) for label in record.spans}
        for span in tagger.tag(record.text):
            if not record.is_optional(span.start, span.end):
                band = bands[bisect_right(BANDS, span.score) - 1]
                band.append((span.score, (span.start, span.end) in names))
    for least, band in zip(BANDS, bands, strict=True):
        mean, right = (sum(column) / len(band) for column in zip(*band, strict=True))
        show(f"scores from {least}, {len(band)} spans", f"{right:.3f} right, for {mean:.3f}")


if __name__ == "__main__":
    run_parts(__doc__, news, plain, adapted, few_lines, recurring, gate, other_script, calibration)
