"""Why a stretch of text was or was not taken for a name."""

import math
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from pnames.errors import InputError
from pnames.tagger.kernel.attribution import attributions, regions
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.lists import ListedTagger
from pnames.tagger.protocol import Tagger
from pnames.tagger.sconf import SconfTagger
from pnames.tagger.spans import TYPES, Span
from pnames.text.damage import clean_name
from pnames.text.script import fold

LONGEST_TEXT = 10_000
_WORTH_SHOWING = 0.03  # the least score of a rejected stretch that nobody asked about

Amounts = list[tuple[str, float]]


class Explanation(msgspec.Struct, omit_defaults=True):
    """Amounts are log-odds for the name; with the paper's model, each character's Sconf."""

    start: int
    end: int
    text: str
    taken: bool
    reason: str
    score: float
    type: str
    known: bool = False  # whether the model met it as a name in training
    characters: Amounts = []
    lexicon: Amounts = []  # the strings in or across it that have weights of their own
    context: Amounts = []
    size: float = 0
    types: dict[str, float] = {}  # probabilities
    learned: Amounts = []  # of all these amounts, what a workspace's own text added
    evidence: dict[str, float] = {}  # for it as one of that workspace's names


def explain(tagger: Tagger, text: str, string: str | None = None) -> list[Explanation]:
    """Each occurrence of `string`, or else every name and near miss."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"explain takes {LONGEST_TEXT:,} characters at most; give one passage")
    if repair := tagger.repair(text):
        explanations = explain(tagger, repair.text, string and clean_name(string))
        for found in explanations:
            found.start, found.end = repair.restore(found.start, found.end)
            found.text = text[found.start : found.end]
        return explanations
    model = tagger.tagger if isinstance(tagger, ListedTagger) else tagger
    spans, own = tagger.tag(text), model.tag(text)
    scores = {(span.start, span.end): span.score for span in own}
    if isinstance(model, LearnedTagger):
        for start, end, odds, _ in model.candidates_of(text):
            scores[start, end] = round(1 / (1 + math.exp(-max(odds, -50))), 3)
    if string is None:
        places = {place for place, score in scores.items() if score >= _WORTH_SHOWING}
        places |= {(span.start, span.end) for span in spans}
    elif not (places := set(_occurrences(fold(text), fold(string)))):
        raise InputError(f"the text does not hold {string!r}")
    explanations = []
    for start, end in sorted(places):
        taken = any((span.start, span.end) == (start, end) for span in spans)
        score, kind = scores.get((start, end), 0.0), model.type_of(text, start, end)
        found = Explanation(start, end, text[start:end], taken, "", score, kind)
        if isinstance(model, LearnedTagger):
            _add_attributions(found, model, text)
        elif isinstance(model, SconfTagger):
            values = (round(value, 2) for value in model.sconf(fold(found.text)))
            found.characters = list(zip(found.text, values, strict=True))
        found.reason = _reason(found, tagger, spans, own)
        explanations.append(found)
    return explanations


def _occurrences(text: str, string: str) -> Iterator[tuple[int, int]]:
    return ((i, i + len(string)) for i in range(len(text)) if string and text.startswith(string, i))


def _add_attributions(found: Explanation, model: LearnedTagger, text: str) -> None:
    start, end = found.start, found.end
    if not any(first <= start and end <= last for first, last in regions(model, text)):
        found.reason = "the gate stopped it: its characters are hardly ever joined in a name"
    try:
        size, *rows = attributions(model, text, start, end)
    except ValueError as error:
        found.reason = str(error)
        return
    characters = [0.0] * (end - start)
    lexicon: dict[str, float] = defaultdict(float)
    context = {"left": 0.0, "right": 0.0}
    for first, last, is_gram, amount in rows:
        if is_gram and 0 <= first < end and start < last <= len(text):
            lexicon[text[first:last]] += amount
        elif start <= first and last <= end:
            for i in range(first, last):
                characters[i - start] += amount / (last - first)
        else:
            context["left" if first < start else "right"] += amount
    *odds, penalty = model.senses_of(text, start, end)
    context["other sense"] = -penalty
    echoed = ((a, b) for a, b, _, echo in model.candidates_of(text) if echo)
    context["rest of the record"] = model.model.scale.echo * ((start, end) in echoed)
    weights = [math.exp(value - max(odds)) for value in odds]
    found.types = {t: round(w / sum(weights), 3) for t, w in zip(TYPES, weights, strict=True)}
    found.characters = [(c, round(v, 2)) for c, v in zip(found.text, characters, strict=True)]
    found.lexicon = [(gram, round(v, 2)) for gram, v in lexicon.items() if abs(v) >= 0.005]
    found.context = [(side, round(v, 2)) for side, v in context.items() if abs(v) >= 0.005]
    found.size, found.known = round(size[3], 2), model.knows([found.text])[0]


def _reason(found: Explanation, tagger: Tagger, spans: list[Span], own: list[Span]) -> str:
    listed = tagger.list_of(found.text) if isinstance(tagger, ListedTagger) else None
    if listed == "block" or (listed and found.taken):
        return f"it is on the {listed} list"
    if found.taken:
        return "no overlapping stretch scores higher, and it reaches the least score"
    rivals = [span for span in spans or own if span.start < found.end and found.start < span.end]
    if rivals:
        return f"it overlaps {rivals[0].text}, which wins"
    return found.reason or "it does not reach the least score"
