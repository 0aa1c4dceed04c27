"""Find foreign names written by sound in Chinese text.

>>> import pnames
>>> [span.text for span in pnames.load().tag("克林顿访问了伯克利大学")]
['克林顿', '伯克利']
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pnames.errors import InputError, PnamesError
    from pnames.lexicon.keys.linker import LinkedSpan, Linker
    from pnames.tagger.adapt import adapt
    from pnames.tagger.load import load
    from pnames.tagger.protocol import Tagger
    from pnames.tagger.spans import Span

__all__ = ["InputError", "LinkedSpan", "Linker", "PnamesError", "Span", "Tagger", "adapt", "load"]

_HOMES = {
    "InputError": "errors",
    "LinkedSpan": "lexicon.keys.linker",
    "Linker": "lexicon.keys.linker",
    "PnamesError": "errors",
    "Span": "tagger.spans",
    "Tagger": "tagger.protocol",
    "adapt": "tagger.adapt",
    "load": "tagger.load",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that a command loads only what it needs."""
    if name not in _HOMES:
        raise AttributeError(f"module 'pnames' has no attribute {name!r}")
    return getattr(import_module(f"pnames.{_HOMES[name]}"), name)
