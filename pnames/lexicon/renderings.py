"""What the source text shows: each name's original, and the originals with two renderings."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from pnames.lexicon import parameters
from pnames.lexicon.alignment import Alignment
from pnames.lexicon.book import Book
from pnames.lexicon.concordance import Concordance
from pnames.lexicon.forms import Form, Place
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.groups import Group, Grouping
from pnames.lexicon.links import Link
from pnames.lexicon.mentions import Mentions, laid_over, missed_mentions
from pnames.lexicon.normal import key_of
from pnames.lexicon.originals import SourceText
from pnames.lexicon.spellings import Spellings
from pnames.lexicon.unaligned import Unaligned
from pnames.tagger.protocol import Tagger
from pnames.text.latin import plain


class Renderings:
    """False for a book that has no source text. `align` must come before the other methods."""

    def __init__(self, book: Book, glossary: Glossary) -> None:
        self._book, self._glossary = book, glossary
        self._source = SourceText(book)
        self._alignment = Alignment(self._source, {})
        self._usual: dict[str, str] = {}  # each key's original
        self._leads: dict[str, str] = {}  # each original's approved or commonest key
        self._untranslated: dict[str, list[Place]] = {}

    def __bool__(self) -> bool:
        return bool(self._source.phrases)

    def align(
        self, tagger: Tagger, mentions: Mentions, concordance: Concordance, spellings: Spellings
    ) -> Mentions:
        """Returns the mentions, with the renderings that the tagger missed."""
        records = {}
        for spelling in spellings.by_key.values():
            rows = (concordance.starts[concordance.rows(form)] for form in spelling.forms)
            held = {record for starts in rows for record in self._book.records_at(starts).tolist()}
            records[spelling] = sorted(held & self._source.phrases.keys())
        self._alignment = alignment = Alignment(self._source, records)
        approved = {s.key: s for s in spellings.by_key.values() if s.is_approved}
        alignment.drop_miscut()
        self._choose_leads(spellings)
        unaligned = Unaligned(self._book, self._source, alignment, mentions, records)
        missed = []
        for original, lead in self._leads.items():
            if lead in approved or spellings.by_key[lead].alone:
                self._untranslated[original] = unaligned.left_in_latin(original)
            missed += unaligned.align(original, lead)
        self._usual = alignment.usual_originals()
        given = {key: plain(s.latin or "") for key, s in approved.items()}
        self._usual |= {key: latin for key, latin in given.items() if latin in self._source.records}
        self._choose_leads(spellings)
        return laid_over(mentions, missed_mentions(self._book, tagger, missed))

    def _choose_leads(self, spellings: Spellings) -> None:
        approved = {s.key: s for s in spellings.by_key.values() if s.is_approved}
        for original, own in self._alignment.renderings.items():
            if own:
                self._leads[original] = max(own, key=lambda key: (key in approved, len(own[key])))
        for key, spelling in approved.items():
            if (original := plain(spelling.latin or "")) in self._source.records:
                self._leads[original] = key

    def give_originals(self, spellings: Spellings) -> None:
        for key, original in self._usual.items():
            spelling = spellings.by_key.get(key)
            if spelling and not (spelling.is_approved and spelling.latin):
                spelling.latin = self._source.text_of(original)
                for form in spelling.forms:
                    form.latin = spelling.latin
        for spelling in spellings.by_key.values() if self else ():
            if not spelling.latin and all(part in self._usual for part in spelling.parts):
                spelling.latin = " ".join(
                    self._source.text_of(self._usual[p]) for p in spelling.parts
                )

    def _others(self) -> Iterator[tuple[str, str, str, float]]:
        """Each original with its lead, another of its renderings, and how sure that one is."""
        for original, lead in self._leads.items():
            for key in self._alignment.renderings[original].keys() - {lead}:
                yield original, lead, key, self._alignment.score(original, key)

    def with_links(self, links: list[Link], min_score: float) -> list[Link]:
        """Aligned names have originals as if from glosses, but here their scores are known."""
        kept = [
            k
            for k in links
            if k.reason != "gloss" or not self._usual.keys() >= {k.commoner, k.rarer}
        ]
        return kept + [
            Link(score, lead, key, "source")
            for original, lead, key, score in self._others()
            if self._usual[key] == original == self._usual[lead] and score >= min_score
        ]

    def revise(
        self,
        findings: list[Group],
        grouping: Grouping,
        spellings: Spellings,
        with_places: Callable[[Form], Form],
        min_score: float,
    ) -> list[Group]:
        """A spelling may serve two originals, so findings go by each mention's own.

        Names that were left in Latin letters join them.
        """
        groups: dict[str, Group] = {}  # by original
        for group in findings:
            original = self._usual.get(key := key_of(group.suggested))
            is_likely = group.score >= parameters.LIKELY
            for n, form in reversed(list(enumerate(group.forms))[1:] if original else []):
                if key_of(form.text) != key:
                    group.forms[n] = self._only(form, {original, None})
                    if not group.forms[n].count:
                        del group.forms[n], group.scores[n]
            for held in (key_of(form.text) for form in group.forms if is_likely):
                if self._leads.get(self._usual.get(held, "")) == held:
                    groups[self._usual[held]] = group

        def add(original: str, form: Form, score: float, reason: str) -> None:
            if form.count and score >= min_score and self._leads[original] in spellings.by_key:
                if original not in groups:
                    findings.append(group := grouping.group_of(self._leads[original]))
                    group.latin, groups[original] = self._source.text_of(original), group
                if all(form.text != other.text for other in groups[original].forms):
                    groups[original].add(form, score, [reason])

        for original, lead, key, score in sorted(self._others()):
            if not self._usual[key] == original == self._usual[lead] and key in spellings.by_key:
                for form in spellings.by_key[key].forms:
                    if not self._glossary.approved(form.text) and not self._glossary.apart(
                        lead, key
                    ):
                        add(original, self._only(with_places(form), {original}), score, "source")
        for original, places in self._untranslated.items():
            by_text = defaultdict(list)
            for place in places:
                by_text[place.text].append(place)
            for text, own in by_text.items():
                add(original, Form(text, len(own), places=own), parameters.KNOWN, "untranslated")
        return [group for group in findings if len(group.forms) > 1]

    def _only(self, form: Form, originals: set[str | None]) -> Form:
        key, aligned = key_of(form.text), self._alignment.originals
        places = [p for p in form.places if aligned.get((p.record or 0, key)) in originals]
        return replace(form, count=len(places), places=places)
