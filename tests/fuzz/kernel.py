"""Feeds the kernel texts and damaged models. run.sh starts this under AddressSanitizer."""

import struct
import sys
import zlib
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import atheris
import msgspec
import numpy as np

from pnames.errors import InputError
from pnames.output.spans.data import jsonl_at_once
from pnames.sources.records import Batch
from pnames.tagger.adapt import adapt
from pnames.tagger.explain import explain
from pnames.tagger.kernel import layout
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import BUNDLED, Model, Scale, decode_model, encode_model, read_model
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.table import entries_of, keys_of

WORDS = [
    *"阿尔巴斯基维夫爾·．-、，的说F ?&'⻢の\n\0é😀𠮷\ud800",
    "克林顿",
    "莫斯科",
    "库里",
    "约翰·史密斯",
]
SAMPLE = "约翰·F·肯尼迪和克林顿在莫斯科见了库里。"
FREE_ROWS = 64


def apart(tables):
    """Each table in a block of its own, so that a step past its end is seen."""
    return {name: memoryview(bytearray(table)).cast(table.format) for name, table in tables.items()}


def small_tables(tables):
    """A model that is quick to check and to copy, with rows for the sample's strings."""
    grams = [SAMPLE[i : i + size] for i in range(len(SAMPLE)) for size in (2, 3, 4)]
    keys, prefixes = keys_of(Alphabet.in_tables(tables), grams)
    entries = entries_of([keys], [prefixes])
    small = dict(tables)
    for prefix, fixed in ("", layout.GRAM_ROWS), ("sense_", 1 + layout.CHAR_IDS):
        small[f"{prefix}slots"] = entries.slots(fixed + np.arange(len(entries.keys)) % FREE_ROWS)
        small[f"{prefix}weights"] = tables[f"{prefix}weights"][: (fixed + FREE_ROWS) * layout.ROLES]
    return small


REAL = read_model(BUNDLED)
TAGGER = LearnedTagger(Model(apart(REAL.tables), REAL.scale), 0)
SMALL = apart(small_tables(REAL.tables))
FILE = encode_model(Model(SMALL))


def text_of(source):
    pieces = []
    while source.remaining_bytes():
        choice = source.ConsumeIntInRange(0, len(WORDS) + 2)
        if choice < len(WORDS):
            pieces.append(WORDS[choice])
        elif choice == len(WORDS):
            pieces.append(chr(source.ConsumeIntInRange(0, 0x10FFFF)))
        elif choice == len(WORDS) + 1:
            pieces.append(chr(source.ConsumeIntInRange(0x4E00, 0x9FFF)))
        else:
            pieces.append("".join(pieces[-2:])[:8] * source.ConsumeIntInRange(1, 20))
    return "".join(pieces)


def check(tagger, text):
    spans = tagger.tag(text)
    assert all(span.text == text[span.start : span.end] != "" for span in spans)
    assert all(0 <= span.score <= 1 for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    if text.isprintable():
        line = msgspec.json.decode(jsonl_at_once(tagger, Batch([1], [text]), None))
        assert line == {"id": 1, "spans": [span.to_dict() for span in spans]}
    tagger.knows([text])
    tagger.type_of(text, len(text) // 3, len(text))


def damaged_tables(source):
    """Overwrites a few places, mostly the ends of tables, where their free rows and limits are."""
    undo = []
    for _ in range(source.ConsumeIntInRange(1, 6)):
        name = source.PickValueInList(list(SMALL))
        table, patch = SMALL[name].cast("B"), source.ConsumeBytes(source.ConsumeIntInRange(1, 16))
        reach = len(table) if source.ConsumeBool() else min(len(table), 16 * FREE_ROWS)
        at = len(table) - source.ConsumeIntInRange(len(patch), reach)
        undo.append((table, at, bytes(table[at : at + len(patch)])))
        table[at : at + len(patch)] = patch
    scale = Scale(*(source.ConsumeFloatInRange(-100, 100) for _ in range(3)))
    try:
        tagger = LearnedTagger(Model(SMALL, scale), 0)
    except ValueError:
        pass
    else:
        check(tagger, SAMPLE + text_of(source))
    for table, at, old in reversed(undo):
        table[at : at + len(old)] = old


def damaged_file(source):
    """Overwrites part of the header, and mends the checksum so that the damage gets past it."""
    data = bytearray(FILE)
    for _ in range(source.ConsumeIntInRange(1, 3)):
        at = source.ConsumeIntInRange(8, 400)
        data[at] = source.PickValueInList([*b'0123456789-e,"[', 0, 255])
    struct.pack_into("<I", data, 12, zlib.crc32(memoryview(data)[20:]))
    try:
        tagger = LearnedTagger(decode_model(memoryview(data), Path("fuzzed")), 0)
    except (InputError, ValueError):
        return
    check(tagger, SAMPLE + text_of(source))


def one_input(data):
    source = atheris.FuzzedDataProvider(data)
    # By checksum, since libFuzzer would otherwise dwell on the slow kinds.
    kind = zlib.crc32(data) % 200
    if kind == 0:
        damaged_file(source)
    elif kind == 1:
        text = text_of(source)[:60]
        with suppress(InputError):
            explain(TAGGER, text, text[len(text) // 3 :])
    elif kind == 2 and zlib.crc32(data) % 7 == 0:
        text = text_of(source)
        check(adapt([text, text[1:]], TAGGER), text)
    elif kind < 70:
        damaged_tables(source)
    else:
        check(TAGGER, text_of(source))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
