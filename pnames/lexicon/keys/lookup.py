"""All that is known of one name, which may be given in Chinese or in Latin letters."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import msgspec

from pnames.errors import InputError
from pnames.lexicon.keys.entries import GUEST, REGIONS, KeyEntry, Rendering, Witness, usual_via
from pnames.lexicon.keys.latin_parts import is_direction, is_particle, latin_key, latin_words
from pnames.lexicon.keys.linker import Keyed, Linker
from pnames.lexicon.keys.phrases import name_within
from pnames.lexicon.keys.slips import latin_slips, slips
from pnames.lexicon.normal import key_of, normal_parts
from pnames.text.dots import DOT, parts
from pnames.text.script import has_chinese, traditional

LONGEST = 200  # characters in a query
_MOST_WORDS = 6  # in the original of one entry
_TRADITIONAL = ("tw", "hk", "mo")
_SPACE_FOR_DOT = re.compile(r"(?<=[^\W\x00-\xff]{2})\s+(?=[^\W\x00-\xff]{2})")


class KnownForm(msgspec.Struct, omit_defaults=True):
    """A spelling, in its region's script. It has `keys` only if they are not the query's."""

    text: str
    region: str | None
    keys: tuple[str, ...] = ()


class Suggestion(msgspec.Struct, omit_defaults=True):
    """A known spelling that is one slip away."""

    text: str
    keys: tuple[str, ...]
    latin: str | None = None


class Lookup(msgspec.Struct, omit_defaults=True, kw_only=True):
    """One line of `pnames lookup --format jsonl`."""

    query: str
    keys: tuple[str, ...]  # one for each part of the name
    latin: str | None = None
    forms: list[KnownForm]  # each region's usual one first
    similar: list[Suggestion] = []  # for a name that is not known
    parts: list["Lookup"] = []  # of a full name; of a phrase, the name in it
    error: str | None = None  # why the command refused the query

    def to_dict(self) -> dict[str, Any]:
        """The fields, as the command writes them."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict)


def look_up(linker: Linker, query: str) -> Lookup:
    if len(query) > LONGEST:
        raise InputError(f"a name has {LONGEST} characters at most; `pnames tag --link` reads text")
    name = query.strip()
    if has_chinese()(name):
        name = _SPACE_FOR_DOT.sub(DOT, name.strip("\"'“”‘’「」『』《》"))
        if not _is_known(linker, name) and (within := name_within(name)):
            part = _in_chinese(linker, within, within)
            similar = [near for near in _similar(linker, name) if near.keys != part.keys]
            return Lookup(query=query, keys=part.keys, forms=[], similar=similar, parts=[part])
        return _in_chinese(linker, query, name)
    return _in_latin(linker, query, unicodedata.normalize("NFKC", name))


def _is_known(linker: Linker, name: str) -> bool:
    """Whether it can be taken for a name as it stands, without asking the tagger."""
    joined = key_of(name)
    if joined in linker.accepted or name in linker.exceptions or linker.spelled(joined):
        return True
    own = normal_parts(name) if len(parts(name)) > 1 else linker.parts_of(joined)
    return len(own) > 1 and all(linker.spelled(part) for part in (own[0], own[-1]))


def _in_chinese(linker: Linker, query: str, name: str) -> Lookup:
    keys, latin = linker.keys_of(name)
    answer = Lookup(query=query, keys=keys, latin=latin, forms=[])
    whole = linker.spelled(key_of(name))
    if len(keys) == 1:
        answer.forms = _forms(linker, linker.keyed(whole[0].key if whole else keys[0]), keys)
        if not (whole or answer.forms):
            answer.similar = _similar(linker, name)
        return answer
    is_listed = whole and (whole[1].via or DOT in whole[1].text)
    key = whole[0].key if whole and is_listed else "".join(keys).capitalize()
    answer.forms = _forms(linker, linker.keyed(key), keys)
    own = parts(name) if len(normal_parts(name)) > 1 else linker.parts_of(name)
    answer.parts = [_in_chinese(linker, part, part) for part in own if 1 < len(own) == len(keys)]
    return answer


def _in_latin(linker: Linker, query: str, name: str) -> Lookup:
    pieces = list(_pieces(linker, latin_words(name)))
    keys = tuple(key for _, (own, _) in pieces for key in own)
    if len(pieces) == 2 and len(keys) == 2 and is_direction(pieces[0][0]):
        keys = keys[1:]  # Chinese translates it, so it is never tagged
    originals = [latin for _, (_, latin) in pieces]
    latin = " ".join(filter(None, originals)) if pieces and all(originals) else None
    answer = Lookup(query=query, keys=keys, latin=latin, forms=[])
    if len(pieces) == 1:
        key = latin_key(pieces[0][0])
        answer.forms = _forms(linker, linker.keyed(key), keys)
        if not latin:
            answer.similar = [
                Suggestion(entry.latin, (entry.key,), entry.latin)
                for entry in latin_slips(linker, key)
            ]
        if len(keys) > 1:
            pieces = list(_pieces(linker, latin_words(name), whole=False))
    if len(pieces) > 1:
        answer.parts = [_in_latin(linker, words, words) for words, _ in pieces]
    return answer


def _pieces(linker: Linker, words: list[str], whole: bool = True) -> Iterator[tuple[str, Keyed]]:
    """The longest runs of words that are known, as "New York" is. Other words stand alone."""
    start = 0
    while start < len(words):
        last = min(start + _MOST_WORDS, len(words) - (not whole and not start))
        for end in range(last, start, -1):
            run = " ".join(words[start:end])
            if keyed := _known(linker, words[start:end], end == len(words)):
                break
        else:
            end = start + 1
            while end < len(words) and is_particle(words[end - 1]):
                end += 1
            run = " ".join(words[start:end])
            keyed = (latin_key(run),), f"{run.upper()}." if len(run) == 1 else None
        yield run, keyed
        start = end


def _known(linker: Linker, words: list[str], is_last: bool) -> Keyed | None:
    key = latin_key("".join(words))
    if len(key) < 2 or not (entries := [entry for entry in linker.keyed(key) if entry.latin]):
        return None
    latin = next((e.aliases[key] for e in entries if key in e.aliases), entries[0].latin)
    # "Mark Us" is not Markus, but "De Gaulle" is Degaulle.
    if len(words) > len(latin_words(latin)) and not is_particle(words[0]):
        return None
    if is_particle(words[-1]) and not is_last:
        return None
    if via := usual_via(entries):
        return linker.keys_of(via, False)[0], latin
    own = [r.text for entry in entries for r in entry.renderings if not r.flags & GUEST]
    own = own or [r.text for entry in entries for r in entry.renderings if DOT in r.text]
    if not own or DOT not in own[0]:
        return (entries[0].key,), latin
    # A full name has the keys of a Chinese form, at best of one whose parts have its words' keys.
    by_word = tuple(linker.key_for(word) for word in words)
    options = [linker.keys_of(text)[0] for text in own]
    return by_word if by_word in options else options[0], latin


def _forms(linker: Linker, entries: list[KeyEntry], keys: tuple[str, ...]) -> list[KnownForm]:
    """A glossary's or workspace's own, then each region's, then those of no known region."""
    ranked: dict[tuple[str, str | None], tuple[int, int, KnownForm]] = {}
    for entry in entries:
        for rendering in entry.renderings:
            own = linker.keys_of(rendering.written[0] if rendering.written else rendering.text)[0]
            is_own = not (rendering.flags & GUEST or rendering.via)
            is_moved = own != keys and is_own and len(keys) == 1
            first = -1 if rendering.source is Witness.GLOSSARY else len(REGIONS)
            for region, rank in [] if is_moved else rendering.regions.items() or [(None, 0)]:
                form = KnownForm(written(rendering, region), region, () if own == keys else own)
                place = REGIONS.index(region) if region else first
                ranked.setdefault((rendering.joined, region), (place, rank, form))
    regional = {joined for joined, region in ranked if region}
    kept = (
        item
        for (joined, region), item in ranked.items()
        if region or joined not in regional or item[0] < 0
    )
    return [form for *_, form in sorted(kept, key=lambda item: item[:2])]


def written(rendering: Rendering, region: str | None) -> str:
    """In the region's script; with no region, simplified or as the user's files have it."""
    if rendering.written:
        return rendering.written[-(region in _TRADITIONAL)]
    return traditional(rendering.text) if region in _TRADITIONAL else rendering.text


def _similar(linker: Linker, name: str) -> list[Suggestion]:
    return [_suggestion(linker, rendering) for rendering in slips(linker, key_of(name))]


def _suggestion(linker: Linker, rendering: Rendering) -> Suggestion:
    region = min(rendering.regions, key=REGIONS.index, default=None)
    return Suggestion(written(rendering, region), *linker.keys_of(rendering.text))
