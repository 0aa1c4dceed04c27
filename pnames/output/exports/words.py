"""The words of a dictionary: each spelling of each name, and the parts of dotted ones."""

import re
from collections.abc import Iterable

import msgspec

from pnames.bootstrap.workspace.names import Name
from pnames.output.exports.collection import spellings
from pnames.output.spans.tagged import one_line
from pnames.text.dots import parts
from pnames.text.script import HAN

_CHINESE = re.compile(f"[{HAN}]")


class Word(msgspec.Struct, gc=False):
    """A string as it was written. A part has the type of the first name that holds it."""

    text: str
    type: str
    count: int  # its mentions, those inside full names included
    name: str  # the name that it spells; for a mere part, itself


def words_of(names: Iterable[Name]) -> list[Word]:
    """In the names' order. Initials are no words, nor is a string that would break its line."""
    words: dict[str, Word] = {}
    for name in names:
        for form in spellings(name):
            count = name.forms.get(form, 0 if name.forms or form != name.name else name.count)
            word = words.setdefault(form, Word(form, "", 0, ""))
            word.type, word.count, word.name = name.type, word.count + count, name.name
            for part in parts(form):
                if part != form and _CHINESE.search(part):
                    words.setdefault(part, Word(part, name.type, 0, part)).count += count
    return [word for word in words.values() if one_line(word.text) == word.text]
