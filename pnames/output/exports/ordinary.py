"""How often ordinary text holds a string that is no name there, as 仓库里 holds 库里."""

from collections import Counter
from collections.abc import Collection

from ahocorasick_rs import AhoCorasick

from pnames.tagger.load import load
from pnames.tagger.training.reference import load_reference


class OrdinaryText:
    """The reference's common words, drawn one after another by their counts. Strings are folded."""

    def __init__(self) -> None:
        counts = load_reference().words
        self.size = sum(counts.values())  # in words
        self._words: Counter[str] = Counter()
        self._heads: Counter[str] = Counter()
        self._tails: Counter[str] = Counter()
        # The tagger takes out words that hold a name: 马克思主义 says nothing against 马克思.
        for (word, count), spans in zip(counts.items(), load().tag_many([*counts]), strict=True):
            if not spans:
                self._words[word] = count
                for cut in range(1, len(word) + 1):
                    self._heads[word[:cut]] += count
                    self._tails[word[-cut:]] += count

    def rates(self, strings: Collection[str]) -> dict[str, float]:
        """Each string's occurrences for one word of text, inside words and across them."""
        expected = {string: self._across(string) for string in strings}
        patterns = list(expected)
        matcher = AhoCorasick(patterns)
        for word, count in self._words.items():
            for number, _, _ in matcher.find_matches_as_indexes(word, overlapping=True):
                expected[patterns[number]] += count
        return {string: count / self.size for string, count in expected.items()}

    def _across(self, string: str) -> float:
        """The expected count as one word's tail, any whole words, and another's head."""
        reaching = {cut: float(self._tails[string[:cut]]) for cut in range(1, len(string))}
        for cut in reaching:
            for start in range(1, cut):
                reaching[cut] += reaching[start] * self._words[string[start:cut]] / self.size
        return sum(n * self._heads[string[cut:]] for cut, n in reaching.items()) / self.size
