"""Taking the journal's answers into an iteration."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress

import msgspec

from pnames.bootstrap.method import Method
from pnames.bootstrap.step import Step
from pnames.bootstrap.web.crawl_log import PAGES, QUERIES, QueryRecord, engine_key, read_all
from pnames.bootstrap.web.journal import JOURNAL, Journal, encode_entries
from pnames.bootstrap.web.state import LEFT_OUT, describe_left_out
from pnames.bootstrap.workspace import read_characters
from pnames.bootstrap.workspace.segments import Found, SegmentStore, load_seen
from pnames.bootstrap.workspace.settings import Settings
from pnames.sources.web.failures import PRIVATE, TOO_LARGE, UNREADABLE
from pnames.sources.web.pages import Page
from pnames.sources.web.search import snippet_text
from pnames.sources.web.settings import Source
from pnames.text.dots import DOT
from pnames.text.script import HAN, fold

log = logging.getLogger(__name__)

FINGERPRINTS = (
    "gists.u64"  # like `seen.u64`, for the web's segments without what a template changes
)
TEXTS = "texts.jsonl"  # for a method that cuts a page again for each query that returns it

_DATE = (
    r"\d[年月日号时点分秒]|[〇零一二三四五六七八九十]{1,4}[年月日]|(?:星期|周)[一二三四五六日天]"
)
_VARIABLE = re.compile(f"{_DATE}|[^{HAN}{DOT}]|(?<![{HAN}]){DOT}")


def ingest(
    step: Step[Settings],
    source: Source,
    journal: Journal,
    method: Method[Settings],
    store: SegmentStore,
) -> None:
    """Store the new segments and the crawl log's lines. What is unfinished stays in the journal."""
    searches = [search for search in journal.searches.values() if search.is_done]
    pages = [journal.pages[url] for url in journal.urls() if not journal.is_waiting(url)]
    fingerprints = load_seen(step.root, FINGERPRINTS)
    cut = method.cut(step)
    for url, text, characters in _texts(step, source, journal, pages, method.cuts_by_query):
        segments = cut(text, characters)
        is_new = fingerprints.add(Found.of([], [list(map(fingerprint, segments))]).hashes)
        store.add(url, Found.of([1], [list(compress(segments, is_new))]))
        step.drop("segment mirrored or templated", len(segments) - int(is_new.sum()))

    asked = [QueryRecord(search.query, engine_key(source), len(search.hits)) for search in searches]
    step.write_items(f"{step.folder}/{QUERIES}", asked)
    step.write_items(f"{step.folder}/{PAGES}", (msgspec.structs.replace(p, text="") for p in pages))
    step.write(f"{step.folder}/{FINGERPRINTS}", fingerprints.added().tobytes())
    step.row.queries += len(asked)
    step.row.web_queries, step.row.pages = len(asked), sum(not page.failure for page in pages)
    _report(step, pages)

    unfinished = [search for search in journal.searches.values() if not search.is_done]
    waiting = [page for url, page in journal.pages.items() if journal.is_waiting(url)]
    step.write(JOURNAL, encode_entries([*unfinished, *waiting]))
    step.row.pages_left = len(waiting)


def _report(step: Step[Settings], pages: list[Page]) -> None:
    failures = Counter(page.failure for page in pages if page.failure)
    for failure, count in failures.items():
        step.drop(f"{LEFT_OUT}{failure}", count)
    if failures:
        # Every crawl meets dead links and closed sites, which should not make cron send mail.
        is_usual = failures.keys().isdisjoint((PRIVATE, TOO_LARGE, UNREADABLE))
        log.log(
            logging.INFO if is_usual and 2 * failures.total() <= len(pages) else logging.WARNING,
            "%s%s",
            describe_left_out(failures, len(pages)),
            "; give --allow-private to fetch private addresses" if failures[PRIVATE] else "",
        )


def fingerprint(segment: str) -> str:
    """What is left without script, spacing, punctuation, Latin letters, numbers and dates."""
    return _VARIABLE.sub("", fold(segment)).strip(DOT)


def _texts(
    step: Step[Settings], source: Source, journal: Journal, pages: list[Page], cut_again: bool
) -> Iterator[tuple[str, str, set[str]]]:
    """Each text with its URL and its queries' characters."""
    # A page that came late has lost its queries, and stands for them all.
    known = {item.character for item in read_characters(step.root)}
    wanted: dict[str, set[str]] = defaultdict(set)
    for search in journal.searches.values():
        characters = set(search.query) - {" "}
        for hit in search.hits:
            wanted[hit.url] |= characters
            if source.snippets and search.is_done:
                yield hit.url, snippet_text(hit.snippet), characters
    again: Iterable[Page] = ()
    if cut_again:
        step.write_items(f"{step.folder}/{TEXTS}", (page for page in pages if page.text))
        again = (page for page in read_all(step.root, TEXTS, Page) if page.url in wanted)
    for page in (*again, *pages):
        yield page.moved_to or page.url, page.text, wanted.get(page.url, known)
