"""Gives names their keys."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from pnames.lexicon.keys.entries import (
    GIVEN_NAME,
    SURNAME,
    UNSURE,
    Entry,
    Found,
    Layer,
)
from pnames.lexicon.keys.table import Table
from pnames.lexicon.normal import normal_characters, normal_parts
from pnames.tagger.spans import Span
from pnames.text.dots import DOT

if TYPE_CHECKING:
    from pnames.lexicon.glossary import Glossary
    from pnames.lexicon.keys.lookup import Lookup

Keyed = tuple[tuple[str, ...], str | None]  # a name's keys, and its original

_REMEMBERED = 1 << 18  # spellings
_UNDOTTED = range(4, 13)  # the characters in a full name that has lost its dot


class LinkedSpan(Span, frozen=True, gc=False, omit_defaults=True):
    """A span with a key for each part of its name, and with its original where that is known."""

    keys: tuple[str, ...]
    latin: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The fields, as `pnames tag --link` writes them."""
        return {**msgspec.to_builtins(self), "keys": list(self.keys)}


class Linker:
    """Links spans and looks up names. It can be shared between threads, and sent to a process.

    A workspace's glosses add to the bundled table, and a glossary overrules both.
    """

    def __init__(
        self,
        workspace: str | PathLike[str] | None = None,
        *,
        glossary: "str | PathLike[str] | Glossary | None" = None,
        table: Table | None = None,
    ) -> None:
        self.layers: list[Layer] = [table or Table()]  # the first that knows a spelling decides
        # Where a glossary's word on a spelling goes against its normal form or its parts.
        self.exceptions: dict[str, Keyed] = {}
        self._remembered: dict[str, Keyed] = {}
        if workspace is not None:
            from pnames.lexicon.keys.additions import add_workspace

            add_workspace(self, Path(workspace))
        if glossary:
            from pnames.lexicon.keys.additions import add_glossary

            add_glossary(self, glossary)

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_remembered": {}}

    def link(self, spans: Iterable[Span]) -> list[LinkedSpan]:
        """The spans of a tagger, with their keys."""
        known = self._remembered.get
        return [
            LinkedSpan(s.start, s.end, s.text, s.type, s.score, *(known(s.text) or self._new(s)))
            for s in spans
        ]

    def link_in_place(self, records: list[list[Span]]) -> None:
        for spans in filter(None, records):
            spans[:] = self.link(spans)

    def lookup(self, name: str) -> "Lookup":
        """The keys and spellings of a name in Chinese or in Latin letters."""
        from pnames.lexicon.keys.lookup import look_up

        return look_up(self, name)

    def _new(self, span: Span) -> Keyed:
        if len(self._remembered) > _REMEMBERED:
            self._remembered.clear()
        keyed = self._remembered[span.text] = self.keys_of(span.text)
        return keyed

    def keys_of(self, name: str) -> Keyed:
        """For a name in Chinese."""
        parts = [name.translate(normal_characters())] if name.isalpha() else normal_parts(name)
        if self.exceptions and (
            keyed := self.exceptions.get(name) or self.exceptions.get(DOT.join(parts))
        ):
            return keyed
        whole = self.spelled("".join(parts))
        is_full_name = whole is not None and DOT in whole[1].text
        if len(parts) == 1:
            if whole is None:
                parts = self._given_name_and_surname(parts[0])
            elif is_full_name:
                parts = whole[1].text.split(DOT)
            else:
                return (whole[0].key,), original_of(whole)
        keys, originals = [], []
        for part in parts:
            if part.isascii():
                keys.append(part.capitalize())
                originals.append(f"{part}." if len(part) == 1 else None)
            else:
                found = self.spelled(part)
                keys.append(found[0].key if found else part)
                originals.append(found and original_of(found))
        if whole and is_full_name and (latin := original_of(whole)):
            return tuple(keys), latin
        return tuple(keys), " ".join(filter(None, originals)) if parts and all(originals) else None

    def parts_of(self, name: str) -> list[str]:
        """Of a name that is written without dots, as it is written."""
        whole = self.spelled(normal := name.translate(normal_characters()))
        own = whole[1].text.split(DOT) if whole else self._given_name_and_surname(normal)
        ends = list(accumulate(map(len, own), initial=0))
        return [name[start:end] for start, end in pairwise(ends)]

    def _given_name_and_surname(self, name: str) -> list[str]:
        """Taiwan and Hong Kong often leave out the dot: 湯姆漢克斯."""
        for at in range(2, min(5, len(name) - 1)) if len(name) in _UNDOTTED else ():
            if (first := self.spelled(name[:at])) and first[1].flags & GIVEN_NAME:
                last = self.spelled(name[at:])
                if last and last[1].flags & SURNAME:
                    return [name[:at], name[at:]]
        return [name]

    def spelled(self, joined: str) -> Found | None:
        for layer in self.layers:
            if found := layer.spelled(joined):
                return found
        return None

    def key_for(self, latin: str) -> str:
        from pnames.lexicon.keys.latin_parts import latin_key

        known = self.keyed(key := latin_key(latin))
        return known[0].key if known else key

    def keyed(self, key: str) -> list[Entry]:
        """What each layer has under a key, or under the key of which it is an alias."""
        known = next(filter(None, (layer.keyed(key) for layer in self.layers)), None)
        return [e for layer in self.layers if (e := layer.keyed(known.key))] if known else []


def original_of(found: Found) -> str | None:
    entry, rendering = found
    return None if rendering.flags & UNSURE else rendering.latin or entry.latin or None
