"""Records with their spans, in each of `tag`'s formats."""

from collections.abc import Callable, Iterable, Sequence
from typing import BinaryIO, NamedTuple

from pnames.output.spans import data, marked
from pnames.output.spans.tagged import Tagged


class Format(NamedTuple):
    """A batch is rendered on its own, in any process; the rest goes around and between batches."""

    render: Callable[[Tagged], bytes]
    head: bytes | Callable[[Sequence[str], bool], bytes] = b""  # which may name the columns
    joint: bytes = b""
    tail: bytes = b""

    def write(
        self,
        pieces: Iterable[bytes],
        stream: BinaryIO,
        keep: Sequence[str] = (),
        link: bool = False,
    ) -> None:
        """Flushes each piece, so that the other end of a pipe has its answer at once."""
        stream.write(self.head(keep, link) if callable(self.head) else self.head)
        for number, piece in enumerate(pieces):
            if number:
                stream.write(self.joint)
            stream.write(piece)
            stream.flush()
        stream.write(self.tail)


WITH_FIELDS = ("jsonl", "tsv", "doccano", "label-studio")
FORMATS = {
    "jsonl": Format(data.jsonl),
    "tsv": Format(data.tsv, head=data.tsv_head),
    "inline": Format(marked.inline),
    "conll": Format(data.conll),
    "doccano": Format(data.doccano),
    "label-studio": Format(data.label_studio, head=b"[\n", joint=b",\n", tail=b"\n]\n"),
    "html": Format(marked.html, head=marked.HTML_HEAD, tail=marked.HTML_TAIL),
    "color": Format(marked.color),
}
