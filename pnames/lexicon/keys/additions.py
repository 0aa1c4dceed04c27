"""What a workspace's glosses and a glossary add to the bundled table."""

from os import PathLike
from pathlib import Path

import msgspec

from pnames.lexicon.glossary import Glossary
from pnames.lexicon.keys.entries import (
    ESTABLISHED,
    GUEST,
    UNSURE,
    Found,
    KeyEntry,
    Rendering,
    Witness,
    dotted,
)
from pnames.lexicon.keys.latin_parts import aligned, cut, latin_words
from pnames.lexicon.keys.linker import Linker
from pnames.lexicon.normal import is_comparable_part, key_of, normal_parts
from pnames.text.dots import DOT, parts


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

    def add(self, text: str, key: str, latin: str | None, flags: int = 0) -> None:
        """The first key that a spelling is given stays."""
        if (joined := key_of(text)) in self._found:
            return
        entry = self._entries.setdefault(key, KeyEntry(key, latin or "", []))
        rendering = Rendering(dotted(text), self._source, flags, {}, latin or "", (text,))
        entry.renderings.append(rendering)
        if not flags & GUEST:
            self._found[joined] = entry, rendering


class _Glossed(msgspec.Struct, gc=False):
    """What is read of a workspace's name."""

    name: str
    type: str
    count: int
    latin: str | None = None


def add_workspace(linker: Linker, root: Path) -> None:
    from pnames.bootstrap.workspace import NAMES, Workspace, read_items

    names = [name for name in read_items(Workspace.open(root).root, NAMES, _Glossed) if name.latin]
    added = Additions(Witness.WORKSPACE)
    for name in sorted(names, key=lambda name: -name.count):
        text, latin = name.name, name.latin or ""
        known = linker.spelled(key_of(text))
        if known and latin == (known[1].latin or known[0].latin) and not known[1].flags & UNSURE:
            continue
        if name.type == "PER" and text.isalpha() and not known:
            text = DOT.join(_written_parts(text, cut(key_of(text), latin)))
        for piece, words in _with_parts(text, latin):
            key, known = linker.key_for(words), linker.spelled(key_of(piece))
            # One gloss in a newspaper must not take 巴黎 away from Paris.
            stays = known and known[0].key != key and known[1].flags & ESTABLISHED
            added.add(piece, key, words, GUEST if stays else 0)
    linker.layers.insert(0, added)


def add_glossary(linker: Linker, glossary: str | PathLike[str] | Glossary) -> None:
    if not isinstance(glossary, Glossary):
        from pnames.lexicon.glossary_file import read_glossary

        glossary = read_glossary(Path(glossary))
    added = Additions(Witness.GLOSSARY)
    linker.layers.insert(0, added)
    # A row of its own says more of a part than a full name does, and so does an original.
    rows = sorted(glossary.entries.values(), key=lambda row: (len(parts(row.name)), not row.latin))
    taken: set[tuple[str, ...]] = set()
    for row in rows:
        if row.latin:
            for piece, words in _with_parts(row.name, row.latin):
                added.add(piece, linker.key_for(words), words)
        keys, latin = linker.keys_of(row.name)
        if keys in taken and not row.latin:  # two approved names are two names
            keys, latin = _set_apart(row.name, keys), None
        taken.add(keys)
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


def _with_parts(name: str, latin: str) -> list[tuple[str, str]]:
    """A name with its original, and each of its parts with the words that it renders."""
    own, normal = parts(name), normal_parts(name)
    words = aligned(normal, latin) if len(own) == len(normal) and latin_words(latin) else None
    if len(own) == 1:
        return [(name, words[0] if words else latin)]
    pieces = zip(own, words, strict=True) if words else ()
    return [(name, latin), *((part, word) for part, word in pieces if not part.isascii())]


def _written_parts(text: str, normal: list[str]) -> list[str]:
    return [text[: len(normal[0])], text[len(normal[0]) :]] if len(normal) > 1 else [text]
