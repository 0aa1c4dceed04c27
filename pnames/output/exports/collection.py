"""The names that there are to export, and the choice among them."""

import gzip
import random
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pnames.bootstrap.workspace import ALLOW, BLOCK, read_names
from pnames.bootstrap.workspace.names import Name, add_forms
from pnames.errors import InputError
from pnames.lexicon.glossary import Glossary
from pnames.output.exports.terms import forbidden, terms_of, with_glossary
from pnames.sources.wordlists import read_word_list
from pnames.text.damage import clean_name
from pnames.text.script import fold, name_key


class Collection(msgspec.Struct):
    """The names of a workspace, or else a glossary's or the bundled ones. The lists are folded."""

    root: Path | None
    names: list[Name]
    allow: set[str]
    block: set[str]

    @classmethod
    def open(
        cls,
        root: Path | None,
        allow: Iterable[Path] = (),
        block: Iterable[Path] = (),
        glossary: Glossary | None = None,
    ) -> "Collection":
        """The lists given here add to the workspace's own."""
        if root:
            names = _cleaned(read_names(root))
        else:
            names = [*terms_of(glossary)] if glossary else bundled_names()
        allowed, blocked = (
            set(map(fold, listed(root, own, given)))
            for own, given in ((ALLOW, allow), (BLOCK, block))
        )
        return cls(root, names, allowed, blocked)


class Choice(msgspec.Struct, frozen=True):
    """Which names are wanted. The sample is drawn from those that pass the rest."""

    types: tuple[str, ...] = ()
    min_score: float = 0
    min_count: int = 0
    new: bool = False
    sample: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise InputError(f"--min-score is from 0 to 1, so it cannot be {self.min_score}")


def _cleaned(names: list[Name]) -> list[Name]:
    """Without damage. A name that differs from an earlier one only by that adds to its counts."""
    if all(clean_name(text) == text for name in names for text in name.forms or [name.name]):
        return names
    merged: dict[str, Name] = {}
    for name in names:
        whole = merged.setdefault(
            name_key(name.name), replace(name, count=0, documents=0, forms={})
        )
        whole.documents += name.documents
        for text, count in (name.forms or {name.name: name.count}).items():
            add_forms(whole, {clean_name(text): count})
    return list(merged.values())


def bundled_names() -> list[Name]:
    packed = (files("pnames") / "data/names.jsonl.gz").read_bytes()
    return msgspec.json.Decoder(Name).decode_lines(gzip.decompress(packed))


def listed(root: Path | None, own: str, given: Iterable[Path] = ()) -> list[str]:
    """The names in one of a workspace's lists as it stands now, and in the given files."""
    paths = [root / own, *given] if root and (root / own).exists() else given
    return list(dict.fromkeys(word for path in paths for word in read_word_list(path)))


def choose(collection: Collection, choice: Choice, glossary: Glossary) -> list[Name]:
    """In their order, which is best first."""
    names = [
        name
        for name in (with_glossary(collection.names, glossary) if glossary else collection.names)
        if name.score >= choice.min_score
        and name.count >= choice.min_count
        and (not choice.types or name.type in choice.types)
        and not (collection.block and fold(name.name) in collection.block)
    ]
    if choice.new:
        from pnames.tagger.load import load_learned
        from pnames.tagger.modelfile import BUNDLED

        known = load_learned(BUNDLED).knows(name.name for name in names)
        names = [name for name, met in zip(names, known, strict=True) if not met]
    if choice.sample is not None and choice.sample < len(names):
        drawn = random.Random(choice.seed).sample(range(len(names)), choice.sample)
        names = [names[number] for number in sorted(drawn)]
    return names


def spellings(name: Name) -> list[str]:
    """The approved or commonest first, then the others that were met or are forbidden."""
    met = (
        sorted(name.forms, key=lambda form: -name.forms[form])
        if len(name.forms) > 1
        else name.forms
    )
    return list(dict.fromkeys([name.name, *met, *forbidden(name)]))
