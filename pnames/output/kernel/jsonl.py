"""`tag`'s usual output, written from the kernel's names with no Python object for a span or line.

A test holds it to the bytes that `spans/data.py` gives for the same spans.
"""

from collections.abc import Callable, Mapping
from typing import Any

import cython
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.pnames.tagger.kernel.decoder import Decoder
from cython.cimports.pnames.tagger.kernel.layout import LONGEST_NAME, Candidate, Source
from cython.cimports.pnames.tagger.kernel.tagger import CompiledTagger, span_of
from cython.cimports.pnames.tagger.kernel.text import grown

from pnames.tagger.spans import Span

SPAN_ROOM = cython.declare(cython.int, 120 + 3 * LONGEST_NAME)  # bytes


def put(at: cython.p_char, data: cython.p_char, size: int) -> cython.p_char:
    memcpy(at, data, size)
    return at + size


def put_number(at: cython.p_char, number: int) -> cython.p_char:
    size, rest = 1, number
    while rest > 9:
        size, rest = size + 1, rest // 10
    for i in range(size - 1, -1, -1):
        at[i], number = ord("0") + number % 10, number // 10
    return at + size


def put_name(
    at: cython.p_char, source: cython.pointer[Source], name: cython.pointer[Candidate]
) -> cython.p_char:
    """As UTF-8; NULL for a name with a character that is rare in names or that JSON escapes."""
    if source.kind == 1:
        return cython.NULL
    for i in range(name.start, name.start + name.size):
        if source.kind == 2:
            code = cython.cast(cython.p_ushort, source.data)[i]
        else:
            code = cython.cast(cython.p_uint, source.data)[i]
        if 0x3000 <= code < 0xD800:
            at[0], at[1], at[2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63
            at += 3
        elif code == ord("·"):
            at = put(at, b"\xc2\xb7", 2)
        else:
            return cython.NULL
    return at


def put_span(
    at: cython.p_char, source: cython.pointer[Source], name: cython.pointer[Candidate]
) -> cython.p_char:
    at = put_number(put(at, b'{"start":', 9), name.start)
    at = put_number(put(at, b',"end":', 7), name.start + name.size)
    at = put_name(put(at, b',"text":"', 9), source, name)
    if not at:
        return at
    types = cython.declare(cython.p_char, b"PER LOC ORG MISC")
    at = put(put(at, b'","type":"', 10), types + 4 * name.type, 3 + (name.type == 3))
    # 1990 for a score of 0.99; then the point takes the place of the 1, and zeros go.
    at = put(at, b'","score":', 10)
    put_number(at + 1, 1000 + name.score)
    at[0], at[1] = at[1] - 1, ord(".")
    at += 3 + (name.score % 100 > 0) + (name.score % 10 > 0)
    return put(at, b"}", 1)


class Writer:
    """Writes a line for each text: its id, from the JSON lines in `ids`, its spans, and `end`."""

    data: Any
    size: int
    room: int
    name: int  # the decoder's next
    record: int
    next_id: Any
    tails: Any
    next_tail: Any
    longest_tail: int

    def __init__(self, ids: bytes, end: bytes) -> None:
        self.ids, self.end = ids, end
        self.next_id, self.end_data, self.end_size = self.ids, self.end, len(end)

    def __dealloc__(self) -> None:
        free(self.data)
        free(self.tails)

    def lines(
        self,
        tagger: CompiledTagger,
        texts: list[str],
        encode: Callable[[list[Span]], bytes],
        tails: Mapping[str, bytes] | None = None,
    ) -> bytes:
        """`encode` gets the spans of the few records that need repair or have odd characters.

        `tails` has each name's further fields, with the closing brace.
        """
        if self.ids.count(b"\n") != len(texts):
            raise ValueError("each text needs one id")
        decoder = tagger.take()
        tagger.decode(decoder, texts)
        count = len(texts)
        if tails is not None:
            self.find_tails(decoder, texts, tails)
        while True:
            with cython.nogil:
                while self.record < count and self.write(decoder):
                    pass
            if self.record == count:
                break
            text, spans = texts[self.record], []
            while self.name < decoder.name_count and decoder.names[self.name].record == self.record:
                spans.append(span_of(decoder.names + self.name, text))
                self.name += 1
                if self.next_tail:
                    self.next_tail += strlen(self.next_tail) + 1
            is_damaged = decoder.sources[self.record].damage_end
            given = encode(tagger.repaired(text, spans) if is_damaged else spans)
            self.close(put(self.open(len(given)), given, len(given)))
        tagger.idle.append(decoder)
        return self.data[: self.size] if count else b""

    def find_tails(self, decoder: Decoder, texts: list[str], tails: Mapping[str, bytes]) -> int:
        """Those of all the decoder's names, each ended by a zero byte, which JSON never has."""
        size, room = 0, 0
        for n in range(decoder.name_count):
            name, own = decoder.names + n, b""
            if not decoder.sources[name.record].damage_end:
                text = cython.cast(str, texts[name.record])
                own = tails[text[name.start : name.start + name.size]]
            self.longest_tail = max(self.longest_tail, len(own))
            self.tails = cython.cast(
                cython.p_char, grown(self.tails, cython.address(room), size + len(own) + 1, 1)
            )
            size = put(self.tails + size, own, len(own) + 1) - self.tails
        self.next_tail = self.tails
        return 0

    def write(self, decoder: Decoder) -> int:
        """The next record's line. Returns 0, and writes nothing, if Python has to."""
        source, last = decoder.sources + self.record, self.name
        while last < decoder.name_count and decoder.names[last].record == self.record:
            last += 1
        if source.damage_end:
            return 0
        at = put(self.open((last - self.name) * (SPAN_ROOM + self.longest_tail)), b"[", 1)
        tail = self.next_tail
        for n in range(self.name, last):
            at = put_span(put(at, b",", 1) if n > self.name else at, source, decoder.names + n)
            if not at:
                return 0
            if tail:
                at, tail = put(at - 1, tail, strlen(tail)), tail + strlen(tail) + 1
        self.name, self.next_tail = last, tail
        self.close(put(at, b"]", 1))
        return 1

    def open(self, room: int) -> cython.p_char:
        """Start a line, with this much room for its spans."""
        self.id_size = 0
        while self.next_id[self.id_size] != ord("\n"):
            self.id_size += 1
        needed = self.size + self.id_size + room + self.end_size + 20
        self.data = cython.cast(
            cython.p_char, grown(self.data, cython.address(self.room), needed, 1)
        )
        at = put(put(self.data + self.size, b'{"id":', 6), self.next_id, self.id_size)
        return put(at, b',"spans":', 9)

    def close(self, at: cython.p_char) -> None:
        self.size = put(at, self.end_data, self.end_size) - self.data
        self.next_id += self.id_size + 1
        self.record += 1
