"""The model file: a checked header, then flat little-endian tables that are mapped, not parsed."""

import mmap
import struct
import zlib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from pnames.errors import InputError
from pnames.tagger.kernel import layout

FORMAT = 1
MAGIC = b"PNAMES\r\n"
BUNDLED = Path(__file__).parents[1] / "data" / "model.pnm"

_START = struct.Struct("<8sIII")  # magic, format, CRC-32 of all that follows, size of the header
_ALIGNMENT = 64  # a cache line

# Each table's item type, and its number of items where that is fixed.
_TABLES: dict[str, tuple[Any, int | None]] = {
    "alphabet": ("H", 0x10000),
    "shapes": ("B", layout.CHAR_IDS),
    "triggers": ("B", layout.GATED**2 // 8),
    "links": ("B", layout.GATED**2 // 8),
    "slots": ("Q", None),
    "weights": ("h", None),
    "part_weights": ("h", layout.PART_WEIGHTS),
    "sense_slots": ("Q", None),
    "sense_weights": ("h", None),
}

Tables = dict[str, memoryview]
Factor = Annotated[float, msgspec.Meta(ge=-100, le=100)]
Size = Annotated[int, msgspec.Meta(ge=0, lt=1 << 31)]


class Scale(msgspec.Struct, frozen=True):
    """Turns the lattice's log-odds x into a score: the logistic of slope * x + bias."""

    slope: Factor = 1.0
    bias: Factor = 0.0
    echo: Factor = 2.0  # added where the record holds the same name surely elsewhere
    min_score: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5
    # What it descends from, and so whose mistakes adaptation must expect of it.
    origin: Literal["bundled", "seed", "scratch"] = "bundled"


class Model(msgspec.Struct, frozen=True):
    """The tables, of which docs/architecture.md says what each holds."""

    tables: Tables
    scale: Scale = Scale()
    is_bundled: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        """Every install has the bundled model. Any other travels whole, as its file may change."""
        return (_bundled, ()) if self.is_bundled else (decode_model, (encode_model(self), "model"))


class _Header(msgspec.Struct):
    scale: Scale
    places: dict[str, tuple[Size, Size]]  # each table's offset after the header, and its bytes


def encode_model(model: Model) -> bytes:
    body, places = bytearray(), {}
    for name in _TABLES:
        places[name] = (len(body), model.tables[name].nbytes)
        body += model.tables[name]
        body += bytes(-len(body) % _ALIGNMENT)
    header = msgspec.json.encode(_Header(model.scale, places))
    header += b" " * (-(_START.size + len(header)) % _ALIGNMENT)
    checksum = zlib.crc32(body, zlib.crc32(header))
    return _START.pack(MAGIC, FORMAT, checksum, len(header)) + header + body


def read_model(path: Path) -> Model:
    with path.open("rb") as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise InputError(f"{path}: not a pnames model; `pnames run` and `train` write them")
        return decode_model(memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)), path)


def _bundled() -> Model:
    return read_model(BUNDLED)


def decode_model(data: bytes | memoryview, path: Path | str) -> Model:
    """Checks the sizes of the tables; `Grams` checks what points from one table into another."""
    data = memoryview(data)
    try:
        _, version, checksum, size = _START.unpack_from(data)
        if version != FORMAT:
            raise InputError(
                f"{path}: model format {version}, but this pnames reads {FORMAT}; upgrade pnames"
            )
        if zlib.crc32(data[_START.size :]) != checksum:
            raise ValueError("its checksum is wrong")
        header = msgspec.json.decode(data[_START.size : _START.size + size], type=_Header)
        tables = {}
        for name, (kind, count) in _TABLES.items():
            offset, length = header.places[name]
            offset += _START.size + size
            table = tables[name] = data[offset : offset + length].cast(kind)
            if offset % _ALIGNMENT or len(table) != (count or len(table)):
                raise ValueError(f"its table {name} has the wrong size or place")
        for name, rows in (("weights", layout.GRAM_ROWS), ("sense_weights", 1 + layout.CHAR_IDS)):
            if len(tables[name]) < rows * layout.ROLES:
                raise ValueError(f"its table {name} is too short")
    except (ValueError, TypeError, KeyError, RecursionError, struct.error) as error:
        raise damaged(path, error) from None
    return Model(tables, header.scale, path == BUNDLED)


def damaged(path: Path | str, error: Exception) -> InputError:
    return InputError(f"{path}: the model is damaged ({error}); restore it or build it again")
