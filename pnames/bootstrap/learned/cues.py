"""The characters and cue words that tell most about names, by mutual information."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.records import Character, CueWord, Side
from pnames.sense.information import commonest_first, mutual_information
from pnames.tagger.training.reference import Reference
from pnames.text.script import HAN, fold

_CHARACTERS, _CUE_WORDS = 600, 300
_LONGEST_WORD = 4
_LEAST_COUNT = 3


def rank_characters(
    reference: Reference, names: Sequence[Name], earlier: Sequence[Character], now: int
) -> list[Character]:
    """The seeds, then by what a character tells of being in a name rather than a word, in bits."""
    in_names = Counter(re.findall(f"[{HAN}]", fold("".join(name.name for name in names))))
    in_words = reference.in_words()
    sizes = {"name": in_names.total(), "word": in_words.total()}
    bits = {
        char: round(_information({"name": count, "word": in_words[char]}, sizes), 8)
        for char, count in in_names.items()
        if count * sizes["word"] > 2 * in_words[char] * sizes["name"]
    }
    since = {item.character: item.iteration for item in earlier}
    seeds = [char for char, iteration in since.items() if not iteration]
    ranked = dict.fromkeys(seeds + sorted(bits, key=lambda char: (-bits[char], char)))
    return [Character(c, bits.get(c, 0.0), since.get(c, now)) for c in ranked][:_CHARACTERS]


def rank_cue_words(
    reference: Reference, names: Sequence[Name], earlier: Sequence[CueWord], now: int
) -> list[CueWord]:
    """By what a word tells of the type beside it, in the reference and in the names' examples."""
    since = {(cue.word, cue.side): cue.iteration for cue in earlier}
    ranked = []
    sides: dict[Side, Mapping[str, Mapping[str, int]]] = {
        "left": reference.left,
        "right": reference.right,
    }
    for side, by_type in sides.items():
        table: dict[str, Counter[str]] = defaultdict(Counter)
        for kind, counts in by_type.items():
            for word, count in counts.items():
                table[word][kind] += count
        for name in names:
            for example in name.examples[:1]:
                word = _beside(example.text, example.start, example.end, side, reference.words)
                table[word][name.type] += 1
        sizes: Counter[str] = Counter()
        for row in table.values():
            sizes.update(row)
        for word, row in table.items():
            if word and (total := row.total()) >= _LEAST_COUNT:
                counts = commonest_first(row)
                shares = {kind: round(count / total, 3) for kind, count in counts.items()}
                kind, first = next(iter(counts)), since.get((word, side), now)
                cue = CueWord(word, side, kind, shares[kind], first, counts, shares)
                ranked.append((-round(_information(row, sizes), 10), word, side, cue))
    return [cue for *_, cue in sorted(ranked)[:_CUE_WORDS]]


def _information(counts: Mapping[str, int], sizes: Mapping[str, int]) -> float:
    """I(this value or another; class), from the value's count in each class and their sizes."""
    others = {kind: size - counts.get(kind, 0) for kind, size in sizes.items()}
    return mutual_information({True: counts, False: others})


def _beside(text: str, start: int, end: int, side: Side, words: Mapping[str, int]) -> str:
    """The longest common word on one side of a name; empty if there is none."""
    is_left = side == "left"
    near = fold(text[:start][-_LONGEST_WORD:] if is_left else text[end : end + _LONGEST_WORD])
    while near and near not in words:
        near = near[1:] if is_left else near[:-1]
    return near
