"""Listed and invented strings in real contexts, so that every spelling is met in a sentence."""

import random
from collections.abc import Iterator, Sequence

from pnames.tagger.labelled import Labelled
from pnames.tagger.spans import TYPES
from pnames.tagger.training.augment import crossed, frames_of, respelled, swapped
from pnames.text.dots import parts
from pnames.text.script import fold
from recipes.model.wordlists import Lists, chinese_parts


def synthetic(records: Sequence[Labelled], lists: Lists) -> Iterator[Labelled]:
    """About one example for each record."""
    frames = {kind: frames_of(records, kind) for kind in TYPES}
    labelled = {
        kind: sorted(
            {fold(r.text[s.start : s.end]) for r in records for s in r.spans if s.type == kind}
        )
        for kind in TYPES
    }
    plain = [part for names in labelled.values() for name in names for part in chinese_parts(name)]
    short = [name for name in plain if len(name) < 5]
    real = {*lists.foreign, *lists.tagged, *lists.dictionary, *lists.native_persons}
    size = len(records) // 3

    def unlisted(names: list[str]) -> list[str]:
        return [name for name in names if name not in real]

    blends = unlisted(crossed(plain, size))
    # The type of the frames, the strings, whether they are names, and their share.
    for kind, strings, is_name, share in (
        ("PER", sorted(lists.persons), True, 0.25),
        ("LOC", sorted(lists.places), True, 0.08),
        ("PER", plain, True, 0.3),
        ("PER", _run_together(labelled["PER"], size), True, 0.05),
        ("PER", unlisted(respelled(short, "".join(plain), size, 0.6)), True, 0.15),
        ("PER", blends, True, 0.1),
        ("LOC", blends, True, 0.05),
        ("ORG", blends, True, 0.03),
        ("PER", _native_look_alikes(lists), False, 0.2),
        ("PER", sorted(lists.japanese), False, 0.1),
        ("PER", sorted(lists.look_alikes), False, 0.1),
    ):
        yield from swapped(
            frames[kind], strings, kind if is_name else None, int(share * len(records))
        )


def _run_together(persons: Sequence[str], count: int) -> list[str]:
    """A given name and a surname with no dot, as Taiwan and Hong Kong write them: 法蘭克蓋瑞."""
    rng = random.Random(0)
    pairs = [pair for pair in map(parts, persons) if len(pair) == 2 and min(map(len, pair)) > 1]
    pairs = [pair for pair in pairs if max(map(len, pair)) < 5]
    return [rng.choice(pairs)[0] + rng.choice(pairs)[1] for _ in range(count)]


def _native_look_alikes(lists: Lists) -> list[str]:
    """Chinese names, listed or newly put together, that hold a foreign one, as 孔德成 does 孔德."""
    rng, foreign = random.Random(0), set(lists.foreign)
    natives = sorted(name for name in lists.native_persons if len(name) == 3)
    made = [rng.choice(natives)[0] + name[1:] for name in natives * 8]
    alike = [n for n in natives + made if n not in foreign and {n[:2], n[1:]} & foreign]
    return alike + rng.sample(made, len(alike) // 2 + 1)
