"""From chosen names to the bytes of an export."""

from pathlib import Path
from typing import NamedTuple

from pnames.bootstrap.workspace import encode_lines
from pnames.bootstrap.workspace.names import Name
from pnames.output.exports import dictionaries, termbases
from pnames.output.exports.collection import Collection
from pnames.output.exports.words import words_of
from pnames.text.script import fold

_LISTS = {"jsonl": encode_lines, "csv": termbases.table, "tbx": termbases.tbx}
# Stricter than `variants`, whose groups a person reads: a false synonym spoils searches unseen.
_SYNONYM_SCORE = 0.9


class Export(NamedTuple):
    data: bytes
    left_out: dict[str, str]  # the words kept out of a dictionary, each with the reason


def render(
    collection: Collection,
    names: list[Name],
    format_: str,
    keep_all: bool = False,
    glossary: Path | None = None,
) -> Export:
    """`names` are some of the collection's; all of it is evidence of which words are harmful."""
    if format_ in _LISTS:
        return Export(_LISTS[format_](names), {})
    from pnames.output.exports.harm import harmful

    words = words_of(names)
    left_out = {} if keep_all else harmful(collection, words)
    left_out |= {word.text: "blocked" for word in words if fold(word.text) in collection.block}
    words = [word for word in words if word.text not in left_out]
    if format_ != "synonyms":
        return Export(dictionaries.WRITERS[format_](words), left_out)
    from pnames.lexicon.forms import forms_of
    from pnames.lexicon.glossary import read_glossary
    from pnames.lexicon.variants import group_forms

    # A rule's words are tokenised, so they must all be words of the dictionaries.
    kept = {word.text for word in words}
    entries = read_glossary(glossary) if glossary else []
    groups = (
        [form.text for form in group.forms if form.text in kept]
        for group in group_forms(forms_of(names), entries, _SYNONYM_SCORE)
    )
    return Export(dictionaries.synonyms(groups), left_out)
