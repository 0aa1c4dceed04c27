"""The page's content for a book."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from pnames.lexicon.book import Book
from pnames.lexicon.forms import Form, Place
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.normal import key_of
from pnames.lexicon.review import Review
from pnames.output.report.content import (
    SENTENCES,
    Card,
    CardForm,
    Content,
    Row,
    add_variants,
    spellings_of,
)
from pnames.output.report.occurrences import Literal
from pnames.output.report.outline import Outline
from pnames.sources.files import name_of
from pnames.sources.formats import ReadOptions
from pnames.text.script import fold, name_key

PLACES = 100_000  # on all the cards together, which makes a page of about 25 MB


def book_content(
    title: str,
    book: Book,
    review: Review,
    glossary: Glossary,
    listed: Collection[str],
    paths: Sequence[Path],
    options: ReadOptions,
) -> Content:
    """`listed` are the allowed and blocked names. `paths` and `options` are those that were read.

    Any form of a card may become the one to mend, so each comes with its places.
    """
    outline = Outline(book, list(map(name_of, paths)))
    carded = [form for group in review.findings for form in group.forms]
    shown = {form.text for form in carded} | {group.approved for group in review.findings}
    shown |= {glossary.listed(form.text) for group in review.findings for form in group.forms[1:]}
    terms = {
        text: _term(text, text == entry.name, review)
        for entry in glossary.entries.values()
        for text in spellings_of(entry)
        if text not in shown
    }
    # An approved name that has no rival cannot become the one to mend.
    rivalled = {
        text
        for entry in glossary.entries.values()
        if entry.variants or entry.different
        for text in spellings_of(entry)
    }
    most = _fair_share([f.count for f in (*carded, *(terms[t] for t in rivalled & terms.keys()))])
    groups = [
        replace(group, forms=[_placed(form, review, outline, most) for form in group.forms])
        for group in review.findings
    ]
    for text, form in terms.items():
        terms[text] = review.with_places(form, most if text in rivalled else SENTENCES)

    alike: dict[str, list[Form]] = defaultdict(list)
    for form in sorted(review.forms(), key=lambda form: -form.count):
        alike[key_of(form.text)].append(review.with_places(form, SENTENCES))
    met = {name_key(form.text) for forms in alike.values() for form in forms}
    unmet = [Form(text, 0) for text in listed if name_key(text) not in met]
    different = {text for entry in glossary.entries.values() for text in entry.different}
    untagged = [form for text, form in terms.items() if text in different and not form.count]
    _find_literally(unmet + untagged, book)

    everything = [*(form for group in groups for form in group.forms), *terms.values(), *unmet]
    everything += (form for forms in alike.values() for form in forms)
    book.add_positions((place for form in everything for place in form.places), paths, options)
    cards = [Card.of(group, outline.sentences_of, glossary) for group in groups]
    rows = {key: _row(forms, review, outline) for key, forms in alike.items()}
    add_variants(rows, cards)
    return Content(
        title=title,
        names=sorted(rows.values(), key=lambda row: -row.count)
        + [Row(form.text, None, outline.sentences_of(form)) for form in unmet],
        groups=cards,
        sections=outline.sections,
        terms=[CardForm.of(form, outline.sentences_of(form), text) for text, form in terms.items()],
    )


def _term(text: str, is_approved: bool, review: Review) -> Form:
    """A glossary's spelling as the book has it, which may be in the other script."""
    written = review.scripts.lead(text) if is_approved else text
    if form := review.spellings.forms.get(written):
        return form
    alike = review.spellings.by_key.get(key_of(text))
    return alike.main if alike and not alike.is_approved else Form(text, 0)


def _fair_share(counts: list[int]) -> int:
    """The most places for one form that keep them all within `PLACES`."""
    shares = range(SENTENCES, PLACES + 1)
    fitting = bisect_right(shares, PLACES, key=lambda most: sum(min(most, n) for n in counts))
    return shares[max(0, fitting - 1)]


def _placed(form: Form, review: Review, outline: Outline, most: int) -> Form:
    """With `most` places. A form to mend also keeps the first in each later chapter."""
    placed = review.with_places(form, most)
    if later := form.places[most:]:
        firsts: dict[int, Place] = {}
        for place in (*placed.places, *later):
            firsts.setdefault(outline.section_of(place), place)
        last = outline.section_of(placed.places[-1])
        placed.places += (place for section, place in firsts.items() if section > last)
    return placed


def _find_literally(forms: list[Form], book: Book) -> None:
    """Give sentences to strings that were not taken for names, so that the user can think again."""
    folded = {fold(form.text): form for form in forms}
    for index, start, end in Literal(folded).find(map(fold, book.texts)):
        form = folded.get(fold(book.texts[index][start:end]))
        if form and len(form.places) < SENTENCES:
            form.places.append(book.place(index, start, end))


def _row(forms: list[Form], review: Review, outline: Outline) -> Row:
    """For the forms of one name, the commonest first."""
    main, *others = forms
    count = sum(form.count for form in forms)
    return Row(
        main.text,
        {form.text: form.count for form in forms} if others else None,
        outline.sentences_of(main) + [s for form in others for s in outline.sentences_of(form)[:1]],
        count,
        review.spellings.of[main.text].count - count,
        main.type or "MISC",
        round(max(form.score for form in forms), 3),
        next((form.latin for form in forms if form.latin), None),
    )
