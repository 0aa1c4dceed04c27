"""The sets of words that share their keys, as a search engine's synonyms."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from anyascii import anyascii

from pnames.lexicon.keys.entries import DOUBTFUL, GUEST, ORDINARY, UNSURE, Rendering, Witness
from pnames.lexicon.keys.linker import Linker
from pnames.lexicon.normal import key_of
from pnames.text.script import fold, traditional

_WITNESSES = {
    Witness.NAME_LIST: "a name list",
    Witness.GLOSS: "glosses",
    Witness.WIKIPEDIA: "Wikipedia",
    Witness.DICTIONARY: "the dictionary",
    Witness.SOUND: "sound",
    Witness.WORKSPACE: "a gloss in the workspace",
    Witness.GLOSSARY: "the glossary",
}
# Analyzers drop these, and a server refuses a rule that has lost a word: Lucene's English list.
_STOP_WORD = re.compile(
    r"(?i)\b(?:a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the"
    r"|their|then|there|these|they|this|to|was|will|with)\b"
)


class Synonym(NamedTuple):
    """One spelling of a name, in each way that it is written."""

    words: list[str]
    reason: str | None  # why it has this key; None for a key of its own


class SynonymSet(NamedTuple):
    key: str
    spellings: list[Synonym]
    originals: list[str]

    def rule(self, left_out: Container[str]) -> tuple[str, list[str]]:
        """The reason for it in a line, and its words."""
        kept = [
            (words, spelling.reason)
            for spelling in self.spellings
            if (words := [word for word in spelling.words if word not in left_out])
        ]
        reasons = (f"{own[0]} by {why}" for own, why in kept if why)
        words = [word for own, _ in kept for word in own]
        reason = f"{self.key}: {', '.join(reasons) or 'the same characters in both scripts'}"
        return reason, words + self.originals if words else []


def synonym_sets(words: Iterable[str], linker: Linker) -> Iterator[SynonymSet]:
    """For the keys of these words, in their order, with each region's spellings of those keys.

    No word is in two sets. Dotted names are left to their parts, as analyzers cut at a dot.
    A spelling stays with its own original, so 西弗吉尼亚 is no synonym of 弗吉尼亚.
    """
    keys_of = partial(linker.keys_of, follow=False)
    met: dict[tuple[str, ...], list[str]] = defaultdict(list)
    originals: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for word in filter(str.isalpha, words):
        keys, latin = keys_of(word)
        met[keys].append(word)
        originals[keys] += filter(None, [latin])
    for keys, own in met.items():
        entries = linker.keyed(keys[0]) if len(keys) == 1 else []
        known: dict[str, Rendering] = {}
        for rendering in (r for entry in entries for r in entry.renderings if not r.flags & GUEST):
            known.setdefault(rendering.joined, rendering)
        written: dict[str, list[str]] = defaultdict(list)
        for word in own:
            written[key_of(word)].append(word)
        for text, rendering in known.items():
            is_wanted = rendering.regions or rendering.source in (
                Witness.WORKSPACE,
                Witness.GLOSSARY,
            )
            is_plain = text == rendering.text and not (rendering.via and rendering.via in text)
            if is_wanted and is_plain and not rendering.flags & ORDINARY:
                written.setdefault(text, [])
        spellings = []
        for text, forms in written.items():
            found = known.get(text)
            both = found.written if found and found.written else ()
            forms += both if len(both) == 2 else _in_both_scripts(next(iter((*forms, *both)), text))
            kept = [w for w in dict.fromkeys(forms) if w in own or keys_of(w)[0] == keys]
            spellings += [Synonym(kept, _reason(found) if found else None)] * bool(kept)
        latins = [*originals[keys], *(entry.latin for entry in entries if originals[keys])]
        yield SynonymSet(" ".join(keys), spellings, _originals(linker, keys, latins))


def _in_both_scripts(word: str) -> tuple[str, str]:
    return fold(word), traditional(fold(word))


def _reason(rendering: Rendering) -> str:
    is_unsure = rendering.flags & (UNSURE | DOUBTFUL) and rendering.source is not Witness.SOUND
    notes = [*rendering.regions, *["unsure"] * bool(is_unsure)]
    return _WITNESSES[rendering.source] + (f" ({' '.join(notes)})" if notes else "")


def _originals(linker: Linker, keys: tuple[str, ...], latins: list[str]) -> list[str]:
    """With and without accents, if they lead back to this key and any analyzer keeps them whole."""
    own = (
        latin
        for latin in dict.fromkeys(latins)
        if len(latin) > 2 and not _STOP_WORD.search(latin) and (linker.key_for(latin),) == keys
    )
    spelled = (text for latin in own for text in (latin, anyascii(latin)))
    return list({text.lower(): text for text in spelled}.values())
