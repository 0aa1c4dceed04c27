"""score: settle each candidate's boundaries and type by its context, and accept the best."""

from collections import Counter
from collections.abc import Collection

import msgspec

from pnames.bootstrap.lists import ALLOWED
from pnames.bootstrap.paper.candidates import ACCEPTED, CANDIDATES, Candidate, gather
from pnames.bootstrap.paper.cues import vectors
from pnames.bootstrap.paper.model import name_set, substring_counts
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS, NAMES
from pnames.bootstrap.workspace.names import Name, add_forms
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import KINDS, Vectors, best_type, confidence_vector
from pnames.text.script import fold


def score(step: Step[PaperSettings]) -> None:
    settings = step.settings
    cues = vectors(step.read_items(CUE_WORDS, CueWord))
    earlier = step.read_items(NAMES, Name)
    names = {fold(name.name): name for name in earlier if ALLOWED not in name.evidence}
    candidates = _settled_candidates(step, cues)
    known = set(name_set(step, earlier))
    # Until there are names, the candidates stand in for them.
    counts = substring_counts(known if names else known | {c.text for c in candidates}, 3)
    confidences = [confidence_vector(cues, c.left, c.right) for c in candidates]
    first = normalised([s1(c.text, counts, settings.length_weight) for c in candidates])
    second = normalised(list(map(max, confidences)))
    accepted = []
    for candidate, vector, one, two in zip(candidates, confidences, first, second, strict=True):
        s = one + settings.context_weight * two
        if s <= settings.accept_threshold and candidate.text not in known:
            step.drop("score too low")
            continue
        if max(vector) >= settings.type_threshold:
            candidate.type = best_type(vector)
        accepted.append(candidate)
        name = names.setdefault(candidate.text, Name("", "", 0.0, 0, examples=[candidate.example]))
        add_forms(name, candidate.forms)
        if s > name.evidence.get("s", -1):
            evidence = {"s": s, "s1": one, "s2": two, **dict(zip(KINDS, vector, strict=True))}
            name.evidence = {key: round(value, 4) for key, value in evidence.items()}
            name.type, name.score = best_type(vector), round(s / (1 + settings.context_weight), 4)
    step.write_items(f"{step.folder}/{ACCEPTED}", accepted)
    step.write_names(names.values())


def s1(text: str, counts: Counter[str], length_weight: float) -> float:
    """The first part of formula 3: the counts in the name set of substrings of up to three."""
    return sum(
        length_weight ** (size - 1) * counts[text[i : i + size]]
        for size in (1, 2, 3)
        for i in range(len(text) - size + 1)
    )


def normalised(values: list[float]) -> list[float]:
    """Each value over the largest, where 0/0 is 0."""
    largest = max(values, default=0) or 1
    return [value / largest for value in values]


def settle(candidate: Candidate, cues: Vectors, characters: Collection[str]) -> Candidate:
    """Turn one-character cue words at the edges, as 说 in 韦德里纳说, into context."""
    text = candidate.text
    start, end = 0, len(text)
    while start < end and text[start] in cues["left"] and text[start] not in characters:
        start += 1
    while start < end and text[end - 1] in cues["right"] and text[end - 1] not in characters:
        end -= 1
    forms: Counter[str] = Counter()
    for form, count in candidate.forms.items():
        forms[form[start:end]] += count
    place = candidate.example.start
    return Candidate(
        text[start:end],
        dict(forms),
        {text[start - 1]: candidate.count} if start else candidate.left,
        {text[end]: candidate.count} if end < len(text) else candidate.right,
        msgspec.structs.replace(candidate.example, start=place + start, end=place + end),
    )


def _settled_candidates(step: Step[PaperSettings], cues: Vectors) -> list[Candidate]:
    characters = {item.character for item in step.read_items(CHARACTERS, Character)}
    table: dict[str, Candidate] = {}
    for found in step.read_items(f"{step.folder}/{CANDIDATES}", Candidate):
        candidate = settle(found, cues, characters)
        if len(candidate.text) < 2:
            step.drop("one character without its cue words")
        elif candidate.text in step.block:
            step.drop("blocked")
        else:
            step.drop("another candidate without its cue words", candidate.text in table)
            gather(table, candidate)
    return list(table.values())
