"""score: weigh each candidate's evidence from the whole corpus, and accept the sure ones."""

import math
from collections.abc import Mapping

from pnames.bootstrap.learned.candidates import CANDIDATES, Candidate
from pnames.bootstrap.learned.penalties import Doubts
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import NAMES
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.text.script import fold

_SLACK = 0.8


def score(step: Step[LearnedSettings]) -> None:
    if not (step.row.candidates or step.row.changed or step.workspace.history[-2].studied):
        return
    candidates = step.read_items(CANDIDATES, Candidate)
    likely = [candidate for candidate in candidates if candidate.forms]
    step.drop("candidate with no likely mention", len(candidates) - len(likely))
    doubts = Doubts(likely, step.reference) if step.settings.start == "scratch" else None
    given = set(step.seed_names)
    names, settled = [], _settled(step)
    for candidate in likely:
        evidence = weigh(candidate) | {"seed": 4.0 * (candidate.text in given)}
        if doubts:
            evidence = doubts.weigh(candidate, evidence)
        evidence = {kind: round(odds, 2) for kind, odds in evidence.items() if round(odds, 2)}
        chance = logistic(sum(evidence.values()))
        least = step.settings.min_score * (_SLACK if candidate.text in settled else 1)
        if chance < least:
            step.drop("candidate below min_score")
        else:
            names.append(_name(candidate, chance, evidence))
    step.write_names(names)


def _settled(step: Step[LearnedSettings]) -> set[str]:
    """The names that may stay with a little less, or each retraining would swap borderline ones.

    Those of the first tagger, which has read no text, are not among them.
    """
    if "settings" in step.row.changed or not any(r.studied for r in step.workspace.history[:-2]):
        return set()
    return {fold(name.name) for name in step.read_items(NAMES, Name)}


def weigh(candidate: Candidate) -> dict[str, float]:
    """Log-odds that the string is a whole P-Name, from each kind of evidence that there is."""
    mean = min(candidate.total / candidate.proposed, 0.999)
    free = max(candidate.occurrences - candidate.inside, candidate.proposed)
    return {
        "tagger": math.log(mean / (1 - mean)),
        # A fragment keeps meeting the same neighbour, while a whole name meets many.
        "variety": 0.6 * math.log(min(len(candidate.left), len(candidate.right))),
        # A few mentions of a common string are likelier to be the tagger's slips.
        "untagged": min(0, 0.5 + math.log(candidate.proposed / free)),
        "listed": 0.7 * bool(candidate.listed),
    }


def logistic(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def _name(candidate: Candidate, chance: float, evidence: dict[str, float]) -> Name:
    count = sum(candidate.forms.values())
    return Name(
        name=_commonest(candidate.forms),
        type=_commonest(candidate.types),
        score=round(chance, 4),
        count=count,
        forms=candidate.forms,
        share=round(count / max(candidate.occurrences - candidate.inside, count), 3),
        latin=_commonest(candidate.glosses) if candidate.glosses else None,
        evidence=evidence,
        examples=[candidate.example],
    )


def _commonest(counts: Mapping[str, int]) -> str:
    """Of equals, a simplified spelling wins, and then the first met."""
    return max(counts, key=lambda key: (counts[key], fold(key) == key))
