"""From chosen names to the bytes of an export."""

from collections.abc import Iterable
from typing import NamedTuple

from pnames.bootstrap.workspace import encode_lines
from pnames.bootstrap.workspace.names import Name
from pnames.lexicon.glossary import Glossary
from pnames.output.exports import dictionaries, termbases
from pnames.output.exports.collection import Collection
from pnames.output.exports.words import Word, words_of
from pnames.text.script import fold


class Export(NamedTuple):
    data: bytes
    left_out: dict[str, str]  # the words kept out of a dictionary, each with the reason


def render(
    collection: Collection,
    names: list[Name],
    format_: str,
    keep_all: bool,
    glossary: Glossary,
) -> Export:
    """`names` are some of the collection's; all of it is evidence of which words are harmful."""
    if format_ == "csv":
        return Export(termbases.table(names, with_forbidden=bool(glossary)), {})
    if format_ in ("jsonl", "tbx"):
        return Export((termbases.tbx if format_ == "tbx" else encode_lines)(names), {})
    words = words_of(names)
    if format_ == "synonyms":
        return _synonyms(collection, words, keep_all, glossary)
    left_out = _left_out(collection, (word.text for word in words), keep_all, glossary)
    words = [word for word in words if word.text not in left_out]
    return Export(dictionaries.WRITERS[format_](words), left_out)


def _left_out(
    collection: Collection, words: Iterable[str], keep_all: bool, glossary: Glossary
) -> dict[str, str]:
    from pnames.output.exports.harm import harmful

    words = list(words)
    left_out = {} if keep_all else harmful(collection, words)
    left_out = {word: why for word, why in left_out.items() if word not in glossary.entries}
    return left_out | {word: "blocked" for word in words if fold(word) in collection.block}


def _synonyms(
    collection: Collection, words: list[Word], keep_all: bool, glossary: Glossary
) -> Export:
    from pnames.lexicon.keys.linker import Linker
    from pnames.lexicon.keys.synonyms import synonym_sets

    linker = Linker(collection.root, glossary=glossary)
    sets = list(synonym_sets((word.text for word in words), linker))
    chinese = (word for own in sets for spelling in own.spellings for word in spelling.words)
    left_out = _left_out(collection, chinese, keep_all, glossary)
    return Export(dictionaries.synonyms(own.rule(left_out) for own in sets), left_out)
