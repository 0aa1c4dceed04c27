"""Works with no foreign names, or fewer, made by giving a work's people and places native names.

In a Chinese novel the heroes recur in just the contexts of a translated one's. The labelled text
has no such novel, so without these the scorer would take any hero for a P-Name.
"""

import random
from collections.abc import Sequence

import pnames
from pnames.tagger.labelled import Labelled
from pnames.text.segments import sentences
from recipes.model.wordlists import Lists

_RECORDS = 40  # of each work


class Nativiser:
    def __init__(self, lists: Lists) -> None:
        self._rng, self._tagger = random.Random(0), pnames.load(min_score=0.1)
        foreign = set(lists.foreign)
        persons = sorted(lists.native_persons - foreign)
        given = [name[1:] for name in persons if len(name) == 3 and name[1:] not in foreign]
        self._persons = [persons, persons, persons, given, sorted(lists.japanese - foreign)]
        stems = {name[:-1] for name in lists.native_places if len(name) in (3, 4)} - foreign
        # Well-known places are as likely as the thousands of villages.
        known = [name for name in sorted(stems) if lists.tagged.get(name, ("", 0))[1] > 200]
        self._places = [sorted(stems), known or sorted(stems)]

    def nativised(self, texts: Sequence[str], share: float) -> tuple[list[str], list[Labelled]]:
        """The texts with this share of their names replaced, and some records that hold no name."""
        rng, tagger = self._rng, pnames.adapt(texts, self._tagger)
        natives: dict[str, str] = {}
        changed, records = [], []
        for text in texts:
            lines = sentences(text)
            for n, spans in enumerate(tagger.tag_many(lines)):
                for span in reversed(spans):
                    if span.text not in natives:
                        names = rng.choice(self._persons if span.type == "PER" else self._places)
                        natives[span.text] = (
                            rng.choice(names) if rng.random() < share else span.text
                        )
                    lines[n] = lines[n][: span.start] + natives[span.text] + lines[n][span.end :]
                if spans and all(natives[span.text] != span.text for span in spans):
                    records.append(Labelled(lines[n], []))
            changed.append("\n".join(lines))
        return changed, rng.sample(records, min(_RECORDS, len(records)))
