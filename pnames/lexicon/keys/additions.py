"""What a workspace's glosses and a glossary add to the bundled table."""

from collections import defaultdict
from os import PathLike
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pnames.lexicon.glossary import Entry, Glossary
from pnames.lexicon.keys.entries import (
    ESTABLISHED,
    GUEST,
    UNSURE,
    Found,
    KeyEntry,
    Rendering,
    Witness,
    dotted,
    usual_via,
)
from pnames.lexicon.keys.latin_parts import aligned, cut, latin_key, latin_words, shortened
from pnames.lexicon.keys.linker import Linker
from pnames.lexicon.normal import is_comparable_part, key_of, normal_parts
from pnames.text.dots import DOT, parts

_CONVINCING = 3  # glosses


class Additions:
    """A layer in memory."""

    def __init__(self, source: Witness) -> None:
        self._source = source
        self._entries: dict[str, KeyEntry] = {}
        self._found: dict[str, Found] = {}

    def spelled(self, joined: str) -> Found | None:
        return self._found.get(joined)

    def keyed(self, key: str) -> KeyEntry | None:
        return self._entries.get(key)

    def add(self, text: str, key: str, latin: str | None, flags: int = 0, via: str = "") -> None:
        self.put(key, Rendering(dotted(text), self._source, flags, {}, latin or "", (text,), via))

    def put(self, key: str, rendering: Rendering) -> None:
        """The first key that a spelling is given stays."""
        if rendering.joined in self._found:
            return
        entry = self._entries.setdefault(key, KeyEntry(key, rendering.latin, []))
        entry.renderings.append(rendering)
        if not rendering.flags & GUEST:
            self._found[rendering.joined] = entry, rendering


class _Glossed(msgspec.Struct, gc=False):
    """What is read of a workspace's name."""

    name: str
    type: str
    count: int
    latin: str | None = None
    glosses: int = 0


def add_workspace(linker: Linker, root: Path) -> None:
    from pnames.bootstrap.workspace import NAMES, Workspace, read_items

    names = list(read_items(Workspace.open(root).root, NAMES, _Glossed))
    linker.accepted = {key_of(name.name) for name in names}
    added = Additions(Witness.WORKSPACE)
    for name in sorted((name for name in names if name.latin), key=lambda name: -name.count):
        text, latin = name.name, name.latin or ""
        known = linker.spelled(key_of(text))
        if known and latin == (known[1].latin or known[0].latin) and not known[1].flags & UNSURE:
            continue
        if name.type == "PER" and text.isalpha() and not known:
            text = DOT.join(_written_parts(text, cut(key_of(text), latin)))
        for piece, words in [(text, latin), *_parts_with_words(text, latin)]:
            key, known = linker.key_for(words), linker.spelled(key_of(piece))
            entries = linker.keyed(key)
            if known and known[0].key == key:
                own = known[1]
                added.put(key, replace(own, latin=words, flags=own.flags & ~UNSURE))
            elif known and _stays(known, name.glosses):
                # An original that has no spelling of its own can only be found by this one's keys.
                is_spelled = any(not r.flags & GUEST for e in entries for r in e.renderings)
                added.add(piece, key, words, GUEST, "" if is_spelled else known[1].text)
            else:
                added.add(piece, key, words, via=usual_via(entries))
    linker.layers.insert(0, added)


def _stays(known: Found, glosses: int) -> bool:
    """Whether a spelling keeps its key against so many glosses that give another original."""
    entry, rendering = known
    if rendering.flags & ESTABLISHED:
        return True
    is_only_listed = rendering.source is Witness.NAME_LIST and not rendering.regions
    return bool(entry.latin) and not is_only_listed and glosses < _CONVINCING


def add_glossary(linker: Linker, glossary: str | PathLike[str] | Glossary) -> None:
    if not isinstance(glossary, Glossary):
        from pnames.lexicon.glossary_file import read_glossary

        glossary = read_glossary(Path(glossary))
    added = Additions(Witness.GLOSSARY)
    linker.layers.insert(0, added)
    # A row of its own says more of a part than a full name does, and so does an original.
    rows = sorted(glossary.entries.values(), key=lambda row: (len(parts(row.name)), not row.latin))
    own_keys = _keys_of_originals(linker, rows)
    taken: dict[tuple[str, ...], str] = {}  # each with its original
    for row in rows:
        found = linker.spelled(key_of(row.name))
        # An approved phrase is not the name inside it, but a short form is still the long one.
        via = found[1].via if found and found[1].via not in found[1].text else ""
        if row.latin:
            key = own_keys[row.name]
            added.add(row.name, key, row.latin, via=via if found and found[0].key == key else "")
            for piece, words in _parts_with_words(row.name, row.latin):
                added.add(piece, linker.key_for(words), words)
        keys, latin = linker.keys_of(row.name, follow=bool(via))
        original = latin_key(row.latin) if row.latin else row.name
        if taken.setdefault(keys, original) != original:  # two approved names are two names
            keys, latin = _set_apart(row.name, keys), None
            taken[keys] = original
        latin = row.latin or latin
        for text in row.name, *row.variants:
            own = parts(text)
            for piece, key in zip(own, keys, strict=True) if len(own) == len(keys) else ():
                if is_comparable_part(piece):
                    known = next((entry.latin for entry in linker.keyed(key)), None)
                    added.add(piece, key, latin if len(own) == 1 else known)
            if linker.keys_of(text) != (keys, latin):
                linker.exceptions[text] = keys, latin
                linker.exceptions.setdefault(dotted(text), (keys, latin))
    for row in rows:
        keys = linker.keys_of(row.name)[0]
        for text in row.different:
            if linker.keys_of(text)[0] == keys:
                apart = _set_apart(text, keys)
                if key_of(text) in map(key_of, (row.name, *row.variants)):
                    linker.exceptions[text] = apart, None  # only its very characters differ
                elif len(apart) == 1:
                    added.add(text, apart[0], None)  # which holds inside full names too
                else:
                    linker.exceptions[dotted(text)] = apart, None


def _set_apart(text: str, taken: tuple[str, ...]) -> tuple[str, ...]:
    """The keys that it would have if it were unknown, or failing that its very characters."""
    own = tuple(normal_parts(text))
    return own if own != taken else (*own[:-1], f"{parts(text)[-1]}_")


def _keys_of_originals(linker: Linker, rows: list[Entry]) -> dict[str, str]:
    """特朗普 may have Trump for "Donald Trump", unless another original would have it too."""
    sharing: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        if row.latin:
            text = dotted(row.name)
            known, words = linker.spelled(key_of(text)), aligned([text], row.latin)
            is_known_so = known and words and known[0].key == linker.key_for(words[0])
            short = words[0] if words and is_known_so else shortened([text], row.latin)
            sharing[linker.key_for(short)][row.name] = latin_key(row.latin)
    return {
        name: key if len({*originals.values()}) == 1 else original
        for key, originals in sharing.items()
        for name, original in originals.items()
    }


def _parts_with_words(name: str, latin: str) -> list[tuple[str, str]]:
    """Each part of a full name, with the words that it renders."""
    own, normal = parts(name), normal_parts(name)
    words = aligned(normal, latin) if 1 < len(own) == len(normal) and latin_words(latin) else None
    pieces = zip(own, words, strict=True) if words else ()
    return [(part, word) for part, word in pieces if not part.isascii()]


def _written_parts(text: str, normal: list[str]) -> list[str]:
    return [text[: len(normal[0])], text[len(normal[0]) :]] if len(normal) > 1 else [text]
