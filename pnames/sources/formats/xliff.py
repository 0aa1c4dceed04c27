"""XLIFF 1.2 and 2: a record is the target of a unit, or of one of its segments."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from operator import itemgetter

from pnames.errors import InputError
from pnames.sources.decoding import whole
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.elements import Event, document_events
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.units import chinese_side, content
from pnames.sources.records import Notice, Parse, Record

# What holds a source and its target. Suggestions from a memory have such elements too.
_PAIRS = ("trans-unit", "segment")


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    if data := whole(chunks, name).lstrip():
        stream = document_events([data], name, notices)
        if next(stream)[0] != "xliff":
            raise InputError(f"{name}: not XLIFF; for other XML use --input-format xml")
        languages = groupby(_units(stream), itemgetter(0))
        sides = (chinese_side((unit[1:] for unit in own), "source") for _, own in languages)
        yield from ready(chain.from_iterable(sides), notices)


def _units(stream: Iterator[Event]) -> Iterator[tuple[str, Record, str]]:
    """Each with its language, of which XLIFF 1.2 may have several, and its source text."""
    opened = ["xliff"]
    unit: Mapping[str, str] = {}
    texts: dict[str, str] = {}
    count, is_guess, language = 0, False, ""
    for tag, attributes, _ in stream:
        if attributes is None:
            if opened.pop() in _PAIRS and texts:
                count += 1
                source, target = texts.pop("source", ""), texts.pop("target", "")
                is_pair = not (is_guess and target) and unit.get("translate") != "no"
                key = unit.get("resname") or unit.get("name") or unit.get("id") or count
                record = Record(key, target, None, source if is_pair and source else None)
                yield language, record, source
        elif tag in ("source", "target") and opened[-1] in _PAIRS:
            texts[tag] = content(stream)
            is_guess = attributes.get("state-qualifier") == "fuzzy-match" and (
                attributes.get("state", "").startswith(("new", "needs-"))
            )
        else:
            opened.append(tag)
            unit = attributes if tag in ("trans-unit", "unit") else unit
            language = attributes.get("target-language", language)
