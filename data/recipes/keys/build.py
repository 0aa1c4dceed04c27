"""The steps from the lists and the corpus to the bytes of a table."""

from collections.abc import Sequence
from pathlib import Path

from pnames.lexicon.keys.table import encode_table
from recipes.keys.claims import reconciled, with_parts
from recipes.keys.entries import EntryBuilder
from recipes.keys.followers import by_dots, by_rule, by_sound
from recipes.keys.glosses import gloss_claims
from recipes.keys.lists import abbreviations, list_claims
from recipes.keys.survey import CorpusSurvey
from recipes.keys.vias import set_vias
from recipes.keys.votes import Votes
from recipes.keys.wikipedia import Rule, rule_claims


def build(lists: Path, rules: Sequence[Rule], survey: CorpusSurvey) -> bytes:
    wholes = [*list_claims(lists, survey), *rule_claims(rules, survey)]
    wholes += [*gloss_claims(survey, (own for claim in wholes for own in with_parts(claim)))]
    claims = [own for claim in reconciled(wholes, survey) for own in with_parts(claim)]
    votes = Votes(claims, survey)
    followers = by_rule(rules, votes, survey)
    followers |= by_sound(votes, survey, followers)
    followers = by_dots(votes, survey) | followers
    written = (name for rule in rules for name in rule.written)
    entries = list(EntryBuilder(votes, survey, followers, written))
    set_vias(entries, votes, survey, abbreviations())
    return encode_table(entries)
