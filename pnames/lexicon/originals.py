"""The words of the source text that could be names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pnames.lexicon import parameters
from pnames.lexicon.book import Book
from pnames.lexicon.kernel import layout
from pnames.lexicon.normal import key_of, normal_parts
from pnames.lexicon.syllables import is_written_by_sound
from pnames.text.latin import fit, plain

_KATAKANA = "ァ-ヺー"
_LETTERS = r"[^\W\d_\u2e80-\U0010ffff]+"
# An apostrophe stands inside Li'sar, but ends the name in Rick's and Rick'll.
WORD = re.compile(rf"{_LETTERS}(?:['’](?!(?i:s|d|m|t|ll|re|ve)\b){_LETTERS})*|[{_KATAKANA}]{{2,}}")
# Placeholders, tags, escapes and addresses.
MARKUP = re.compile(r"\{[^{}]*\}|<[^<>]*>|[$%@#][\w.(]+|\\[a-zA-Z]|\w+://[!-~]+|\w*_\w*", re.ASCII)
_JOINT = re.compile(r"\.? ?|[-‐–・＝=]")
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "del",
    "da",
    "di",
    "du",
    "la",
    "le",
    "al",
    "el",
    "bin",
    "of",
}


class Phrase(NamedTuple):
    """An occurrence of an original. The numbers are those of its words in the record."""

    first: int
    last: int  # exclusive


class SourceText:
    """An original is a word or a run of capitalised words, known by its plain letters."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.phrases: dict[int, dict[str, list[Phrase]]] = {}  # by record
        self.records: dict[str, list[int]] = defaultdict(list)  # by original
        self._written: dict[str, Counter[str]] = defaultdict(Counter)
        # For a record that is nothing but a name: the key that faces each of its originals.
        self.facing: dict[int, dict[str, str]] = {}
        letters_of = cache(plain)
        for index, record in enumerate(book.records):
            if record.original and record.text:
                own = self.phrases.setdefault(index, {})
                for text, phrase in _phrases(record.original):
                    own.setdefault(letters := letters_of(text), []).append(phrase)
                    self._written[letters][text] += 1
                for letters in own:
                    self.records[letters].append(index)
                if len(record.text) <= layout.LONGEST and plain(record.original) in own:
                    self.facing[index] = _facing(record.original, record.text)

    def has(self, record: int, key: str) -> bool:
        """Whether a record's Chinese text holds a spelling, tagged or not."""
        return key in key_of(self._book.texts[record])

    def kept(self, original: str) -> int:
        """In how many of its records the Chinese text has it as it is."""
        word, texts = self.text_of(original), self._book.texts
        return sum(word in texts[n] and not texts[n].isascii() for n in self.records[original])

    def text_of(self, original: str) -> str:
        """As it is mostly written, with one capital first if it ever has."""
        ways = self._written[original]
        return max(ways, key=lambda text: (not text.isupper(), text[0].isupper(), ways[text]))

    def is_capitalised(self, original: str) -> bool:
        """Whether it mostly is, as a name would be."""
        ways = self._written[original]
        return 2 * sum(n for text, n in ways.items() if not text[0].islower()) > ways.total()


def _facing(original: str, text: str) -> dict[str, str]:
    """The whole, and word by word if the parts are as many. Nothing if it is not by sound."""
    words, parts = WORD.findall(original), normal_parts(text)
    key = "".join(parts)
    sounds = fit(key, plain(original)) >= parameters.SOUNDS_POSSIBLE * len(key)
    if not (sounds or is_written_by_sound(key)):
        return {}
    each = zip(map(plain, words), parts, strict=True) if len(words) == len(parts) else ()
    return dict(each) | {plain(original): key}


def _phrases(original: str) -> Iterator[tuple[str, Phrase]]:
    text = MARKUP.sub("|", original)
    words = list(WORD.finditer(text))
    for first, word in enumerate(words):
        yield word[0], Phrase(first, first + 1)
        if word[0][0].islower():
            continue
        for last in range(first + 1, min(first + parameters.MOST_WORDS, len(words))):
            following = words[last][0]
            if not _JOINT.fullmatch(text, words[last - 1].end(), words[last].start()):
                break
            if not following[0].islower() or text[words[last].start() - 1] == "-":
                yield text[word.start() : words[last].end()], Phrase(first, last + 1)
            elif following not in _PARTICLES:
                break
