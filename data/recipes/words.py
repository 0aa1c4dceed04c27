"""Write pnames/data/words.json.gz: the ordinary words of CC-CEDICT and jieba."""

import gzip

import msgspec

from pnames.lexicon.syllables import is_written_by_sound
from pnames.lexicon.words import LONGEST, word_counts
from recipes.documents import DATA
from recipes.model.wordlists import read_cedict, read_jieba

_LEAST = 20  # of jieba's counts; its rarer entries are often names or no words


def main() -> None:
    """Only those that the reference lacks, each with its count in a million words, at least 1."""
    tagged, kinds = read_jieba(), read_cedict()
    size = sum(count for _, count in tagged.values())
    words = {word for word, kind in kinds.items() if "common" in kind}
    words |= {
        word
        for word, (tag, count) in tagged.items()
        if tag in ("n", "v", "vn", "a") and count >= _LEAST
        if len(word) < LONGEST and word not in kinds and not is_written_by_sound(word)
    }
    counts = {
        word: max(1, round(tagged.get(word, ("", 0))[1] * 1e6 / size))
        for word in sorted(words - word_counts().keys())
        if 1 < len(word) <= LONGEST
    }
    (DATA / "words.json.gz").write_bytes(gzip.compress(msgspec.json.encode(counts), mtime=0))


if __name__ == "__main__":
    main()
