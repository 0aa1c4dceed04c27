"""Finding the few items that spoil a costly test, by halving."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T")

# A file is read this often at most, or as often as takes about as long as reading this many bytes.
_TRIALS = range(40, 1000)
_BYTES = 50_000_000


def passing(
    items: Sequence[T], passes: Callable[[list[T]], bool], kind: Callable[[T], Hashable], size: int
) -> list[T]:
    """Items that pass together, in a file of this size: the last list that passed, or none.

    Those of one kind mostly fail for one cause, so they are parted last.
    """
    if passes(list(items)):
        return list(items)
    kinds = defaultdict(list)
    for item in items:
        kinds[kind(item)].append(item)
    kept: list[T] = []
    waiting: deque[list[list[T]]] = deque()
    failed = list(kinds.values())
    for _ in range(min(max(_TRIALS.start, _BYTES // (size + 1)), _TRIALS.stop)):
        if len(failed) > 1:
            waiting.extendleft([failed[len(failed) // 2 :], failed[: len(failed) // 2]])
        elif failed and len(failed[0]) > 1:
            waiting.append([[item] for item in failed[0]])
        if not waiting:
            break
        groups = waiting.popleft()
        trial = kept + [item for group in groups for item in group]
        kept, failed = (trial, []) if passes(trial) else (kept, groups)
    return kept
