"""From chosen names to the bytes of an export."""

from typing import NamedTuple

from pnames.bootstrap.workspace import encode_lines
from pnames.bootstrap.workspace.names import Name
from pnames.lexicon.glossary import Glossary
from pnames.output.exports import dictionaries, termbases
from pnames.output.exports.collection import Collection
from pnames.output.exports.words import words_of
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
    from pnames.output.exports.harm import harmful

    words = words_of(names)
    rules = _synonyms(names, glossary) if format_ == "synonyms" else []
    if format_ == "synonyms":
        joined = {text for rule in rules for text in rule}
        words = [word for word in words if word.text in joined]
    left_out = {} if keep_all else harmful(collection, words)
    left_out = {word: why for word, why in left_out.items() if word not in glossary.entries}
    left_out |= {word.text: "blocked" for word in words if fold(word.text) in collection.block}
    words = [word for word in words if word.text not in left_out]
    if format_ != "synonyms":
        return Export(dictionaries.WRITERS[format_](words), left_out)
    # A rule's words are tokenised, so they must all be words of the dictionaries.
    kept = {word.text for word in words}
    return Export(dictionaries.synonyms([t for t in rule if t in kept] for rule in rules), left_out)


def _synonyms(names: list[Name], glossary: Glossary) -> list[list[str]]:
    from pnames.lexicon import parameters
    from pnames.lexicon.forms import forms_of
    from pnames.lexicon.names import cluster_forms

    return [
        [form.text for form in sorted(cluster.forms, key=lambda form: -form.count)]
        for cluster in cluster_forms(forms_of(names), glossary, parameters.SYNONYM).all()
        if len(cluster.forms) > 1
    ]
