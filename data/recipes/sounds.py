"""Write pnames/data/sounds.npz. It needs letters.json.gz and the bundled model.

edits        the weights of the phonetic distance
listed       hashes of the names in any list; and in `famous`, of those in a general dictionary
attested     hashes of pairs with one original; and in `plausible`, of pairs that could have one
regional     pairs of hashes: the mainland name of a thing, and that of Taiwan or Hong Kong
exonyms      hashes of names with the originals that they do not sound much like: 埃及 and Egypt
met          hashes of the names in general text; and in `frequencies`, how common each is
japanese     hashes of the first two and the last two characters of Japanese names
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from pathlib import Path

import numpy as np

from pnames.lexicon.arrays import Ints, distinct
from pnames.lexicon.candidates import candidates
from pnames.lexicon.normal import key_of, normal_parts
from pnames.lexicon.parameters import SOUNDS_RIGHT
from pnames.lexicon.phonetic import PhoneticDistance, phonetic_odds
from pnames.lexicon.tables import VERSION, exonym_hashes, hashes_of, japanese_ends, pair_hashes
from pnames.sources.lines import read_lines
from pnames.tagger.load import load
from pnames.text.latin import fit, plain
from recipes.documents import DATA, FICTION, MORE_NEWS, NEWS, books
from recipes.edits import learn_edits
from recipes.renderings import (
    CAPITALISED,
    Pair,
    alike,
    by_original,
    could_be_one,
    dictionary,
    family,
    famous,
    is_sounded,
    training_and_held_out,
)


def regional(sounded: set[Pair]) -> set[tuple[str, str]]:
    """Dictionary entries that are marked as another region's, each with the usual name."""
    usual = by_original(sounded)
    originals = by_original({(letters, name) for name, letters in sounded})
    found = set()
    for entry, definitions in dictionary():
        name = key_of(entry)
        for definition in definitions:
            words = CAPITALISED.search(re.sub(r"\(.*?\)", "", definition))
            if other := re.search(r"(?:variant|equivalent) of (?:\S+\|)?([^\s\[|,]+)", definition):
                found.add((name, key_of(other[1])))
            elif words and re.search(r"\((?:Tw|HK|Cantonese)\b", definition):
                letters = plain(words[0].split()[-1])
                # Taiwan's 达卡 is Dakar, but elsewhere it is Dhaka.
                if not any(other != letters for other in originals[name]):
                    found.update((name, other) for other in usual[letters])
    return {(a, b) for a, b in found if a != b and len(a) > 1 and originals[b]}


def sounding(pairs: list[Pair], edits: Ints, least: float) -> list[Pair]:
    return list(compress(pairs, phonetic_odds(pairs, edits) > least))


def attested(training: set[Pair], edits: Ints) -> list[Pair]:
    """Pairs of names with one original. The phonetic distance weeds out the lists' slips."""
    pairs = sorted(alike({pair for pair in training if len(pair[0]) > 1 and fit(*pair) > -6}))
    return sounding(pairs, edits, 4)


def plausible(known: set[Pair], edits: Ints) -> list[Pair]:
    """Pairs of which one fits the other's original about as well: not 安娜 and 汉娜."""
    originals = by_original({(letters, name) for name, letters in known})
    names = sorted(originals)
    near = candidates(names, 50)
    near = near[PhoneticDistance(names, edits).odds(near) > 6.5]
    return [(a, b) for a, b in np.array(names)[near].tolist() if could_be_one(a, b, originals)]


def document_counts(shared: Path) -> Counter[str]:
    """The documents that have each name or part of one."""
    tagger = load()
    counts: Counter[str] = Counter()
    for _, documents in books(shared, NEWS + MORE_NEWS + FICTION, "counts"):
        for spans in tagger.tag_many(documents):
            counts.update({part for span in spans for part in normal_parts(span.text)})
    return counts


def both_hashes(pairs: Iterable[Pair]) -> Ints:
    return hashes_of(name for pair in pairs for name in pair).reshape(-1, 2)


def steps(hashes: Ints) -> Ints:
    return np.diff(distinct(hashes), prepend=0).astype(np.uint32)


def learn(shared: Path) -> dict[str, Ints]:
    training, _ = training_and_held_out(shared / "lists")
    edits = learn_edits({pair for pair in training if is_sounded(*pair)})
    # To be known, a name may be further from the rules, as 贝克汉姆 is from Beckham.
    known = {pair for pair in training if len(pair[0]) > 1 and fit(*pair) > 0}
    in_dictionary = famous()
    usual = {pair for pair in in_dictionary if is_sounded(*pair)}
    meanings = by_original({(family(o), name) for name, o in in_dictionary if fit(name, o) > -6})

    def hashed(pairs: list[Pair]) -> Ints:
        """Some list has 卡特 for Kate, but the dictionary knows that 凯特 and 卡特 are two."""
        kept = (
            (a, b)
            for a, b in pairs
            if not (a in meanings and b in meanings and set(meanings[a]).isdisjoint(meanings[b]))
        )
        return pair_hashes(*both_hashes(kept).T)

    far = by_original(
        {(o, n) for n, o in training if len(n) > 1 and fit(n, o) < SOUNDS_RIGHT * len(n)}
    )
    same = hashed(attested(training, edits))
    counts = {name: n for name, n in sorted(document_counts(shared).items()) if n > 1}
    met, first = np.unique(hashes_of(counts), return_index=True)
    japanese = read_lines(shared / "lists/japanese-persons.txt.gz")
    ends = Counter(end for _, name in japanese for end in japanese_ends(key_of(name)))
    return {
        "version": np.array(VERSION),
        "edits": edits,
        "listed": steps(hashes_of(name for name, _ in known)),
        "famous": steps(hashes_of(meanings)),
        "attested": steps(same),
        "plausible": steps(np.setdiff1d(hashed(plausible(known, edits)), same)),
        "regional": both_hashes(sounding(sorted(regional(usual)), edits, 0.5)),
        "exonyms": steps(np.concatenate([exonym_hashes(name, own) for name, own in far.items()])),
        "met": steps(met),
        "frequencies": np.log2(list(counts.values())).astype(np.int8)[first],
        "japanese": steps(hashes_of(end for end, count in ends.items() if count > 1)),
    }


if __name__ == "__main__":
    np.savez_compressed(DATA / "sounds.npz", allow_pickle=False, **learn(Path(sys.argv[1])))
