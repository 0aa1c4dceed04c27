"""Which queries an iteration asks. The same workspace always gives the same plan."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import fmean

from pnames.bootstrap.web.crawl_log import QueryRecord
from pnames.bootstrap.web.expected_yield import by_expected_yield
from pnames.bootstrap.workspace import Workspace, read_characters, read_names
from pnames.bootstrap.workspace.options import REFERENCE
from pnames.bootstrap.workspace.segments import read_excerpts, segment_files
from pnames.sources.web.settings import WebSettings
from pnames.tagger.training.reference import load_reference
from pnames.text.script import fold

# The latest text that queries are judged by, which bounds the time and memory of a plan.
_SAMPLE_PAGES, _SAMPLE_CHARACTERS = 20_000, 6_000_000
_REFERENCE_CHARACTERS = 300


def plan(workspace: Workspace, settings: WebSettings, history: Sequence[QueryRecord]) -> list[str]:
    """As many queries as the budget allows, none of which is in the engine's history."""
    root, budget = workspace.root, settings.queries_per_iteration
    asked = {query_key(row.query) for row in history}
    characters = [item.character for item in read_characters(root)]
    queries = pairs(characters)
    if settings.order == "promise" and (history or workspace.last.names):
        counts = {fold(name.name): name.count for name in read_names(root) if name.count}
        best = by_expected_yield(_sample(root), counts, set(characters), asked)
        # Where results are few the site is small, and wide queries reach more of it.
        recent = history[-budget:]
        filled = fmean([row.results / settings.results_per_query for row in recent] or [1])
        narrow = round(budget * min(1, 1.5 * filled))
        queries = chain(islice(best, narrow), _singles(workspace, characters), best, queries)
    chosen: dict[str, str] = {}
    for query in queries:
        if query_key(query) not in asked:
            chosen.setdefault(query_key(query), query)
        if len(chosen) == budget:
            break
    return list(chosen.values())


def pairs(characters: Sequence[str]) -> Iterator[str]:
    """The paper's order: each character in turn, with those that rank above it."""
    return (f"{first} {second}" for n, second in enumerate(characters) for first in characters[:n])


def query_key(query: str) -> str:
    """The order of a query's terms does not matter."""
    return " ".join(sorted(query.split()))


def _singles(workspace: Workspace, characters: Sequence[str]) -> Iterator[str]:
    """The characters of the names found, and then those of the reference's foreign persons."""
    yield from characters
    own = workspace.root / REFERENCE if REFERENCE in workspace.manifest.entries else None
    counts = Counter("".join(name for name in load_reference(own).names["nr"] if len(name) > 2))
    for char, _ in counts.most_common(_REFERENCE_CHARACTERS):
        if char.isalpha() and char not in characters:
            yield char


def _sample(root: Path) -> list[str]:
    pages: list[str] = []
    size = 0
    for path in reversed(segment_files(root)):
        for excerpt in read_excerpts(path):
            pages.append(fold(excerpt.text))
            size += len(excerpt.text)
            if size >= _SAMPLE_CHARACTERS or len(pages) == _SAMPLE_PAGES:
                return pages
    return pages
