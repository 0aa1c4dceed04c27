"""Searches: of an inverted index for similar names, and of a text for near misses."""

from array import array
from typing import Any

import cython


@cython.locals(
    key_starts="const long long[::1]",
    key_sizes="const int[::1]",
    key_weights="const float[::1]",
    name_starts="const long long[::1]",
    postings="const int[::1]",
    norms="const float[::1]",
    sums="float[::1]",
    met="int[::1]",
    best="float[::1]",
    nearest="int[:, ::1]",
    budget=cython.Py_ssize_t,
    left=cython.Py_ssize_t,
    count=cython.Py_ssize_t,
    at=cython.Py_ssize_t,
    key=cython.Py_ssize_t,
    n=cython.Py_ssize_t,
)
def write_nearest(
    name_starts: Any,
    key_starts: Any,
    key_sizes: Any,
    key_weights: Any,
    postings: Any,
    norms: Any,
    budget: int,
    nearest: Any,
) -> None:
    """Fill each line of `nearest` with the other names that share the most weight with that name.

    A name's keys, the rarest first, run from its `name_starts` to the next. Each key has a stretch
    of `postings`, of which at most `budget` are read for one name.
    """
    import numpy

    sums, met = numpy.zeros(len(norms), numpy.float32), numpy.zeros(budget + 1, numpy.int32)
    best = numpy.zeros(nearest.shape[1], numpy.float32)
    for name in range(nearest.shape[0]):
        count, left = 0, budget
        for key in range(name_starts[name], name_starts[name + 1]):
            left -= key_sizes[key]
            if left < 0:
                break
            for n in range(key_starts[key], key_starts[key] + key_sizes[key]):
                met[count] = postings[n]
                count += sums[postings[n]] == 0
                sums[postings[n]] += key_weights[key]
        best[:] = 0
        sums[name] = 0
        for n in range(count):
            similarity = sums[met[n]] * norms[met[n]]
            sums[met[n]] = 0
            at = best.shape[0] - 1
            if similarity <= best[at]:
                continue
            while at and similarity > best[at - 1]:
                best[at], nearest[name, at] = best[at - 1], nearest[name, at - 1]
                at -= 1
            best[at], nearest[name, at] = similarity, met[n]


@cython.locals(
    text="const unsigned short[::1]",
    folded="const unsigned short[::1]",
    sounds="const unsigned short[::1]",
    names="const unsigned short[:, ::1]",
    sizes="const int[::1]",
    anchor_starts="const long long[::1]",
    anchors="const long long[:, ::1]",
    at=cython.Py_ssize_t,
    n=cython.Py_ssize_t,
    i=cython.Py_ssize_t,
    size=cython.Py_ssize_t,
    alike=cython.int,
    unlike=cython.int,
    first_kept=cython.Py_ssize_t,
)
def near_misses(
    text: Any, folded: Any, sounds: Any, names: Any, sizes: Any, anchor_starts: Any, anchors: Any
) -> "array[int]":
    """Each place where the text nearly has a name, followed by that name's number.

    Up to half of the characters may differ if they sound alike, or in a name of four or more, any
    one that is not at an end. `anchors` lists, for each character, the names whose first or second
    it is, and which. A character with the sound 0 is in no near miss.
    """
    found = array("q")
    for at in range(text.shape[0]):
        for n in range(anchor_starts[folded[text[at]]], anchor_starts[folded[text[at]] + 1]):
            name, start = anchors[n, 0], at - anchors[n, 1]
            size, alike, unlike, first_kept = sizes[name], 0, 0, -1
            if start < 0 or start + size > text.shape[0]:
                continue
            for i in range(size):
                code = folded[text[start + i]]
                if code == names[name, i]:
                    first_kept = i if first_kept < 0 else first_kept
                elif sounds[code] and sounds[code] == sounds[names[name, i]]:
                    alike += 1
                else:
                    unlike += 1 if sounds[code] and size > 3 and 0 < i < size - 1 else 2
                    if unlike > 1:
                        break
            is_near = unlike == 1 and not alike if unlike else 0 < 2 * alike <= size
            if is_near and start + first_kept == at:
                found.extend((start, name))
    return found
