"""Gives each folded character a small number, its id, and turns texts into ids."""

import re
import string
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.kernel.grams import write_prefix_keys
from pnames.tagger.kernel.text import Text
from pnames.text.dots import DOTS, HYPHENS
from pnames.text.script import HAN, folding

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Keys = NDArray[np.uint64]
Marks = NDArray[np.bool_]


def _both_widths(ascii_text: str) -> str:
    return ascii_text + "".join(chr(ord(char) + 0xFEE0) for char in ascii_text)


# Characters that share an id, from id 0 on, and that id's shape.
_GROUPS = [
    ("\n\r\v\f\x85\u2028\u2029", 0),
    (DOTS, 1),
    (HYPHENS, 1),
    (_both_widths(string.ascii_uppercase), 2),
    ("", 3),  # SYMBOL: whatever has no other id
    ("", 9),  # RARE
    (_both_widths(string.ascii_lowercase), 2),
    (_both_widths(string.digits), 3),
    (" \t\xa0\u3000", 0),
    ("。" + _both_widths("!?"), 0),
    (_both_widths(",;"), 0),
    (_both_widths(":"), 0),
    ("、" + _both_widths("/"), 4),
    (_both_widths("(["), 5),
    (_both_widths(")]"), 3),
    ("《〈【", 3),
    ("》〉】", 3),
    ("“‘「『", 3),
    ("”’」』" + _both_widths("\"'"), 3),
]
FIXED_SHAPES = [shape for _, shape in _GROUPS]


class Alphabet:
    def __init__(self, table: NDArray[np.uint16]) -> None:
        self.table = table
        self.text = Text(table.data)
        # One character that stands for each id; later ones win, so the folded forms go last.
        is_folded = np.ones(len(table), bool)
        is_folded[[code for code in folding() if code < len(table)]] = False
        order = np.argsort(is_folded, kind="stable")
        self.characters = np.full(layout.CHAR_IDS, ord("\n"), np.uint32)
        self.characters[table[order]] = order
        self.characters[[layout.EDGE, layout.SYMBOL]] = ord("\n"), ord("*")

    def __reduce__(self) -> tuple[object, ...]:
        return Alphabet, (self.table,)

    @classmethod
    def in_tables(cls, tables: Mapping[str, memoryview]) -> "Alphabet":
        return cls(np.frombuffer(tables["alphabet"], np.uint16))

    @classmethod
    def of(cls, texts: Iterable[str], names: Iterable[str]) -> "Alphabet":
        """The characters that are commonest in either the texts or the names come first."""
        fold = np.arange(0x10000)
        for form, folded in folding().items():
            if max(form, folded) < 0x10000:
                fold[form] = folded
        share = np.zeros(0x10000)
        for sample in (texts, names):
            counts = np.zeros(0x10000)
            for chunk in chunks(sample):
                codes = np.frombuffer(chunk.encode("utf-16-le", "surrogatepass"), "<u2")
                counts += np.bincount(codes, minlength=0x10000)
            share += np.bincount(fold, counts, 0x10000) / max(counts.sum(), 1)
        han = np.array([ord(c) for c in re.findall(f"[{HAN}]", "".join(map(chr, range(0x10000))))])
        table = np.full(0x10000, layout.SYMBOL, np.uint16)
        table[han] = layout.RARE
        own = han[(fold[han] == han) & (han >= 0x4E00) | (share[han] > 0)]
        ranked = own[np.argsort(-share[own], kind="stable")][: layout.CHAR_IDS - layout.FIRST_HAN]
        table[ranked] = np.arange(len(ranked)) + layout.FIRST_HAN
        table = table[fold]
        for char_id, (group, _) in enumerate(_GROUPS):
            table[[ord(char) for char in group]] = char_id
        return cls(table)

    def encode(self, text: str) -> NDArray[np.uint16]:
        ids = np.empty(len(text), np.uint16)
        self.text.encode(text, ids)
        return ids

    def decode(self, ids: NDArray[np.integer]) -> list[str]:
        """A string for each line of a matrix of ids."""
        codes = np.ascontiguousarray(self.characters[ids])
        strings: list[str] = codes.view(f"U{ids.shape[1]}").ravel().tolist()
        return strings

    def count(self, texts: Iterable[str]) -> Floats:
        """How often each id occurs."""
        counts = np.zeros(layout.CHAR_IDS)
        for chunk in chunks(texts):
            counts += np.bincount(self.encode(chunk), minlength=layout.CHAR_IDS)
        counts[layout.EDGE] = 0
        return counts

    def prefix_keys(self, grams: Sequence[str]) -> Keys:
        """A line for each gram: the keys of its prefixes and of itself, then zeros."""
        keys = np.zeros((len(grams), max(map(len, grams), default=1)), np.uint64)
        write_prefix_keys(self.text, list(grams), keys)
        return keys


def chunks(texts: Iterable[str]) -> Iterable[str]:
    """The texts as lines of a few long strings, each line between two line breaks."""
    rest = iter(texts)
    while batch := list(islice(rest, 4096)):
        yield "\n" + "\n".join(batch) + "\n"
