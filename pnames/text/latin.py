"""How well a run of Latin letters matches the sound of a name's characters."""

import gzip
import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import msgspec
from anyascii import anyascii

LONGEST_PIECE = 5  # letters that one character can render: 施 for "sch", 斯 for "s", 琼 for "jung"
_STRAY_LETTER = -2.5  # log-odds of a letter that no character renders
_SILENT_CHARACTER = -6.0  # and of a character that renders no letter, unless it is known to
_BORROWED = -1.5  # and of a piece seen only with other characters of the same syllable

_NOT_A_LETTER = re.compile("[^a-z]+")


class Letters(msgspec.Struct):
    """The learned table: log-odds, in tenths, that a character or syllable renders some letters."""

    version: Literal[2]
    characters: dict[str, dict[str, int]]
    syllables: dict[str, dict[str, int]]
    readings: dict[str, str]  # the characters of each syllable, which spares importing pypinyin


def plain(latin: str) -> str:
    """Its letters alone, as ASCII in lower case: "Jean-Noël" gives "jeannoel", and Иван "ivan"."""
    return _NOT_A_LETTER.sub("", anyascii(latin).lower())


@cache
def letters_table() -> Letters:
    data = (files("pnames") / "data/letters.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(data), type=Letters)


@cache
def _readings() -> dict[str, str]:
    return {char: sound for sound, chars in letters_table().readings.items() for char in chars}


def reading(char: str) -> str:
    """A folded character's syllable; empty if it has none."""
    return _readings().get(char, "")


@cache
def _pieces(char: str) -> dict[str, float]:
    table = letters_table()
    own = table.characters.get(char, {})
    borrowed = _BORROWED if own else _BORROWED / 2
    shared = table.syllables.get(reading(char), {})
    pieces = {"": _SILENT_CHARACTER} | {p: w / 10 + borrowed for p, w in shared.items()}
    pieces |= {piece: weight / 10 for piece, weight in own.items()}
    return pieces | {"": min(pieces[""], _SILENT_CHARACTER / 2)}


def could_begin(chars: str, letters: str) -> bool:
    """A quick test of whether the first of these characters renders the first of these letters."""
    return bool(chars) and not _openings(chars[0]).isdisjoint((letters[:1], letters[:2]))


@cache
def _openings(char: str) -> frozenset[str]:
    return frozenset(
        piece[:2] for piece, weight in _pieces(char).items() if piece and weight > _BORROWED
    )


@lru_cache(1 << 16)
def fit(chars: str, letters: str) -> float:
    """Log-odds that these folded characters render these plain letters: 维罗纳 and "verona"."""
    size = len(letters)
    best = [_STRAY_LETTER * end for end in range(size + 1)]  # by the letters used so far
    endings = [
        [(start, letters[start:end]) for start in range(max(0, end - LONGEST_PIECE), end + 1)]
        for end in range(size + 1)
    ]
    for char in chars:
        weight_of = _pieces(char).get
        before, best = best, []
        score = -1e9
        for ending in endings:
            score += _STRAY_LETTER
            for start, piece in ending:
                if (weight := weight_of(piece)) is not None and before[start] + weight > score:
                    score = before[start] + weight
            best.append(score)
    return best[size]
