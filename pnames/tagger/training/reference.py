"""Counts from a segmented and tagged corpus: what ordinary words and names look like."""

import gzip
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal

import msgspec

from pnames.errors import InputError
from pnames.text.script import HAN, fold

NULL = ""  # the neighbour of a name that has no Chinese word beside it
TAG_TYPES = {"nr": "PER", "ns": "LOC", "nt": "ORG", "nz": "MISC"}

Counts = dict[str, int]
Token = tuple[str, str]  # a word and its tag

# Some copies of PKUC bracket a compound name: [中央/n 电视台/n]nt. Its words count one by one.
_TOKEN = re.compile(r"\[?(.+?)/([A-Za-z]\w*)(?:\]/?\w+)?")
_CHINESE = re.compile(f"[{HAN}]+")
_INSIDE_ORGANISATION = {"n", "vn", "j", "b"}  # the tags of 人民 in 中国 人民 银行


class Reference(msgspec.Struct):
    """Counts only, never text. Every string is folded, and every table is commonest first."""

    format: Literal[1]
    words: Counts  # Chinese words that are not tagged as names
    names: dict[str, Counts]  # one-token names under their tags: nr, ns, nt and nz
    full_names: Counts  # Chinese surname and given name, with a space between: "江 泽民"
    organisations: Counts  # a name and the words that make it an organisation: "北京 大学"
    # The words on each side of names, under PER, LOC, ORG and MISC. The name of a rebuilt
    # organisation is ORG, so 北京大学 counts 大学 on the right of an ORG.
    left: dict[str, Counts]
    right: dict[str, Counts]

    def in_words(self) -> Counter[str]:
        """How often each character stands in a common word."""
        return Counter("".join(word * count for word, count in self.words.items()))


def load_reference(path: Path | None = None) -> Reference:
    """The counts that `encode_reference` wrote; with no path, those of the PKU corpus."""
    source = path or files("pnames") / "data/pkuc.json.gz"
    return msgspec.json.decode(gzip.decompress(source.read_bytes()), type=Reference)


def encode_reference(reference: Reference) -> bytes:
    """Gzipped JSON; equal counts give equal bytes."""
    return gzip.compress(msgspec.json.encode(reference), mtime=0)


def count_reference(lines: Iterable[tuple[int, str]], source: str) -> Reference:
    """Count numbered lines of `word/tag` tokens, tagged as PKUC is. Errors name `source`."""
    words: Counter[str] = Counter()
    full_names: Counter[str] = Counter()
    organisations: Counter[str] = Counter()
    names: dict[str, Counter[str]] = {tag: Counter() for tag in TAG_TYPES}
    left: dict[str, Counter[str]] = {kind: Counter() for kind in TAG_TYPES.values()}
    right: dict[str, Counter[str]] = {kind: Counter() for kind in TAG_TYPES.values()}
    for number, line in lines:
        tokens = list(_join_full_names(_parse(line, f"{source}:{number}")))
        for i, (word, tag) in enumerate(tokens):
            if tag not in TAG_TYPES:
                if _CHINESE.fullmatch(word):
                    words[word] += 1
                continue
            (full_names if " " in word else names[tag])[word] += 1
            kind = TAG_TYPES[tag]
            if tag != "nr" and (rest := _organisation_words(tokens[i + 1 : i + 4])):
                organisations[" ".join([word, *rest])] += 1
                kind = "ORG"
            left[kind][_neighbour(tokens, i - 1)] += 1
            right[kind][_neighbour(tokens, i + 1)] += 1
    if not words or not any(left.values()):
        raise InputError(
            f"{source}: a reference needs Chinese words, and names tagged nr, ns, nt or nz, "
            "as in: 克林顿/nr 访问/v 莫斯科/ns"
        )
    return Reference(
        format=1,
        words=_ranked(words),
        names={tag: _ranked(counts) for tag, counts in names.items()},
        full_names=_ranked(full_names),
        organisations=_ranked(organisations),
        left={kind: _ranked(counts) for kind, counts in left.items()},
        right={kind: _ranked(counts) for kind, counts in right.items()},
    )


def _parse(line: str, place: str) -> list[Token]:
    tokens = []
    for text in line.split():
        if not (match := _TOKEN.fullmatch(text)):
            raise InputError(f"{place}: {text[:40]!r} is not word/tag, as in 莫斯科/ns")
        tag = match[2].lower()
        # Finer tag sets keep the first two letters: nrf is a person, nsf a place.
        tokens.append((fold(match[1]), tag[:2] if tag[:2] in TAG_TYPES else tag))
    return tokens


def _join_full_names(tokens: list[Token]) -> Iterator[Token]:
    """PKUC writes a Chinese name as two `nr` tokens, 江/nr 泽民/nr, and a foreign one as one."""
    i = 0
    while i < len(tokens):
        word, tag = tokens[i]
        i += 1
        if tag == "nr" and (len(word) == 1 or word in word_list("compound-surnames")):
            sizes = [len(other) if its_tag == "nr" else 0 for other, its_tag in tokens[i : i + 2]]
            if sizes == [1, 2]:  # a married name has two surnames: 陈 方 安生
                word, i = f"{word}{tokens[i][0]} {tokens[i + 1][0]}", i + 2
            elif sizes[:1] in ([1], [2]):
                word, i = f"{word} {tokens[i][0]}", i + 1
        yield word, tag


def _organisation_words(following: list[Token]) -> list[str]:
    """The words that make an organisation of the name before them, if any do."""
    for size, (word, tag) in enumerate(following, 1):
        if tag not in _INSIDE_ORGANISATION:
            break
        if word.endswith(word_list("organisation-endings")):
            return [word for word, _ in following[:size]]
    return []


def _neighbour(tokens: list[Token], i: int) -> str:
    word = tokens[i][0].replace(" ", "") if 0 <= i < len(tokens) else NULL
    return word if _CHINESE.fullmatch(word) else NULL


def _ranked(counts: Counter[str]) -> Counts:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple((files("pnames") / f"data/{name}.txt").read_text("utf-8").split())
