"""The units of input: a record, a batch of them, and what the user should hear about a file."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any, Literal

import msgspec

from pnames.errors import InputError

Id = str | int | float | None
Where = dict[str, str | int]
Kept = dict[str, Any]


class Record(msgspec.Struct, gc=False):
    """A line, a JSONL object, a row, a subtitle cue or a paragraph."""

    id: Id
    text: str
    # Where it stands in the user's terms, when the id does not say: {"chapter": "第一章"}.
    where: Where | None = None
    original: str | None = None  # the text that it translates, if the file gives that
    kept: Kept | None = None  # the fields that `ReadOptions.keep` asks for


class Notice(msgspec.Struct):
    """Something about a file that is no reason to fail. `str` gives the message.

    Text was lost if it is `damaged` or pages were `left out`. A file in a folder is skipped if it
    is `not text`, and a `note` says how a file was read.
    """

    kind: Literal["damaged", "left out", "not text", "note"]
    place: str  # the file, with the line or page of the first case
    what: str  # after a count, "(s)" stands for the plural
    count: int = 0
    source: str = ""  # the file alone

    def __str__(self) -> str:
        if self.count > 1:
            return f"{self.place}: {self.count} {self.what.replace('(s)', 's')}, the first here"
        return f"{self.place}: {'1 ' + self.what.replace('(s)', '') if self.count else self.what}"


class Batch(msgspec.Struct):
    """Consecutive records of one file, by column, which spares an object for each line."""

    ids: Sequence[Id]
    texts: list[str]
    wheres: Sequence[Where | None] | None = None
    # Why the file cannot be read past these records, if it cannot.
    fault: InputError | None = None
    source: str = ""
    notices: Sequence[Notice] = ()
    originals: Sequence[str | None] | None = None
    kept: Sequence[Kept | None] | None = None

    @staticmethod
    def of(records: Iterable[Record], notices: Sequence[Notice] = ()) -> "Batch":
        """Collect records, keeping those that come before an `InputError`."""
        found: list[Record] = []
        fault = None
        try:
            found.extend(records)
        except InputError as error:
            fault = error
        ids, texts = [record.id for record in found], [record.text for record in found]
        wheres, originals = [each.where for each in found], [each.original for each in found]
        batch = Batch(ids, texts, wheres if any(wheres) else None, fault, notices=notices)
        batch.originals = originals if any(originals) else None
        if found and found[0].kept is not None:
            batch.kept = [record.kept for record in found]
        return batch

    def records(self) -> list[Record]:
        wheres, originals = self.wheres or repeat(None), self.originals or repeat(None)
        return list(map(Record, self.ids, self.texts, wheres, originals, self.kept or repeat(None)))


# A shard: a reader leaves the costly part of its work in one, for whichever process takes it.
Parse = Callable[[], Batch]
