"""Spellings for which nobody gives an original, but which belong with another spelling."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.keys.entries import Witness
from pnames.lexicon.keys.latin_parts import SOUNDS_POSSIBLE, SOUNDS_RIGHT, sound
from pnames.lexicon.links import find_links
from pnames.lexicon.phonetic import phonetic_odds
from pnames.lexicon.spellings import Spellings
from pnames.text.dots import DOT
from pnames.text.latin import letters_table
from recipes.keys.claims import has_lost_dot
from recipes.keys.survey import CorpusSurvey
from recipes.keys.votes import Votes
from recipes.keys.wikipedia import Rule

_SOUNDS_ALIKE = 2.0  # log-odds, for two forms of a rule to be renderings of one name
# Scores of links: one that counts against another, and the least for a long and a short spelling.
_RIVAL, _SURE, _SURER = 0.5, 0.8, 0.9
_SOUNDS_WORSE = 0.75  # log-odds for each character that a follower may lose against the original
_COMMON = 5  # documents


class Follower(NamedTuple):
    key: str
    source: Witness
    regions: tuple[str, ...] = ()


def by_rule(rules: Sequence[Rule], votes: Votes, survey: CorpusSurvey) -> dict[str, Follower]:
    """From the rules with no original. Their forms must sound alike, since many are titles."""
    pairs = [pair for rule in rules if not rule.latin for pair in _pairs(rule, votes, survey)]
    odds = phonetic_odds([(lead, text) for (lead, _), (text, _) in pairs])
    found: dict[str, Follower] = {}
    for ((lead, own), (text, regions)), alike in zip(pairs, odds, strict=True):
        if lead in votes.key:
            key = votes.key[lead]
            if alike > _SOUNDS_ALIKE and sound(text, votes.latin[key]) > SOUNDS_POSSIBLE:
                found.setdefault(text, Follower(key, Witness.WIKIPEDIA, regions))
        elif alike > _SOUNDS_ALIKE and _is_sounded(lead) and text not in found:
            followed = found.setdefault(lead, Follower(lead, Witness.WIKIPEDIA, own))
            if followed.key == lead:
                found[text] = Follower(lead, Witness.WIKIPEDIA, regions)
    return found


def by_sound(
    votes: Votes, survey: CorpusSurvey, ruled: Mapping[str, Follower]
) -> dict[str, Follower]:
    """From the links that `variants` finds among the corpus's names.

    A spelling follows one link, to a spelling that follows none, so look-alikes never chain. One
    that has an original stays with it, however it sounds.
    """
    forms = (
        Form(text, usage.documents, usage.types.most_common(1)[0][0])
        for text, usage in survey.usage.items()
        if len(text) > 2 and DOT not in text
    )
    near = defaultdict(list)
    for link in sorted(find_links(Spellings(forms, Glossary()), _RIVAL), reverse=True):
        near[link.rarer].append((link.score, link.commoner))
        if link.rarer in votes.key:
            near[link.commoner].append((link.score, link.rarer))
    found: dict[str, Follower] = {}
    for text in sorted(
        near.keys() - {*votes.key, *ruled}, key=lambda t: (-survey.of(t).documents, t)
    ):
        (score, lead), *_ = near[text]
        key = votes.key.get(lead, lead)
        if lead in ruled or found.get(lead, Follower(key, Witness.SOUND)).key != key:
            continue
        if any(votes.key.get(other, key) != key for _, other in near[text]):
            continue
        is_common = survey.of(lead).documents >= _COMMON
        if lead in votes.key:
            latin = votes.latin[votes.original(lead, key)]
            least = max(SOUNDS_RIGHT, sound(lead, latin) - _SOUNDS_WORSE)
            is_linked = score >= _SURE if len(text) > 3 else score >= _SURER and is_common
            is_linked &= votes.is_sure(lead) and sound(text, latin) > least
        else:
            is_linked = score >= _SURER and is_common and len(text) > 3
        if is_linked:
            found[text] = Follower(key, Witness.SOUND)
            if lead not in votes.key:
                found[lead] = found[text]
    return found


def by_dots(votes: Votes, survey: CorpusSurvey) -> dict[str, Follower]:
    """Full names that have no original, so that they are known without their dots too."""
    return {
        text: Follower(text.replace(DOT, ""), Witness.SOUND)
        for text in survey.usage
        if text not in votes.key and has_lost_dot(text, survey)
    }


Regional = tuple[str, tuple[str, ...]]


def _pairs(rule: Rule, votes: Votes, survey: CorpusSurvey) -> Iterator[tuple[Regional, Regional]]:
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
