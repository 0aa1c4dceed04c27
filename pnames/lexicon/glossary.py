"""The user's decisions: approved spellings, and which others are the same name or another."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from pnames.lexicon.normal import is_comparable_part, key_of
from pnames.text.dots import parts


class Entry(msgspec.Struct, frozen=True):
    name: str  # approved
    variants: tuple[str, ...] = ()  # the same name, spelled in ways that are rejected
    different: tuple[str, ...] = ()  # other names, however alike they sound
    latin: str | None = None  # the original


class GlossaryTable(msgspec.Struct):
    """A table of a glossary's file with every cell as the user left it, so that it can be saved."""

    header: list[str]  # empty for the prose after a Markdown file's last table
    rows: list[list[str]]  # with comments and blank rows
    columns: dict[str, int]  # where each column that we know stands, under its English name
    above: list[list[str]] = []  # titles and notes
    sheet: str = ""


class Glossary:
    """A spelling that it has only in another script or with other dots counts as that one."""

    def __init__(self, entries: Iterable[Entry] = (), tables: Sequence[GlossaryTable] = ()) -> None:
        self.entries = {entry.name: entry for entry in entries}
        self.tables = tables
        # Approving 安娜·卡列尼娜 approves its parts, unless a row says otherwise.
        own = (part for name in self.entries for part in parts(name) if is_comparable_part(part))
        self._approved = {part: part for part in own}
        self._approved |= {t: entry.name for entry in self.entries.values() for t in entry.variants}
        self._approved |= {name: name for name in self.entries}
        self.approved_names = [text for text, name in self._approved.items() if text == name]
        self._by_key = {key_of(text): name for text, name in self._approved.items()}
        self._different: dict[str, set[str]] = defaultdict(set)
        self._spared: set[tuple[str, str]] = set()
        self._listed: dict[str, list[str]] = defaultdict(list)  # by key
        for entry in self.entries.values():
            for text in (*entry.variants, *entry.different):
                self._listed[key_of(text)].append(text)
            for text in entry.different:
                self._different[entry.name].add(self._known_as(text, entry))
                self._set_parts_apart(entry.name, text)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def _known_as(self, text: str, beside: Entry) -> str:
        # Only a spelling's very characters can set it apart from one that has the same key.
        if key_of(text) in map(key_of, (beside.name, *beside.variants)):
            return text
        return key_of(self.approved(text) or text)

    def _set_parts_apart(self, name: str, other: str) -> None:
        """If 爱德蒙·哈灵顿 is not 埃德蒙·哈灵顿, then 爱德蒙 is no slip for 埃德蒙."""
        own = {self.approved(part) or part for part in parts(name)}
        theirs = {key_of(self.approved(part) or part) for part in parts(other)}
        for part in own:
            self._spared.add((key_of(other), part))
            self._different[part] |= theirs - set(map(key_of, own))

    def spares(self, whole: str, approved: str) -> bool:
        """Whether a full name is declared different from this name, or from one that holds it."""
        return (key_of(whole), approved) in self._spared

    def approved(self, text: str) -> str | None:
        """The spelling that the glossary wants in this one's place, which may be itself."""
        if not self._approved or text in self._approved:
            return self._approved.get(text)
        name = self._by_key.get(key_of(text))
        return None if text in self._different.get(name or "", ()) else name

    def listed(self, text: str) -> str | None:
        """The variant or different name that this spelling counts as, in the glossary's script."""
        if text in self._approved or key_of(text) == key_of(self.approved(text) or ""):
            return None
        alike = self._listed.get(key_of(text), [])
        return next(iter(alike), None) if text not in alike else None

    def rejects(self, text: str) -> bool:
        """Whether these very characters are listed as a variant."""
        return self._approved.get(text, text) != text

    def apart(self, one: str, other: str) -> bool:
        """Whether the two are declared different, or stand for two approved names."""
        mine, theirs = self.approved(one), self.approved(other)
        if mine and theirs:
            return mine != theirs
        name, text = (mine, other) if mine else (theirs, one)
        return name is not None and not self._different[name].isdisjoint((text, key_of(text)))
