"""Gives names their keys."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from pnames.lexicon.keys.entries import (
    ESTABLISHED,
    GIVEN_NAME,
    SURNAME,
    UNSURE,
    Found,
    KeyEntry,
    Layer,
)
from pnames.lexicon.keys.table import KeyTable
from pnames.lexicon.normal import normal_characters, normal_parts
from pnames.tagger.kernel.tagger import checked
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
        table: KeyTable | None = None,
    ) -> None:
        self.layers: list[Layer] = [table or KeyTable()]  # the first that knows a spelling decides
        # Where a glossary's word on a spelling goes against its normal form or its parts.
        self.exceptions: dict[str, Keyed] = {}
        self.accepted: set[str] = set()  # the normal characters of the workspace's names
        self._remember(0)  # while the layers change
        if workspace is not None:
            from pnames.lexicon.keys.additions import add_workspace

            add_workspace(self, Path(workspace))
        if glossary:
            from pnames.lexicon.keys.additions import add_glossary

            add_glossary(self, glossary)
        self._remember(_REMEMBERED)

    def _remember(self, most: int) -> None:
        self.remembered_keys_of = lru_cache(most)(self.keys_of)
        self._part = lru_cache(most)(self._key_of_part)
        self._flags = lru_cache(most)(self._flags_of)

    def __getstate__(self) -> dict[str, object]:
        return {"layers": self.layers, "exceptions": self.exceptions, "accepted": self.accepted}

    def __setstate__(self, state: dict[str, object]) -> None:
        self.__dict__.update(state)
        self._remember(_REMEMBERED)

    def link(self, spans: Iterable[Span]) -> list[LinkedSpan]:
        """The spans of a tagger, with their keys."""
        name = self.remembered_keys_of
        try:
            return [
                LinkedSpan(s.start, s.end, s.text, s.type, s.score, *name(s.text)) for s in spans
            ]
        except AttributeError as error:
            raise TypeError(
                f"link takes the spans of one text, not items of type {type(error.obj).__name__}; "
                "after tag_many, call it for each text's list"
            ) from None

    def lookup(self, name: str | None) -> "Lookup":
        """The keys and spellings of a name in Chinese or in Latin letters. None is an empty one."""
        from pnames.lexicon.keys.lookup import look_up

        return look_up(self, checked(name))

    def keys_of(self, name: str, follow: bool = True) -> Keyed:
        """For a name in Chinese. Without `follow`, a spelling's `via` is ignored."""
        parts = name.translate(normal_characters()).split(DOT)
        if not ((joined := "".join(parts)).isalpha() and all(parts)):
            joined = "".join(parts := normal_parts(name))
        if self.exceptions and (
            keyed := self.exceptions.get(name) or self.exceptions.get(DOT.join(parts))
        ):
            return keyed
        whole = self.spelled(joined)
        is_full_name = whole is not None and DOT in whole[1].text
        if whole is None:
            is_undotted = len(parts) == 1 and not joined.isascii()
            if is_undotted and len(parts := self._given_name_and_surname(joined)) == 1:
                return (joined,), None
        elif whole[1].via and follow:
            return self.keys_of(whole[1].via, False)[0], _original_of(whole)
        elif is_full_name:
            parts = parts if len(parts) > 1 else whole[1].text.split(DOT)
        elif len(parts) == 1 or whole[1].flags & ESTABLISHED:  # 冯·德莱恩 is 冯德莱恩
            return (whole[0].key,), _original_of(whole)
        if not parts:
            return (), None
        keys, originals = zip(*map(self._part, parts), strict=True)
        if whole and is_full_name and (latin := _original_of(whole)):
            return self._settled(keys, originals, latin), latin
        return keys, " ".join(originals) if all(originals) else None

    def _settled(
        self, keys: tuple[str, ...], originals: tuple[str | None, ...], latin: str
    ) -> tuple[str, ...]:
        """A full name's original settles a given name that is in doubt alone.

        The surname always keeps its own key, since it is searched for alone.
        """
        if all(originals[:-1]) or len(words := latin.split()) != len(keys):
            return keys
        given = zip(keys[:-1], originals, words, strict=False)
        return *(key if sure else self.key_for(word) for key, sure, word in given), keys[-1]

    def _key_of_part(self, part: str) -> tuple[str, str | None]:
        if part.isascii():
            return part.capitalize(), f"{part}." if len(part) == 1 else None
        if not (found := self.spelled(part)):
            return part, None
        key = self.keys_of(found[1].via, False)[0][-1] if found[1].via else found[0].key
        return key, _original_of(found)

    def parts_of(self, name: str) -> list[str]:
        """Of a name that is written without dots, as it is written."""
        whole = self.spelled(normal := name.translate(normal_characters()))
        own = whole[1].text.split(DOT) if whole else self._given_name_and_surname(normal)
        ends = list(accumulate(map(len, own), initial=0))
        return [name[start:end] for start, end in pairwise(ends)]

    def _given_name_and_surname(self, name: str) -> list[str]:
        """Taiwan and Hong Kong often leave out the dot: 湯姆漢克斯."""
        for at in range(2, min(5, len(name) - 1)) if len(name) in _UNDOTTED else ():
            if self._flags(name[:at]) & GIVEN_NAME and self._flags(name[at:]) & SURNAME:
                return [name[:at], name[at:]]
        return [name]

    def _flags_of(self, text: str) -> int:
        return found[1].flags if (found := self.spelled(text)) else 0

    def spelled(self, joined: str) -> Found | None:
        for layer in self.layers:
            if found := layer.spelled(joined):
                return found
        return None

    def key_for(self, latin: str) -> str:
        from pnames.lexicon.keys.latin_parts import latin_key

        known = self.keyed(key := latin_key(latin))
        return known[0].key if known else key

    def keyed(self, key: str) -> list[KeyEntry]:
        """What each layer has under a key, or under the key of which it is an alias."""
        known = next(filter(None, (layer.keyed(key) for layer in self.layers)), None)
        return [e for layer in self.layers if (e := layer.keyed(known.key))] if known else []


def _original_of(found: Found) -> str | None:
    entry, rendering = found
    return None if rendering.flags & UNSURE else rendering.latin or entry.latin or None
