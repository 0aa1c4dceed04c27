"""Listed and invented strings in real contexts, so that every spelling is met in a sentence."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pnames.tagger.labelled import Labelled
from pnames.tagger.spans import TYPES
from pnames.tagger.training.augment import (
    CONTEXT,
    Frame,
    crossed,
    frames_of,
    phrase,
    respelled,
    swapped,
)
from pnames.tagger.training.selftraining import TaggedText
from pnames.text.dots import parts
from pnames.text.script import fold
from recipes.model.wordlists import Lists, chinese_parts

_NAMED_AFTER = "定理 定律 公式 方程 不等式 函数 常数 效应 算法 变换 分布 模型 综合征 条约 法案"
_HONORIFICS = ("酱", "桑", "君", "大人")
_SURE, _COMMON = 0.95, 30  # a mention's score, and a name's mentions
_FRAMES = 100  # for each character on each side
_DRAWS = 20  # of which the most tempting is kept


def synthetic(records: Sequence[Labelled], lists: Lists) -> Iterator[Labelled]:
    """About one or two examples for each record."""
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
        ("PER", _japanese_given_names(lists), False, 0.1),
        ("PER", sorted(lists.look_alikes), False, 0.2),
    ):
        yield from swapped(
            frames[kind], strings, kind if is_name else None, int(share * len(records))
        )
    known = [name for name in labelled["PER"] if name.isalpha() and name in lists.persons]
    yield from _compounds(frames["PER"], known, len(records) // 30)


def tempting(tagged: Sequence[TaggedText], lists: Lists, count: int) -> Iterator[Labelled]:
    """Common names beside words that could pass for more of them, as 托 in 卢克托人带话 could."""
    counts = Counter(span.text for each in tagged for span in each.spans if span.score > _SURE)
    common = {name for name, n in counts.items() if n >= _COMMON and fold(name) in lists.persons}
    rng, names, frames = random.Random(0), sorted(map(fold, common)), _frames(tagged, common)
    pairs = Counter(name[n : n + 2] for name in lists.foreign for n in range(len(name) - 1))

    def temptation(example: tuple[Frame, str]) -> int:
        (left, right), name = example
        if left[-1] + name in counts or name + right[0] in counts:
            return -1  # the longer name exists
        return pairs[left[-1] + name[0]] + pairs[name[-1] + right[0]]

    for _ in range(count if frames else 0):
        drawn = zip(rng.choices(frames, k=_DRAWS), rng.choices(names, k=_DRAWS), strict=True)
        frame, name = max(drawn, key=temptation)
        yield phrase(frame, (name, "PER"))


def _frames(tagged: Sequence[TaggedText], names: set[str]) -> list[Frame]:
    """Around sure mentions of these names: some for each character that stands beside one."""
    beside: dict[tuple[int, str], list[Frame]] = defaultdict(list)
    for text, _, spans in tagged:
        for before, span, after in zip(spans, spans[1:], spans[2:], strict=False):
            start, end = span.start - CONTEXT, span.end + CONTEXT
            is_sure = span.score > _SURE and span.type == "PER" and span.text in names
            if is_sure and before.end <= start and end <= after.start:
                frame = fold(text[start : span.start]), fold(text[span.end : end])
                for key in (0, frame[0][-1]), (1, frame[1][0]):
                    if len(beside[key]) < _FRAMES:
                        beside[key].append(frame)
    return [frame for frames in beside.values() for frame in frames]


def _compounds(frames: Sequence[Frame], names: Sequence[str], count: int) -> Iterator[Labelled]:
    """Eponyms, names with a Japanese honorific, and names that follow each other with no mark."""
    rng = random.Random(0)
    for _ in range(count):
        frame, (first, second, third) = rng.choice(frames), rng.choices(names, k=3)
        for eponym in first, f"{first}-{second}", f"{third}-{first}":
            yield phrase(frame, (eponym, "MISC"), (rng.choice(_NAMED_AFTER.split()), None))
        yield phrase(frame, (second, "PER"), (rng.choice(_HONORIFICS), None))
        if min(map(len, (first, second, third))) > 2:  # shorter ones may be one full name
            yield phrase(frame, *((name, "PER") for name in (first, second, third)))


def _japanese_given_names(lists: Lists) -> list[str]:
    """Surnames mostly have two characters. A name that looks sounded is drawn more often."""
    in_names, foreign = Counter("".join(lists.persons)), set(lists.foreign)
    given = sorted({name[2:] for name in lists.japanese if len(name) in (4, 5)} - foreign)
    rarest = {name: min(900, *(in_names[char] for char in name)) for name in given}
    return [name for name in given for _ in range(1 + rarest[name] // 30)]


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
