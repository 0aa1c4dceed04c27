"""XML as a stream of events, with no tree to fill the memory."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from pnames.errors import InputError
from pnames.sources.decoding import decode, line_ends
from pnames.sources.limits import DEPTH_LIMIT, RECORD_LIMIT, too_deep, too_large
from pnames.sources.records import Notice

# An element's name without its namespace; its attributes if it opens here, or None if it closes;
# and the text since the last event.
Event = tuple[str, Mapping[str, str] | None, str]

_LAST_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]*\Z")


def events(
    chunks: Iterable[bytes],
    name: str,
    encoding: str | None = None,
    notices: list[Notice] | None = None,
) -> Iterator[Event]:
    """`encoding` overrides the declared one. External entities are never loaded.

    With a list for `notices`, faults in the markup are added to it, and the rest is read.
    """
    log = _Log(name)
    # libxml2 refuses entities that expand far beyond the input, `huge_tree` or not.
    parser = etree.XMLParser(
        target=log,
        encoding=encoding,
        recover=notices is not None,
        resolve_entities="internal",
        huge_tree=True,
    )
    quiet = 0  # bytes since the last event
    try:
        for chunk in chunks:
            parser.feed(chunk)
            quiet = 0 if log.events else quiet + len(chunk)
            if quiet > RECORD_LIMIT:
                raise too_large(name, "an element")
            yield from log.events
            log.events.clear()
        parser.close()
        if notices is not None and (faults := parser.feed_error_log.filter_from_fatals()):
            what = "fault(s) in the XML passed over"
            notices.append(Notice("damaged", f"{name}:{faults[0].line}", what, len(faults)))
        yield from log.events
    except etree.XMLSyntaxError as error:
        yield from log.events
        raise InputError(f"{name}:{error.lineno}: not valid XML ({error.msg})") from None


def document_events(
    chunks: Iterable[bytes], name: str, notices: list[Notice], recover: bool = False
) -> Iterator[Event]:
    """Of a file that is UTF-8 by now, whatever it declares, and may have damaged characters."""
    return events(_mended(chunks, name, notices), name, "utf-8", notices if recover else None)


def _mended(chunks: Iterable[bytes], name: str, notices: list[Notice]) -> Iterator[bytes]:
    """The parser would stop at a damaged character. A dump may be all on one line."""
    line, rest = 1, b""
    for chunk in chunks:
        chunk = rest + chunk
        last = _LAST_CHARACTER.search(chunk, len(chunk) - 3)  # the next chunk may hold its end
        end = last.start() if last else len(chunk)
        block, rest = chunk[:end], chunk[end:]
        count, text = len(notices), decode(block, name, line, notices)
        yield block if len(notices) == count else text.encode()
        line += line_ends(block)
    yield decode(rest, name, line, notices).encode()


def attribute(attributes: Mapping[str, str], key: str) -> str:
    """An attribute's value in whatever namespace, or an empty string."""
    return next((value for full, value in attributes.items() if _local(full) == key), "")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


class _Log:
    def __init__(self, name: str) -> None:
        self.events: list[Event] = []
        self._name, self._depth = name, 0
        self._text: list[str] = []
        self.data = self._text.append

    def start(self, tag: str, attributes: Mapping[str, str] | None) -> None:
        self._depth += -1 if attributes is None else 1
        if self._depth > DEPTH_LIMIT:
            raise too_deep(self._name)
        self.events.append((_local(tag), attributes, "".join(self._text)))
        self._text.clear()

    def end(self, tag: str) -> None:
        self.start(tag, None)

    def close(self) -> None:
        pass
