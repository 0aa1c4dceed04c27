"""Everything that can be tuned in learning from scratch.

`benchmarks/ablation.py` switches each of the RULES off in turn, and shows what it is worth.
"""

from typing import Any

import msgspec

from pnames.tagger.training.fit import Schedule
from pnames.tagger.training.gate import Thresholds


class Parameters(msgspec.Struct, frozen=True):
    # Sorting the reference's names.
    rounds: int = 6  # of expectation maximisation
    long_natives: float = 1 / 12  # the share of long persons that start a kind of their own
    generic_penalty: float = 12  # log-odds against a name that ends in a generic word: 德国
    native_penalty: float = 16  # times the share of a place's count that has a word such as 省
    stems: bool = True  # whether 巴西队 counts for 巴西
    homophones: float = 0.06  # the share of a character's probability that its homophones lend

    # Synthetic examples. Each kind of pattern has its share of them.
    synthetic: int = 6_000  # and one more for every few pseudo-labelled ones
    invented: float = 0.6  # the share of their names that no list has
    patterns: dict[str, float] = msgspec.field(
        default_factory=lambda: {
            "name": 30,
            "joined": 6,
            "adjacent": 10,
            "generic": 18,
            "native": 22,
            "words": 20,
        }
    )

    # Self-training.
    generations: int = 3  # of taggers that are trained on the last one's names
    examples: int = 200_000  # pseudo-labelled, at most
    usage: bool = True  # whether what the last tagger found is a feature of the next
    sure: float = 0.85  # the least score of a name that teaches spelling
    gate: Thresholds = Thresholds(0.015, 0.0004)
    # The examples were labelled by the features, so only without them is anything new learned.
    schedule: Schedule = Schedule(
        {"own": 0.4, "names": 0.3, "usage": 0.3, "characters": 0.3, "spelling": 0.1, "words": 0.05},
        epochs=2,
        rate=0.05,
        own_rate=0.1,
        least_pairs=4,
    )


DEFAULTS = Parameters()
RULES: dict[str, dict[str, Any]] = {
    "long native names": {"long_natives": 0},
    "generic endings": {"generic_penalty": 0},
    "native suffixes": {"native_penalty": 0},
    "stems": {"stems": False},
    "homophones": {"homophones": 0},
    "invented names": {"invented": 0},
    **{
        f"{kind} patterns": {"patterns": DEFAULTS.patterns | {kind: 0}}
        for kind in ("joined", "adjacent", "generic", "native", "words")
    },
    "usage features": {"usage": False},
    "the last generation": {"generations": DEFAULTS.generations - 1},
}
