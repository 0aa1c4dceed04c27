"""Works with no foreign names, or fewer, made by giving a work's people and places native names.

In a Chinese novel the heroes recur in just the contexts of a translated one's. The labelled text
has no such novel, so without these the scorer would take any hero for a P-Name.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import pnames
from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.spans import Span
from pnames.tagger.training.augment import crossed
from pnames.text.segments import sentences
from recipes.model.wordlists import Lists

_RECORDS, _HEROES = 40, 8  # of each work
_SURE = 0.8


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
        real = {*foreign, *lists.tagged, *lists.dictionary, *lists.native_persons}
        blends = crossed(sorted(lists.common_persons), 20_000)
        self._invented = [name for name in blends if len(name) < 4 and name not in real]
        self._places = [sorted(stems), known or sorted(stems)]

    def works(self, text: str, share: float) -> Iterator[tuple[list[str], list[Labelled]]]:
        """The text with this share of its names replaced, and scenes with one of its persons alone.

        The labels are the tagger's, once it has adapted to the whole text.
        """
        rng, lines = self._rng, sentences(text)
        found = pnames.adapt([text], self._tagger).tag_many(lines)
        natives = {
            span.text: rng.choice(rng.choice(self._persons if span.type == "PER" else self._places))
            for spans in found
            for span in spans
        }
        some = {name: native for name, native in natives.items() if rng.random() < share}
        changed = [_replaced(*pair, some) for pair in zip(lines, found, strict=True)]
        records = [record for record, spans in zip(changed, found, strict=True) if spans]
        yield (
            ["\n".join(record.text for record in changed)],
            rng.sample(records, min(_RECORDS, len(records))),
        )
        # With no other name near, only its own spelling says whether a person is foreign.
        alone = defaultdict(list)
        for line, spans in zip(lines, found, strict=True):
            if len(spans) == 1 and spans[0].type == "PER" and spans[0].score > _SURE:
                alone[spans[0].text].append((line, spans))
        heroes = [scenes for scenes in alone.values() if len(scenes) > 3]
        for scenes in rng.sample(heroes, min(_HEROES, len(heroes))):
            scenes = rng.sample(scenes, min(rng.randint(4, 12), len(scenes)))
            # The tagger knows most real names, so an invented one stands for the rest.
            (hero,) = scenes[0][1]
            for name, is_foreign in (
                (rng.choice(self._invented), True),
                rng.choice([(hero.text, True), (natives[hero.text], False)]),
            ):
                records = [_replaced(*scene, {hero.text: name}) for scene in scenes]
                for record, (_, (span,)) in zip(records, scenes, strict=True):
                    record.spans += [Label(span.start, span.start + len(name))] * is_foreign
                yield [record.text for record in records], records


def _replaced(line: str, spans: Sequence[Span], natives: Mapping[str, str]) -> Labelled:
    record, done = Labelled("", [], []), 0
    for span in spans:
        record.text += line[done : span.start]
        place = len(record.text), len(record.text) + len(span.text)
        if span.text not in natives and span.score > _SURE:
            record.spans.append(Label(*place))
        elif span.text not in natives:
            record.optional.append(place)
        record.text += natives.get(span.text, span.text)
        done = span.end
    record.text += line[done:]
    return record
