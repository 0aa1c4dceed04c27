"""The claims of Chinese Wikipedia's conversion rules, which also cover titles and terms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pnames.lexicon.keys.entries import REGIONS, Witness, dotted
from pnames.lexicon.keys.latin_parts import (
    SOUNDS_POSSIBLE,
    SOUNDS_REMOTELY,
    SOUNDS_RIGHT,
    cut,
    shortened,
    sound,
)
from pnames.sources.lines import read_jsonl
from pnames.text.dots import DOT
from recipes.keys.claims import Claim, core_of
from recipes.keys.lists import ORIGINAL, SPELLING, without_generic
from recipes.keys.survey import CorpusSurvey

# The regions for which a script's form serves, where they have none of their own.
_SCRIPTS = {"zh-hans": ("cn",), "zh-hant": ("tw", "hk")}
_NAMED = 20  # documents in which the tagger finds a form, for the rule to be of a name
_OF_NAMES = 0.4  # of a group's rules must be of names, for its other forms to be trusted
_WEIGHT = 2.0


class _Row(msgspec.Struct):
    group: str
    latin: str | None
    forms: dict[str, str]


class Rule(msgspec.Struct):
    number: int
    group: str
    latin: str  # empty if it has none
    forms: dict[str, tuple[str, ...]]  # each normal form's regions
    written: list[str]


def read_rules(lists: Path) -> list[Rule]:
    rules = []
    for number, row in read_jsonl(lists / "regional-forms-wikipedia.jsonl.gz", _Row):
        forms: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for code, name in row.forms.items():
            served = (r for r in _SCRIPTS.get(code, ()) if f"zh-{r}" not in row.forms)
            if SPELLING.fullmatch(text := dotted(name)) and not text.isascii():
                forms[text] += (code[3:],) if code[3:] in REGIONS else tuple(served)
        latin = _original(row.latin or "")
        rules.append(Rule(number, row.group, latin, dict(forms), [*row.forms.values()]))
    return rules


def _original(latin: str) -> str:
    """Out of "[[乔治·布什|Bush]]", "Beckham; Backham" or "Taylor, Elizabeth"."""
    latin = re.sub(r"\[\[(?:[^|\]]*\|)?|\]\]|\(.*?\)|（.*?）|,? (?:Jr|Sr)\b\.?", "", latin)
    last, _, first = re.split("[;/；、]", latin)[0].partition(",")
    latin = f"{first.strip()} {last.strip()}".strip()
    return latin if ORIGINAL.fullmatch(latin) and not latin.isupper() else ""


def rule_claims(rules: Sequence[Rule], survey: CorpusSurvey) -> Iterator[Claim]:
    groups = defaultdict(list)
    for rule in rules:
        if rule.latin and rule.forms:
            groups[rule.group].append(rule)
    for group in groups.values():
        whole = {rule.number: rule.latin for rule in group}
        shorter = (replace(rule, latin=shortened(rule.forms, rule.latin)) for rule in group)
        named = [rule for rule in shorter if _is_of_a_name(rule, survey)]
        # The film Lucy is 露西 in Taiwan and 超体 on the mainland, which is no form of the name.
        is_of_names = len(named) >= _OF_NAMES * len(group)
        for rule in named if is_of_names else (r for r in group if _is_of_a_name(r, survey)):
            is_dotted = any(DOT in text for text in rule.forms)
            for text, regions in rule.forms.items():
                latin = whole[rule.number]
                if " " in latin and not is_dotted and (core := core_of(text, latin, survey)):
                    claim = Claim(text, latin, Witness.WIKIPEDIA, _WEIGHT, regions, core=core)
                    yield claim._replace(rule=rule.number)
                text, latin = without_generic(text, rule.latin), rule.latin
                if is_dotted and DOT not in text:  # a surname, or a full name without its dot
                    latin = shortened([text], latin, SOUNDS_POSSIBLE)
                    text = DOT.join(cut(text, latin))
                least = SOUNDS_REMOTELY if is_dotted else -99 if is_of_names else SOUNDS_POSSIBLE
                if len(text) > 1 and sound(text, latin) > least:
                    yield Claim(text, latin, Witness.WIKIPEDIA, _WEIGHT, regions, rule=rule.number)


def _is_of_a_name(rule: Rule, survey: CorpusSurvey) -> bool:
    for text in rule.forms:
        text = without_generic(text, rule.latin)
        documents, own = survey.of(text).documents, sound(text, rule.latin)
        if own > SOUNDS_RIGHT or (own > SOUNDS_POSSIBLE and (documents or DOT in text)):
            return True
        if documents >= _NAMED and own > SOUNDS_REMOTELY:
            return True
    return False
