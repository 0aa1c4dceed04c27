"""What a model learned and how it scored, as data and as lines for people."""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import nsmallest
from typing import Any

from pnames.sense.bayes import Bayes
from pnames.sense.evaluation import SenseReport
from pnames.sense.features import is_marked
from pnames.sense.information import entropy
from pnames.sense.model import SenseModel


def describe(model: SenseModel, top: int) -> dict[str, Any]:
    """What the model holds, with `top` features of each kind a sense, or `top` values a group."""
    rule = model.rule
    common = {
        "windows": model.windows,
        "examples": rule.examples,
        "entropy": entropy(rule.examples),
    }
    if isinstance(rule, Bayes):
        return {"method": "bayes", **common, "senses": _telling(rule, top)}
    return {
        "method": "flipflop",
        **common,
        "indicator": rule.indicator,
        "information": rule.information,
        "held_out": rule.held_out,
        "groups": [
            {"senses": group.senses, "size": len(group.values), "values": group.values[:top]}
            for group in rule.groups
        ],
    }


def _telling(rule: Bayes[str], top: int) -> dict[str, dict[str, list[dict[str, Any]]]]:
    """Each sense's features, with the number of its examples and of other senses' that have them.

    Ranking by odds alone would list accidents, and by count alone "the". Pearson's chi-squared
    asks for both.
    """
    totals = rule.totals()
    everyone = sum(rule.examples.values())
    telling = {}
    for sense, size in rule.examples.items():
        ranked: dict[str, list[tuple[float, str, int, int]]] = {"words": [], "neighbours": []}
        for feature, count in rule.counts[sense].items():
            total = totals[feature]
            if total < everyone and (excess := count * everyone - total * size) > 0:
                strength = excess**2 / (total * (everyone - total))
                kind = "neighbours" if is_marked(feature) else "words"
                ranked[kind].append((-strength, feature, count, total - count))
        telling[sense] = {
            kind: [
                {"feature": feature, "count": count, "elsewhere": elsewhere}
                for _, feature, count, elsewhere in nsmallest(top, rows)
            ]
            for kind, rows in ranked.items()
        }
    return telling


def description_lines(description: Mapping[str, Any]) -> Iterator[str]:
    examples = description["examples"]
    yield f"method     {description['method']}"
    yield f"window     {_counts(description['windows'])}"
    yield f"examples   {sum(examples.values())}: {_counts(examples)}"
    yield f"entropy    {description['entropy']:.3f} bits"
    if description["method"] == "bayes":
        for sense, kinds in description["senses"].items():
            yield from ("", sense, "     here elsewhere")
            for row in kinds["words"] + kinds["neighbours"]:
                yield f"{row['count']:9} {row['elsewhere']:9}  {row['feature']}"
    elif description["indicator"] is None:
        yield f"indicator  none tells the senses apart, so every answer is {next(iter(examples))}"
    else:
        yield f"indicator  {description['indicator']}"
        yield (
            f"mutual information {description['information']:.3f} bits "
            f"({description['held_out']:.3f} on held-out examples)"
        )
        for group in description["groups"]:
            more = group["size"] - len(group["values"])
            yield from ("", f"{next(iter(group['senses']))}  ({_counts(group['senses'])})")
            yield "  " + " | ".join(group["values"]) + (f"  and {more} more" if more else "")


def score_lines(scores: SenseReport) -> Iterator[str]:
    yield f"accuracy  {scores['accuracy']:.1%} of {scores['examples']} examples"
    yield f"baseline  {scores['baseline']:.1%} (always the commonest sense)"
    yield from ("", "examples  precision  recall      F1  sense")
    for sense, row in scores["senses"].items():
        wrong = Counter({other: n for other, n in row["decided"].items() if other != sense})
        mistakes = f"  (taken for {_counts(dict(wrong.most_common(3)))})" if wrong else ""
        yield (
            f"{row['examples']:8} {row['precision']:10.1%} {row['recall']:7.1%} {row['f1']:7.1%}"
            f"  {sense}{mistakes}"
        )


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{sense} {count}" for sense, count in counts.items())
