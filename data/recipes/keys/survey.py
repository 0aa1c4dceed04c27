"""What the bundled tagger finds in the corpus: where each spelling is used, and its brackets."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from pnames.lexicon.keys.entries import dotted
from pnames.lexicon.scripts import script_of
from pnames.tagger.load import load
from pnames.text.damage import clean_name
from pnames.text.dots import DOT, parts
from pnames.text.gloss import BRACKETS, MOST_BETWEEN, gloss_at, words_at
from recipes.model.material import Document

WORLD = "world"  # as a region: the simplified news of foreign broadcasters
_ABROAD = {"news-taiwan": "tw", "news-hongkong": "hk", "news-world": WORLD}


class SpellingCounts(msgspec.Struct):
    """Of a spelling, alone or as a part. Counts are of documents."""

    documents: int = 0
    types: Counter[str] = msgspec.field(default_factory=Counter)
    regions: Counter[str] = msgspec.field(default_factory=Counter)  # in their own news
    written: Counter[str] = msgspec.field(default_factory=Counter)


class Bracket(msgspec.Struct, frozen=True):
    text: str  # the name before it, in normal form
    is_person: bool
    gloss: str | None  # the words that sound like the name
    words: str | None  # all of them, if it follows at once


class CorpusSurvey(msgspec.Struct):
    usage: dict[str, SpellingCounts]
    brackets: Counter[Bracket]

    def of(self, text: str) -> SpellingCounts:
        return self.usage.get(text) or _UNUSED


_UNUSED = SpellingCounts()


def region_of(genre: str) -> str | None:
    return _ABROAD.get(genre, "cn" if genre.startswith("news") else None)


def survey(documents: Iterable[Document]) -> CorpusSurvey:
    tagger = load()
    usage: dict[str, SpellingCounts] = defaultdict(SpellingCounts)
    brackets: Counter[Bracket] = Counter()
    for document in documents:
        text, region = document.text, region_of(document.genre)
        if region == WORLD and sum(map(script_of, text[:200])) >= 0:
            region = None
        types: dict[str, str] = {}
        own = set()
        for span in tagger.tag(text):
            types.setdefault(name := clean_name(span.text), span.type)
            if any(char in BRACKETS for char in text[span.end : span.end + MOST_BETWEEN]):
                gloss, words = gloss_at(text, span.start, span.end), words_at(text, span.end)
                if gloss or words:
                    own.add(Bracket(dotted(name), span.type == "PER", gloss, words))
        brackets.update(own)
        for name, kind in [*types.items()]:
            types |= dict.fromkeys(parts(name), kind) if not name.isalpha() else {}
        for name, kind in types.items():
            used = usage[normal := dotted(name)]
            used.documents += 1
            used.types[kind] += 1
            used.written[DOT.join(parts(name)) if DOT in normal else name] += 1
            if region:
                used.regions[region] += 1
    return CorpusSurvey(dict(usage), brackets)
