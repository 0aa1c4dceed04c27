"""Opens a model of either kind as a tagger."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from pnames.errors import InputError
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import BUNDLED, damaged, read_model
from pnames.tagger.protocol import Tagger


def load(
    path: str | PathLike[str] | None = None,
    *,
    min_score: float | None = None,
    allow: Iterable[str] = (),
    block: Iterable[str] = (),
) -> Tagger:
    """The tagger of a model file, of a workspace folder or, with no path, the bundled one.

    Spans that score below `min_score` are left out; the default is the model's own threshold.
    Names in `allow` are always tagged and those in `block` never, in either script. A
    workspace's `block.txt` adds to `block`.
    """
    if min_score is not None and not 0 <= min_score <= 1:
        raise InputError(f"a score is from 0 to 1, so the least cannot be {min_score}")
    if isinstance(allow, str) or isinstance(block, str):
        raise TypeError("allow and block take lists of names, not one string")
    file = model_file(path)
    tagger: Tagger
    if is_sconf(file):
        from pnames.tagger.sconf import SconfTagger

        tagger = SconfTagger.load(file)
    else:
        tagger = load_learned(file, min_score)
    allow, block = list(allow), list(block)
    if path is not None and (own := Path(path, "block.txt")).is_file():
        from pnames.sources.wordlists import read_word_list

        block += read_word_list(own)
    if allow or block or not isinstance(tagger, LearnedTagger):
        from pnames.tagger.lists import ListedTagger

        return ListedTagger(tagger, allow, block, min_score or 0)
    return tagger


def model_file(path: str | PathLike[str] | None) -> Path:
    file = BUNDLED if path is None else Path(path)
    if file.is_dir():
        file /= "model.pnm"
    if not file.is_file():
        raise InputError(f"{file}: no such model; `pnames run -w DIR` and `pnames train` make one")
    return file


def is_sconf(file: Path) -> bool:
    """Whether this is the paper's model, which is JSON."""
    with file.open("rb") as stream:
        return stream.read(1) == b"{"


def load_learned(file: Path, min_score: float | None = None) -> LearnedTagger:
    if is_sconf(file):
        raise InputError(f"{file}: this needs a learned model, not one of the paper's method")
    try:
        return LearnedTagger(read_model(file), min_score)
    except ValueError as error:
        raise damaged(file, error) from None
