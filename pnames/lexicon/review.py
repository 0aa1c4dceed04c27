"""The spelling check of a book, from its records to the groups and their places."""

from msgspec.structs import replace

from pnames.lexicon import parameters
from pnames.lexicon.book import Book
from pnames.lexicon.concordance import Concordance
from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.groups import Group, Grouping, ranked
from pnames.lexicon.links import Link, find_links
from pnames.lexicon.mentions import (
    Mentions,
    is_blocked,
    laid_over,
    merged,
    tagged_mentions,
    without_overlaps,
)
from pnames.lexicon.near_misses import find_near_misses
from pnames.lexicon.normal import normal_parts
from pnames.lexicon.renderings import Renderings
from pnames.lexicon.scripts import Scripts
from pnames.lexicon.spellings import Spellings
from pnames.lexicon.terms import with_terms
from pnames.tagger.protocol import Tagger


class Survey:
    """A book's spellings with all of their near misses, before anything is linked."""

    def __init__(self, book: Book, tagger: Tagger, glossary: Glossary) -> None:
        self._book, self._glossary = book, glossary
        self.mentions = with_terms(book, tagger, tagged_mentions(book, tagger), glossary)
        self.scripts = Scripts(book, self.mentions, glossary)
        self.renderings = Renderings(book, glossary)
        if self.renderings:
            self.mentions = self.renderings.align(tagger, self.mentions, *self.index(self.mentions))
        self.near_misses = find_near_misses(book, tagger, self.mentions, glossary)
        self.concordance, self.spellings = self.index(
            merged(self.mentions, self.near_misses.mentions)
        )

    def index(self, mentions: Mentions) -> tuple[Concordance, Spellings]:
        concordance = Concordance(self._book, mentions, self._glossary, self.scripts)
        spellings = Spellings(concordance.forms(), self._glossary, self.scripts.lead)
        self.renderings.give_originals(spellings)
        return concordance, spellings

    def settled(self, links: list[Link]) -> Mentions:
        """With the near misses that were linked. Only a likely one displaces a tagged span."""
        found, keys = self.near_misses.mentions, {key for _, key in self.near_misses.pairs}
        scores = {link.rarer: link.score for link in sorted(links) if link.rarer in keys}
        own = [max(scores.get(p, 0) for p in normal_parts(t)) for t in found["text"].tolist()]
        likely = laid_over(self.mentions, found[[score >= parameters.LIKELY for score in own]])
        weak = found[[0 < score < parameters.LIKELY for score in own]]
        return laid_over(likely, without_overlaps(weak, likely))


class Review:
    """The forms to mend come with all their places. `with_places` gives those of the others."""

    def __init__(
        self,
        book: Book,
        tagger: Tagger,
        glossary: Glossary | None = None,
        min_score: float = parameters.LIKELY,
    ) -> None:
        glossary = glossary or Glossary()
        survey = Survey(book, tagger, glossary)
        links = find_links(
            survey.spellings, min_score, survey.concordance, survey.near_misses.pairs
        )
        # A blocked name is still met as a part of full names.
        blocked = {
            key
            for key, spelling in survey.spellings.by_key.items()
            if not spelling.is_approved and is_blocked(tagger, spelling.main.text)
        }
        links = survey.renderings.with_links(links, min_score)
        links = [link for link in links if blocked.isdisjoint((link.commoner, link.rarer))]
        self.scripts = survey.scripts
        self._concordance, self.spellings = survey.index(survey.settled(links))
        known = self.spellings.by_key
        links = [link for link in links if link.commoner in known and link.rarer in known]
        self._grouping = Grouping(self.spellings, links, glossary, self.scripts.lead)
        findings = self._grouping.findings()
        for group in findings:
            group.forms[1:] = map(self.with_places, group.forms[1:])
        self.findings = ranked(
            survey.renderings.revise(
                findings, self._grouping, self.spellings, self.with_places, min_score
            )
        )

    @property
    def has_names(self) -> bool:
        return bool(self._concordance.texts)

    def forms(self) -> list[Form]:
        """Those that stand alone somewhere, with only those mentions."""
        forms = self.spellings.forms.values()
        return [replace(form, count=form.alone, within={}) for form in forms if form.alone]

    def other_names(self, findings: list[Group]) -> list[Group]:
        """The names that are in none of these findings, commonest first."""
        return ranked(self._grouping.other_names(findings))

    def with_places(self, form: Form, most: int | None = None) -> Form:
        places = form.places or self._concordance.places(self._concordance.rows(form)[:most])
        return replace(form, places=places[:most])
