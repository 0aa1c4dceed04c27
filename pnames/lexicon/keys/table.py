"""The table of keys: a hash table in a memory-mapped file, of which a lookup reads one entry."""

import mmap
import struct
from array import array
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

import msgspec

from pnames.errors import PnamesError
from pnames.lexicon.keys.entries import GUEST, Found, KeyEntry

FORMAT = 2
MAGIC = b"PNKEYS\r\n"
BUNDLED = Path(__file__).parents[2] / "data" / "keys.pnk"

# The magic, the format, the number of slots and the size of the file. Then come the slots, and the
# entries in MessagePack, each after its size. A slot has a byte of the hash above an entry's place.
_START = struct.Struct("<8sIII")
_PLACE = (1 << 24) - 1
_LOAD = 0.5

_decode = msgspec.msgpack.Decoder(KeyEntry).decode


class KeyTable:
    def __init__(self, path: Path = BUNDLED) -> None:
        self._path = path
        with path.open("rb") as file:
            start = file.read(_START.size).ljust(_START.size)
            magic, version, self._size, length = _START.unpack(start)
            if magic != MAGIC:
                raise self._damaged("it is no table of keys")
            if version != FORMAT:
                raise self._damaged(f"format {version}, but this pnames reads {FORMAT}")
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._first = _START.size + 4 * self._size
        if len(self._data) != length or not _START.size < self._first <= length:
            raise self._damaged("it has the wrong size")
        self._slots = memoryview(self._data)[_START.size : self._first].cast("I")

    def __reduce__(self) -> tuple[object, ...]:
        """Every install has the bundled table, though not in the same folder."""
        return KeyTable, () if self._path == BUNDLED else (self._path,)

    def spelled(self, joined: str) -> Found | None:
        for entry in self._candidates(joined):
            if rendering := entry.rendering(joined):
                return entry, rendering
        return None

    def keyed(self, key: str) -> KeyEntry | None:
        return next((e for e in self._candidates(key) if key == e.key or key in e.aliases), None)

    def _candidates(self, text: str) -> list[KeyEntry]:
        code, data, found = crc32(text.encode("utf-8", "replace")), self._data, []
        number = code % self._size
        while slot := self._slots[number]:
            if slot ^ code <= _PLACE:
                at = slot & _PLACE
                try:
                    found.append(_decode(data[at + 2 : at + 2 + (data[at] | data[at + 1] << 8)]))
                except (msgspec.DecodeError, UnicodeError, IndexError) as error:
                    raise self._damaged(error) from None
            number = (number + 1) % self._size
        return found

    def _damaged(self, cause: object) -> PnamesError:
        return PnamesError(f"{self._path}: cannot be read ({cause}); install pnames again")


def encode_table(entries: Iterable[KeyEntry]) -> bytes:
    """Entries that come first are found with the fewest probes."""
    body = bytearray()
    places: list[tuple[str, int]] = []  # one text may be an entry's key and another's spelling
    for entry in entries:
        own = (r.joined for r in entry.renderings if not r.flags & GUEST)
        places += dict.fromkeys((text, len(body)) for text in (entry.key, *entry.aliases, *own))
        packed = msgspec.msgpack.encode(entry)
        body += len(packed).to_bytes(2, "little") + packed
    slots = array("I", [0]) * (int(len(places) / _LOAD) + 1)
    first = _START.size + 4 * len(slots)
    if first + len(body) > _PLACE:
        raise ValueError("a table holds 16 MB at most")
    for text, place in places:
        code = crc32(text.encode())
        number = code % len(slots)
        while slots[number]:
            number = (number + 1) % len(slots)
        slots[number] = code & ~_PLACE | first + place
    return _START.pack(MAGIC, FORMAT, len(slots), first + len(body)) + slots.tobytes() + body
