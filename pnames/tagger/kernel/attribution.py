"""Takes scores apart, by letting the lattice count one row, or one string, at a time."""

import cython
from cython.cimports.pnames.tagger.kernel.decoder import Decoder
from cython.cimports.pnames.tagger.kernel.layout import LEAD, LONGEST_NAME, MARGIN, PLACE_ROWS, UNIT
from cython.cimports.pnames.tagger.kernel.tagger import CompiledTagger


def regions(tagger: CompiledTagger, text: str) -> list[tuple[int, int]]:
    """The stretches that the gate lets through."""
    decoder = tagger.take()
    window = decoder.window
    window.text.open(text)
    window.rewind()
    found = []
    while window.advance(1):
        region = window.regions[0]
        found.append((region.start + region.shift - MARGIN, region.end + region.shift - MARGIN))
    tagger.idle.append(decoder)
    return found


def attributions(
    tagger: CompiledTagger, text: str, start: int, end: int
) -> list[tuple[int, int, bool, float]]:
    """What each row adds to the log-odds of text[start:end], whether or not the gate passes it.

    Each is the start and end of the row's string, whether the gram table holds that string, and
    the amount. The first stands for the sizes of the name's parts. Raises ValueError for a stretch
    that no name could be.
    """
    if not 0 <= start < end <= min(len(text), start + LONGEST_NAME):
        raise ValueError("no name is of that size")
    around = [place for place in regions(tagger, text) if place[0] <= start and end <= place[1]]
    first, last = around[0] if around else (start, end)
    decoder = tagger.take()
    window = decoder.window
    window.text.open(text)
    window.clear()
    window.add(MARGIN + first, MARGIN + last)
    window.collect()
    shift = window.regions[0].shift - MARGIN
    rows = [window.rows[n] for n in range(window.row_count())]
    scores = []
    for chosen in range(-1, window.row_count()):
        for n in range(window.row_count()):
            window.rows[n] = rows[n] if n == chosen else 0
        scores.append(score_of(decoder, start - shift, end - shift))
    found = [(start, end, False, scores[0] * (1.0 / UNIT))]
    for n in range(window.row_count()):
        first = window.start_of(n) + shift
        is_gram = n >= window.place_count * PLACE_ROWS or n % PLACE_ROWS == 1
        amount = (scores[n + 1] - scores[0]) * (1.0 / UNIT)
        found.append((first, first + window.size_of(n), is_gram, amount))
    tagger.idle.append(decoder)
    return found


def scores_alone(tagger: CompiledTagger, strings: list[str]) -> list[float]:
    """The score that each string of Chinese characters has with no context, whatever the gate."""
    decoder, scores = tagger.take(), []
    for string in strings:
        size = min(decoder.window.text.open(string), LONGEST_NAME)
        decoder.window.clear()
        decoder.window.add(MARGIN, MARGIN + size)
        decoder.window.collect()
        scores.append(score_of(decoder, LEAD, LEAD + size) * (1.0 / UNIT))
    tagger.idle.append(decoder)
    return scores


def score_of(decoder: Decoder, start: int, end: int) -> int:
    lattice = decoder.lattice
    lattice.weigh(decoder.window, cython.address(decoder.weights[0]))
    lattice.propose(decoder.window, 0, cython.address(decoder.part_weights[0]), -(1 << 30))
    for n in range(lattice.count):
        if lattice.arcs[n].start == start and lattice.arcs[n].end == end:
            return lattice.arcs[n].score
    raise ValueError("no name is of that form")
