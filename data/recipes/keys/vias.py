"""Lets spellings have the keys of another, where a search would otherwise miss the name."""

from collections.abc import Iterable, Iterator

from pnames.lexicon.keys.entries import ESTABLISHED, GUEST, KeyEntry, Rendering, Witness
from pnames.lexicon.keys.latin_parts import latin_key
from pnames.text.dots import DOT
from recipes.keys.claims import core_of
from recipes.keys.survey import CorpusSurvey
from recipes.keys.votes import Votes

_WELL_KNOWN = 20  # documents
_RUNNER_UP = 1 / 3  # of a spelling's votes, which only two originals can have more than


def set_vias(
    entries: list[KeyEntry],
    votes: Votes,
    survey: CorpusSurvey,
    abbreviations: Iterable[tuple[str, str]],
) -> None:
    for entry in entries:
        for rendering in _own(entry) if entry.latin else ():
            # Cantonese spellings sound far off, and the tagger often cuts them short.
            if " " in entry.latin or not rendering.regions:
                rendering.via = core_of(rendering.text, entry.latin, survey)
        if lead := _phrase(entry, survey) or _shared(entry, votes, survey):
            lead.via = lead.via or lead.text
            entry.renderings.sort(key=lambda rendering: rendering is not lead)
            followers = _own(entry) if lead.flags & GUEST else []
        elif lead := _of_a_full_name(entry, survey):
            followers = [r for r in _own(entry) if (DOT in r.text) != (DOT in lead.text)]
        else:
            continue
        for rendering in followers:
            rendering.via = lead.text
    others = (pair for entry in entries for pair in _other_given_names(entry, votes))
    for rendering, via in [*others, *_clipped(entries, votes, survey, abbreviations)]:
        rendering.via = via
    vias = {r.joined: r.via for entry in entries for r in entry.renderings if not r.flags & GUEST}
    for entry in entries:  # the linker follows one step
        for rendering in entry.renderings:
            rendering.via = vias.get(rendering.via.replace(DOT, "")) or rendering.via


def _own(entry: KeyEntry) -> list[Rendering]:
    return [r for r in entry.renderings if not (r.flags & GUEST or r.via)]


def _phrase(entry: KeyEntry, survey: CorpusSurvey) -> Rendering | None:
    """Northern Ireland is mostly 北爱尔兰, though only 北爱 is ever counted."""
    most = max((survey.of(r.text).documents for r in _own(entry)), default=0)
    if " " not in entry.latin or most >= _WELL_KNOWN:
        return None
    return next((r for r in entry.renderings if r.via and r.source is Witness.DICTIONARY), None)


def _shared(entry: KeyEntry, votes: Votes, survey: CorpusSurvey) -> Rendering | None:
    """The original's usual spelling, if that has another's key: Oakland's is Auckland's 奥克兰."""
    in_use = sum(survey.of(r.text).documents for r in _own(entry))
    for rendering in entry.renderings:
        documents, own = survey.of(rendering.text).documents, votes.votes.get(rendering.text, {})
        is_known = documents >= _WELL_KNOWN and len(rendering.text) > 1
        if rendering.flags & GUEST and is_known and entry.key in own:
            share = own[entry.key] / sum(own.values())
            claims = votes.claims[rendering.text][entry.key]
            is_defined = any(c.source is Witness.DICTIONARY and not c.is_part for c in claims)
            is_usual = share * documents > 3 * in_use and in_use < _WELL_KNOWN
            if is_usual and (is_defined or share > _RUNNER_UP):
                return rendering
    return None


def _of_a_full_name(entry: KeyEntry, survey: CorpusSurvey) -> Rendering | None:
    """Of spellings with and without a dot, the one that says how many parts the name has."""
    single = next((r for r in _own(entry) if DOT not in r.text), None)
    full = next((r for r in _own(entry) if DOT in r.text), None)
    if not (single and full):
        return None
    usage = survey.of(single.text)
    is_one_word = " " not in entry.latin or full.text.find(DOT) == 1
    is_place = usage.types["LOC"] > usage.documents / 2
    is_single = (is_one_word or is_place) and usage.documents >= survey.of(full.text).documents
    return single if is_single else full


def _other_given_names(entry: KeyEntry, votes: Votes) -> Iterator[tuple[Rendering, str]]:
    """约翰·霍普金斯 is 约翰斯·霍普金斯, whose parts have the keys of the original's words."""
    words = [votes.head.get(latin_key(word)) for word in entry.latin.split()]
    full = [(r, [*map(votes.key.get, r.text.split(DOT))]) for r in _own(entry) if DOT in r.text]
    if all(words) and (exact := next((r.text for r, keys in full if keys == words), None)):
        for rendering, keys in full:
            if keys != words and len(keys) == len(words) and keys[-1] == words[-1]:
                yield rendering, exact


def _clipped(
    entries: list[KeyEntry],
    votes: Votes,
    survey: CorpusSurvey,
    abbreviations: Iterable[tuple[str, str]],
) -> Iterator[tuple[Rendering, str]]:
    """沙特 is short for 沙特阿拉伯, and so 沙乌地 must be for 沙乌地阿拉伯."""
    by_key = {entry.key: entry for entry in entries}
    for short, long in abbreviations:
        own = by_key.get(votes.key.get(short, ""))
        other = by_key.get(votes.key.get(long) or latin_key(long))
        if own and other and own is not other and survey.of(short).documents >= _WELL_KNOWN:
            longer = [r.text for r in _own(other) if r.flags & ESTABLISHED]
            for rendering in _own(own):
                if len(rendering.text) > 1 and any(t.startswith(rendering.text) for t in longer):
                    yield rendering, longer[0]
