"""The page's content for a workspace, and for a book."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from pnames.bootstrap.workspace import read_characters, read_cue_words, read_history, read_names
from pnames.lexicon.book import Book
from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.names import group_names
from pnames.lexicon.review import Review
from pnames.output.exports.collection import spellings
from pnames.output.report.content import (
    SENTENCES,
    Content,
    Decisions,
    Row,
    Sentence,
    add_variants,
    cards_of,
    section_of,
)
from pnames.sources.records import Record
from pnames.tagger.protocol import Tagger
from pnames.text.script import fold

# A heading in a book of plain text, once folded: 第十二章 归来.
_HEADING = re.compile(r"第\s*[\d〇零一二两三四五六七八九十百千]+\s*[章回节卷部幕][^。]{0,30}")


def workspace_content(root: Path, decisions: Decisions) -> Content:
    names = read_names(root)
    rows = [
        Row(
            name.name,
            name.type,
            name.count,
            name.score,
            name.latin,
            spellings(name),
            [Sentence.cut(e.text, e.start, e.end, e.source) for e in name.examples[:SENTENCES]],
            name.iteration,
        )
        for name in names
    ]
    cards = cards_of(group_names(names, Glossary(decisions.glossary)))
    return Content(
        title=root.resolve().name,
        names=add_variants(rows, cards),
        groups=cards,
        decisions=decisions,
        history=read_history(root),
        characters=read_characters(root),
        cue_words=read_cue_words(root),
    )


def book_content(title: str, book: Book, tagger: Tagger, decisions: Decisions) -> Content:
    review = Review(book, tagger, Glossary(decisions.glossary))
    for group in review.findings:
        group.forms[0] = review.with_places(group.forms[0], SENTENCES)
    cards = cards_of(review.findings)
    alike = defaultdict(list)
    for form in sorted(review.forms(), key=lambda form: -form.count):
        alike[fold(form.text)].append(review.with_places(form, SENTENCES))
    sections = dict.fromkeys(map(section_of, book.sources, (r.where for r in book.records)))
    rows = sorted(map(_row, alike.values()), key=lambda row: -row.count)
    return Content(
        title=title,
        names=add_variants(rows, cards),
        groups=cards,
        decisions=decisions,
        sections=list(sections),
    )


def in_chapters(
    records: Iterable[tuple[str, Record]], files: list[str]
) -> Iterator[tuple[str, Record]]:
    """Gives lines of plain text the chapter that they are in, and shortens the files' names.

    They lose the folders that they share, and a lone file's chapters need no name before them.
    """
    shared = os.path.commonprefix(files).rfind(os.sep) + 1  # noqa: RUF071 (cut back to a folder)
    chapters: dict[str, str] = {}
    for source, record in records:
        if record.where is None:
            if len(line := record.text.strip()) < 50 and _HEADING.fullmatch(fold(line)):
                chapters[source] = line
            if source in chapters:
                record.where = {"chapter": chapters[source]}
        needless = len(files) == 1 and "chapter" in (record.where or ())
        yield "" if needless else source[shared:], record


def _row(forms: list[Form]) -> Row:
    """For the forms of one name, the commonest first."""
    places = [place for form in forms for place in form.places[:SENTENCES]]
    return Row(
        forms[0].text,
        forms[0].type or "MISC",
        sum(form.count for form in forms),
        max(form.score for form in forms),
        next((form.latin for form in forms if form.latin), None),
        [form.text for form in forms],
        list(map(Sentence.of, places[:SENTENCES])),
    )
