"""Labels sentences by the census's verdicts. Whatever is doubtful stays unlabelled."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.training.alphabet import FIRST_HAN
from pnames.tagger.training.induction.em import Verdicts
from pnames.tagger.training.induction.lexicon import view_at
from pnames.tagger.training.induction.seeds import Known
from pnames.tagger.training.induction.spelling import FOREIGN, FOREIGN_OTHER, WORD

_SURE, _DOUBTFUL = 0.7, 0.03
_OFTEN = 20
_SOUND = 1  # a letter may be a sound if its share of names is this many times its share of words
# Each token gets a sign, so that a pattern can find the names:
#   P a common foreign place, f another sure P-Name, ? a doubtful one, n another rare string,
#   s a letter that could be a sound, c another Chinese letter, A a capital, . a dot, - a hyphen
_NAME = r"[Pf?]"
_STRETCH = re.compile(
    rf"""(?:(?:[Ans]|s+)[.-]|c\.)*s*  # what may be earlier parts, or the name's own start
    {_NAME}(?:s*(?:[.-][Acns])*[.-]?{_NAME})*
    s*(?:\.[cns]+|-[ns]+)?
    |[cns]+\.[cns]+  # a dot casts doubt on anything""",
    re.VERBOSE,
)
_SURE_NAME = re.compile(r"(?:[As]\.)*[Pf](?:(?:[.-][Acs])*[.-][Pf])*(?:\.s)?")
_BESIDE_PLACES = re.compile("s*(?:Ps*)+")


def label(known: Known, verdicts: Verdicts, most: int) -> Iterator[tuple[Labelled, int]]:
    """Up to `most` clauses and their views, chosen so that rare names get their turn."""
    tokens, kinds = verdicts
    foreign = kinds[:, FOREIGN].sum(axis=1)
    signs = _signs(known, verdicts)
    worth = (foreign + 0.1 * (kinds[:, WORD] < 0.5) + 0.01) * np.maximum(tokens.counts, 1) ** -0.6
    breaks = np.flatnonzero(np.isin(tokens.token_ids, known.alphabet.encode("\n，。")))
    worths = np.add.reduceat(np.append(worth, 0.001).astype(np.float32)[tokens.lines], breaks)[:-1]
    luck = np.random.default_rng(0).random(len(worths)) / worths
    luck[np.diff(breaks) < 2] = np.inf
    for n in np.sort(np.argsort(luck, kind="stable")[:most]).tolist():
        first, last = breaks[n : n + 2].tolist()
        starts = tokens.starts[first : last + 1]
        codes = known.alphabet.characters[tokens.letters[starts[0] : starts[-1] + 1]]
        text = codes.tobytes().decode("utf-32-le")
        yield (
            _labelled(text, signs[first:last], (starts - starts[0]).tolist()),
            int(view_at(starts[0])),
        )


def _signs(known: Known, verdicts: Verdicts) -> str:
    tokens, kinds = verdicts
    foreign, strings = kinds[:, FOREIGN].sum(axis=1), tokens.strings
    in_names = strings.count_letters(foreign)
    signs = np.full(len(tokens.by_id), b"w")
    signs[FIRST_HAN : layout.CHAR_IDS] = b"c"
    alone = tokens.by_id[: layout.CHAR_IDS] + 30
    signs[: layout.CHAR_IDS][
        (in_names + 0.5) / in_names.sum() > _SOUND * alone / len(tokens.lines)
    ] = b"s"
    signs[:FIRST_HAN] = b"w"
    signs[[layout.DOT, layout.HYPHEN, layout.CAPITAL, layout.RARE]] = [b".", b"-", b"A", b"s"]
    may_be_glued = (known.glue[strings.first] | known.glue[strings.last]) & (tokens.counts < 3)
    is_sure = (foreign > np.where(tokens.counts < _OFTEN, _SURE, 0.5)) & ~may_be_glued
    signs[tokens.ids] = np.select(
        [
            is_sure & (tokens.counts >= _OFTEN) & (kinds[:, FOREIGN_OTHER] > 0.8),
            is_sure,
            foreign > _DOUBTFUL,
            tokens.counts < 5,
        ],
        [b"P", b"f", b"?", b"n"],
        b"w",
    )
    return signs[tokens.token_ids].tobytes().decode()


def _labelled(text: str, signs: str, starts: list[int]) -> Labelled:
    record = Labelled(text, [], [])
    for match in _STRETCH.finditer(signs):
        first, last = match.span()
        if _SURE_NAME.fullmatch(match[0]):
            record.spans.append(Label(starts[first], starts[last]))
        elif _BESIDE_PLACES.fullmatch(match[0]):
            pieces = zip(match[0], pairwise(starts[first : last + 1]), strict=True)
            record.spans += [Label(*piece) for sign, piece in pieces if sign == "P"]
        else:
            record.optional.append((starts[first], starts[last]))
    return record
