"""What the census, or the reference alone, has found out about each string."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pnames.tagger.kernel import layout
from pnames.tagger.training.induction.em import Verdicts
from pnames.tagger.training.induction.generic import stem_of
from pnames.tagger.training.induction.ngrams import Ints
from pnames.tagger.training.induction.seeds import Known
from pnames.tagger.training.induction.spelling import FOREIGN, Floats

FOLDS = 3
_BLOCK = 20_000  # characters that stay in one fold, so that an article's own names do too


def view_at(places: Ints) -> Ints:
    """The view that has not seen the text at each place."""
    return 1 + places // _BLOCK % FOLDS


class Lexicon(NamedTuple):
    """`counts` has a line for each view: all of the text, and then all but each fold."""

    texts: NDArray[np.object_]
    kinds: Floats
    counts: Ints
    in_text: Floats  # the count of each letter
    alone: Floats  # and how often it is a word

    @classmethod
    def of_reference(cls, known: Known) -> "Lexicon":
        counts = np.tile(known.counts, (1 + FOLDS, 1))
        rare = np.flatnonzero(known.counts == 1)
        counts[1 + rare % FOLDS, rare] = 0
        strings, alone = known.strings, known.alone * sum(known.reference.words.values())
        in_text = strings.count_letters(known.counts) + alone
        return cls(np.array(known.texts, object), known.kinds, counts, in_text, alone)

    @classmethod
    def of_census(cls, known: Known, verdicts: Verdicts) -> "Lexicon":
        tokens, kinds = verdicts
        reference = cls.of_reference(known)
        these = np.flatnonzero(tokens.lines >= 0)
        cells = view_at(tokens.starts[these]) * len(kinds) + tokens.lines[these]
        own = np.bincount(cells, minlength=(1 + FOLDS) * len(kinds)).reshape(1 + FOLDS, -1)
        counts = tokens.counts - own
        counts[:, tokens.known] += reference.counts
        alone = tokens.by_id[: layout.CHAR_IDS]
        in_text = reference.in_text + tokens.strings.count_letters(tokens.counts) + alone
        texts = [text.rstrip() for text in known.alphabet.write(tokens.strings.letters)]
        return cls(np.array(texts, object), kinds, counts, in_text, reference.alone + alone)

    @property
    def foreign(self) -> Floats:
        """Each string's chance of being a P-Name."""
        chances: Floats = self.kinds[:, FOREIGN].sum(axis=1)
        return chances

    def without_joined(self) -> "Lexicon":
        """Without 伊斯兰教 and its like, which would pass for proof against the name inside."""
        names = set(self.where(self.foreign > 0.5))
        kept = np.array([text in names or stem_of(text) not in names for text in self.texts], bool)
        return self._replace(
            texts=self.texts[kept], kinds=self.kinds[kept], counts=self.counts[:, kept]
        )

    def where(self, marks: NDArray[np.bool_]) -> list[str]:
        texts: list[str] = self.texts[marks].tolist()
        return texts
