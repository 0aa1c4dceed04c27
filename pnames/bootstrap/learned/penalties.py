"""More evidence on each candidate, for a tagger that has learned from the very text it reads."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from pnames.bootstrap.learned.candidates import Candidate
from pnames.tagger.training.induction.generic import generic_words
from pnames.tagger.training.reference import Reference
from pnames.text.dots import DOTS, parts

_SLOPE, _BIAS = 0.6, -1.1  # such a tagger is too sure of a rare string
_MANY = 40_000  # with far fewer spellings than this, a letter that none of them has proves little


class Doubts:
    def __init__(self, likely: Sequence[Candidate], reference: Reference) -> None:
        spellings = {part for candidate in likely for part in parts(candidate.text)}
        self._scale = _MANY / max(len(spellings), 1)
        self._firsts = Counter(part[0] for part in spellings)
        self._lasts = Counter(part[-1] for part in spellings)
        self._letters = Counter(char for part in spellings for char in set(part))
        self._in_words = reference.in_words()
        self._listed = {name for names in reference.names.values() for name in names}
        self._places = {
            candidate.text: candidate.proposed
            for candidate in likely
            if candidate.proposed >= 20 and 2 * candidate.types.get("PER", 0) < candidate.proposed
        }

    def weigh(self, candidate: Candidate, evidence: dict[str, float]) -> dict[str, float]:
        """The evidence, with further kinds added."""
        text, count = candidate.text, candidate.proposed
        ends = [text[:size] for size in range(2, len(text))] + [text[1:], text[2:]]
        place = max(self._places.get(end, 0) for end in ends)
        edges = min(self._odds(self._firsts, text[0]), self._odds(self._lasts, text[-1]))
        weakest = min(self._odds(self._letters, char) for char in "".join(parts(text)))
        has_generic = text.startswith(generic_words("LOC", "MISC", "direction"))
        has_generic |= text.endswith(generic_words() + generic_words("after"))
        is_person = 2 * candidate.types.get("PER", 0) > count
        # Slips are rare strings, so what is met often needs none of these doubts.
        doubts = {
            "rare": (_SLOPE - 1) * max(evidence["tagger"], 0) + _BIAS,
            "letters": 0.45 * min(edges, 1) + 0.65 * min(weakest, 0),  # 塔夫绸
            "place inside": -1.5 * (place > 8 * count),  # 埃及开罗
            "generic word": -1.5 * has_generic,  # 郡赛德伯
        }
        return evidence | {
            "reference": 1.5 * (len(text) > 2 and text in self._listed),
            "word inside": -3.0 * any(word in text[1:-1] for word in generic_words("between")),
            # The tagger allows that a long run is two names, but two persons seldom recur so.
            "long": 1.2 * (is_person and count > 2 and max(map(len, parts(text))) > 6),
            "dot": 1.2 * any(dot in text for dot in DOTS),
            **{kind: odds * min(1, 3 / count) ** 0.5 for kind, odds in doubts.items()},
        }

    def _odds(self, counts: Mapping[str, int], char: str) -> float:
        """How much likelier other candidates are to have this character than common words are."""
        others = max(counts.get(char, 0) - 0.5, 0.5) * max(self._scale, 1)
        return math.log(others / math.sqrt(self._in_words[char] + 30))
