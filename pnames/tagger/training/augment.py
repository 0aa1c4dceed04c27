"""Synthetic examples: names, real and invented, put between other names' neighbours."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pnames.tagger.labelled import Label, Labelled
from pnames.text.pinyin import syllable

CONTEXT = 6  # characters kept on each side

Frame = tuple[str, str]  # the text on the left and on the right of a name


def frames_of(records: Sequence[Labelled], kind: str) -> list[Frame]:
    """Around each name of this type that has no other near it."""
    return [
        (record.text[: label.start][-CONTEXT:], record.text[label.end :][:CONTEXT])
        for record in records
        for label in record.spans
        if label.type == kind and _is_alone(record, label)
    ]


def phrase(frame: Frame, *pieces: tuple[str, str | None]) -> Labelled:
    """Strings side by side in a frame, each with its type if it is a name."""
    record = Labelled(frame[0], [])
    for string, kind in pieces:
        if kind and len(string) > 1:
            record.spans.append(Label(len(record.text), len(record.text) + len(string), kind))
        record.text += string
    record.text += frame[1]
    return record


def swapped(
    frames: Sequence[Frame], strings: Sequence[str], kind: str | None, count: int
) -> Iterator[Labelled]:
    """Phrases with one of the strings where a name stood, as a name of this type or none."""
    rng = random.Random(0)
    for _ in range(count if frames and strings else 0):
        yield phrase(rng.choice(frames), (rng.choice(strings), kind))


def respelled(names: Sequence[str], characters: str, count: int, share: float) -> list[str]:
    """Names with a share of their characters changed for homophones from among these."""
    rng, by_sound = random.Random(0), defaultdict(list)
    for char in characters:
        by_sound[syllable(char)].append(char)
    return [
        "".join(
            rng.choice(by_sound[syllable(char)] or char) if rng.random() < share else char
            for char in name
        )
        for name in rng.choices(names, k=count)
    ]


def crossed(names: Sequence[str], count: int) -> list[str]:
    """The start of one name with the end of another."""
    rng = random.Random(0)

    def size(name: str) -> int:
        return rng.randint(1, min(3, len(name) - 1))

    pairs = (rng.choices(names, k=2) for _ in range(count))
    return [first[: size(first)] + second[-size(second) :] for first, second in pairs]


def _is_alone(record: Labelled, label: Label) -> bool:
    others = [*record.optional, *((s.start, s.end) for s in record.spans if s is not label)]
    return all(
        end <= label.start - CONTEXT or label.end + CONTEXT <= start for start, end in others
    )
