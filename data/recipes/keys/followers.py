"""Spellings for which nobody gives an original, but which belong with another spelling."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnames.lexicon.keys.entries import Source
from pnames.lexicon.phonetic import phonetic_odds
from pnames.text.dots import DOT
from pnames.text.latin import letters_table
from recipes.keys.claims import SOUNDS_POSSIBLE, sound
from recipes.keys.survey import Survey
from recipes.keys.votes import Votes
from recipes.keys.wikipedia import Rule

_SOUNDS_ALIKE = 2.0  # log-odds, for two forms of a rule to be renderings of one name


class Follower(NamedTuple):
    key: str
    source: Source
    regions: tuple[str, ...] = ()


def by_rule(rules: Sequence[Rule], votes: Votes, survey: Survey) -> dict[str, Follower]:
    """From the rules with no original. Their forms must sound alike, since many are titles."""
    pairs = [pair for rule in rules if not rule.latin for pair in _pairs(rule, votes, survey)]
    odds = phonetic_odds([(lead, text) for (lead, _), (text, _) in pairs])
    found: dict[str, Follower] = {}
    for ((lead, own), (text, regions)), alike in zip(pairs, odds, strict=True):
        if lead in votes.key:
            key = votes.key[lead]
            if alike > _SOUNDS_ALIKE and sound(text, votes.latin[key]) > SOUNDS_POSSIBLE:
                found.setdefault(text, Follower(key, Source.WIKIPEDIA, regions))
        elif alike > _SOUNDS_ALIKE and _is_sounded(lead) and text not in found:
            followed = found.setdefault(lead, Follower(lead, Source.WIKIPEDIA, own))
            if followed.key == lead:
                found[text] = Follower(lead, Source.WIKIPEDIA, regions)
    return found


Regional = tuple[str, tuple[str, ...]]


def _pairs(rule: Rule, votes: Votes, survey: Survey) -> Iterator[tuple[Regional, Regional]]:
    """The best known form of each part, with each form of it that has no key."""
    names = [text.split(DOT) for text in rule.forms]
    if len({len(name) for name in names}) != 1:
        return
    for column in zip(*names, strict=True):
        forms = [*zip(column, rule.forms.values(), strict=True)]
        lead = max(forms, key=lambda form: (form[0] in votes.key, survey.of(form[0]).documents))
        for form in forms:
            is_name = min(len(form[0]), len(lead[0])) > 1
            if is_name and form[0] != lead[0] and form[0] not in votes.key:
                yield lead, form


def _is_sounded(text: str) -> bool:
    return len(text) > 2 and all(len(letters_table().characters.get(c, ())) >= 3 for c in text)
