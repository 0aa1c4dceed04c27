"""Python strings as the character ids of a model's alphabet."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.pnames.tagger.kernel.layout import (
    CHAR_IDS,
    DOT,
    FIRST_HAN,
    GATED,
    MARGIN,
    RARE,
    SPACE,
    SYMBOL,
    Source,
)

from pnames.text.damage import APOSTROPHES, HIRAGANA, LINE_BREAKS, RADICALS, SPACES, ZERO_WIDTH

# The bits above an id flag what `tagger/repair.py` may have to mend, by where it would matter.
ANYWHERE = cython.declare(cython.int, CHAR_IDS)
AFTER_HAN = cython.declare(cython.int, 2 * CHAR_IDS)
IN_NAME = cython.declare(cython.int, 3 * CHAR_IDS)
AS_DOT = cython.declare(cython.int, 4 * CHAR_IDS)
SPACING = cython.declare(cython.int, 5 * CHAR_IDS)


def source_of(text: str, source: cython.pointer[Source]) -> int:
    """The string must outlive the source."""
    source.size = len(text)
    source.data = PyUnicode_DATA(text)
    source.kind = PyUnicode_KIND(text)
    return 0


def grown(items: cython.p_void, room: cython.p_int, needed: int, size: int) -> cython.p_void:
    """An array with room for `needed` items of `size` bytes. After an error the old one stays."""
    if items and needed <= room[0]:
        return items
    needed += needed // 2 + 64
    items = realloc(items, needed * size)
    if not items:
        with cython.gil:
            raise MemoryError
    room[0] = needed
    return items


class Text:
    """Some records' ids in one array, with a MARGIN of EDGE before and after each."""

    ids: Any
    alphabet: Any
    links: Any
    room: int
    size: int

    @cython.locals(alphabet="const unsigned short[::1]", code=cython.int, flag=cython.int)
    def __init__(self, alphabet: memoryview, links: memoryview | None = None) -> None:
        """`alphabet` has the id of each code point below 0x10000. Only with the gate's `links`
        does it look for damage.
        """
        for code in range(0x10000):
            self.alphabet[code] = alphabet[code] & (CHAR_IDS - 1)
        self.links = links
        flags = [
            (RADICALS + HIRAGANA, ANYWHERE),
            (ZERO_WIDTH + "&", AFTER_HAN),
            (LINE_BREAKS + APOSTROPHES, IN_NAME),
            ("?", AS_DOT),
            (SPACES, SPACING),
        ]
        for characters, flag in flags if links is not None else ():
            for code in [ord(char) for char in characters]:
                self.alphabet[code] |= flag

    def __dealloc__(self) -> None:
        free(self.ids)

    def clear(self) -> int:
        self.size = 0
        self.ids = cython.cast(
            cython.p_ushort, grown(self.ids, cython.address(self.room), MARGIN, 2)
        )
        memset(self.ids, 0, 2 * MARGIN)
        self.size = MARGIN
        return 0

    def append(self, source: cython.pointer[Source]) -> int:
        size = source.size
        needed = self.size + size + MARGIN
        self.ids = cython.cast(
            cython.p_ushort, grown(self.ids, cython.address(self.room), needed, 2)
        )
        ids, flags = self.ids + self.size, 0
        if source.kind == 2:  # nearly all Chinese text
            narrow = cython.cast(cython.p_ushort, source.data)
            for i in range(size):
                code = self.alphabet[narrow[i]]
                ids[i] = code
                flags |= code
        else:
            for i in range(size):
                if source.kind == 1:
                    code = cython.cast(cython.p_uchar, source.data)[i]
                else:
                    code = cython.cast(cython.p_uint, source.data)[i]
                if code > 0xFFFF:
                    ids[i] = RARE if 0x20000 <= code < 0x40000 else SYMBOL
                else:
                    ids[i] = self.alphabet[code]
                flags |= ids[i]
        memset(ids + size, 0, 2 * MARGIN)
        source.start, self.size = self.size, needed
        source.damage_start = source.damage_end = 0
        if flags >= CHAR_IDS:
            self.unflag(source)
        return 0

    def unflag(self, source: cython.pointer[Source]) -> None:
        """Take the flags off the record's ids, and note the stretch in which they matter."""
        four = cython.declare(uint64_t)
        matters = cython.declare(cython.bint, False)
        ids, i = self.ids + source.start, 0
        while i < source.size:
            memcpy(cython.address(four), ids + i, 8)
            if not four & cython.cast(uint64_t, 0xE000E000E000E000):
                i += 4
                continue
            while ids[i] < CHAR_IDS:
                i += 1
            flag = ids[i] & -CHAR_IDS
            ids[i] -= flag
            left, right = ids[i - 1], ids[i + 1] % CHAR_IDS
            if flag == SPACING:
                matters = (
                    (left >= FIRST_HAN and right == DOT)
                    or (left == DOT and right >= FIRST_HAN)
                    or (min(left, right) >= FIRST_HAN and ids[i + 2] % CHAR_IDS == SPACE)
                )
            elif flag == IN_NAME:
                matters = self.is_link(left, right)
            elif flag == AS_DOT:
                matters = self.is_link(left, DOT) and self.is_link(DOT, right)
            else:
                matters = flag == ANYWHERE or left >= FIRST_HAN or left == DOT
            if matters:
                source.damage_start = source.damage_start if source.damage_end else i
                source.damage_end = i + 1
            i += 1

    def is_link(self, left: int, right: int) -> bool:
        pair = min(left, GATED - 1) * GATED + min(right, GATED - 1)
        return (self.links[pair >> 3] >> (pair & 7)) & 1

    def open(self, text: str) -> int:
        """Hold this one record, from MARGIN on. Returns its size."""
        source = cython.declare(Source)
        source_of(text, cython.address(source))
        self.clear()
        self.append(cython.address(source))
        return source.size

    @cython.boundscheck(True)
    def encode(self, text: str, ids: Any) -> None:
        """Write the ids of a whole text into an array."""
        for i in range(self.open(text)):
            ids[i] = self.ids[MARGIN + i]
