"""TMX: a record is a unit's text in Chinese, or in each kind of Chinese that it has."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from pnames.errors import InputError
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.elements import Event, attribute, document_events
from pnames.sources.formats.grouping import ready
from pnames.sources.formats.units import content
from pnames.sources.records import Id, Notice, Parse, Record, Where

_CHINESE = re.compile(r"(?i)(zh|zho|chi|cmn|yue)(?![a-z])")


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    chunks = iter(chunks)
    if head := next(chunks).lstrip():
        stream = document_events(chain([head], chunks), name, notices)
        if next(stream)[0] != "tmx":
            raise InputError(f"{name}: not TMX; for other XML use --input-format xml")
        yield from ready(_records(stream), notices)


def _records(stream: Iterator[Event]) -> Iterator[Record]:
    usual = source = language = first_chinese = ""
    key: Id = None
    count = 0
    texts: list[tuple[str, str]] = []
    for tag, attributes, _ in stream:
        if attributes is None:
            if tag == "tu":
                yield from _unit(key, texts, source.lower(), first_chinese)
        elif tag == "header":
            usual = attributes.get("srclang", "")
        elif tag == "tu":
            count += 1
            key, source, texts = attributes.get("tuid", count), attributes.get("srclang", usual), []
        elif tag == "tuv":
            language = attribute(attributes, "lang")
            if not first_chinese and _CHINESE.match(language):
                first_chinese = language
        elif tag == "seg":
            texts.append((language, content(stream)))


def _unit(key: Id, texts: list[tuple[str, str]], source: str, usual: str) -> Iterator[Record]:
    """The original is in the source language or, if that is Chinese or unknown, in English.

    A record names its language unless it is alone in its unit, and in the `usual` Chinese.
    """
    chinese = [pair for pair in texts if _CHINESE.match(pair[0])]
    others = [(code.lower(), text) for code, text in texts if not _CHINESE.match(code)]
    others.sort(key=lambda pair: (pair[0][:2] != source[:2], pair[0][:2] != "en"))
    for language, text in chinese or [("", "")]:
        is_plain = len(chinese) < 2 and language in ("", usual)
        where: Where | None = None if is_plain else {"language": language}
        yield Record(key, text, where, (others[0][1] or None) if others else None)
