"""WARC and WET: the paragraphs of each page, placed by its URL."""

import io
import logging
import math
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from pnames.errors import InputError
from pnames.sources.files import Stream
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.grouping import groups
from pnames.sources.formats.html import decode_page, left_out, page_text
from pnames.sources.limits import RECORD_LIMIT, too_large
from pnames.sources.records import Batch, Id, Kept, Notice, Parse, Where

_HEADER_LIMIT = 1 << 20
_PAGE_TYPES = ("text/html", "text/plain", "application/xhtml")

# It warns of each URL with a space, which it then mends.
logging.getLogger("warcio").setLevel(logging.ERROR)


class _Response(NamedTuple):
    number: int  # among the pages; 0 for a picture, a redirect or an error
    url: str
    media_type: str
    compression: str
    body: bytes
    date: str | None = None  # when it was fetched


def read(stream: Stream, name: str, options: ReadOptions) -> Iterator[Parse]:
    notices: list[Notice] = []
    for responses in groups(_responses(stream, name, notices), lambda each: len(each.body)):
        yield partial(_parse, responses, name, notices.copy(), bool(options.keep))
        notices.clear()


class _Metered:
    """Stops warcio from reading a header without end."""

    def __init__(self, stream: Stream, name: str) -> None:
        self._stream, self._name = stream, name
        self.allowance: float = _HEADER_LIMIT

    def read(self, size: int) -> bytes:
        self.allowance -= size
        if self.allowance < 0:
            raise InputError(f"{self._name}: a WARC header is over the limit of 1 MiB")
        return self._stream.read(size)


class _Records(WARCIterator):  # type: ignore[misc]
    INC_RECORD = ""  # warcio would print this itself; its `err_count` tells the same


def _responses(stream: Stream, name: str, notices: list[Notice]) -> Iterator[_Response]:
    number = 0
    metered = _Metered(stream, name)
    try:
        for record in (records := _Records(metered)):
            metered.allowance = math.inf
            response = _response(record, number + 1)
            while record.raw_stream.read(1 << 16):
                pass
            # warcio takes the end of the file for the end of the record.
            if (
                getattr(record.raw_stream, "limit", 1)
                or record.rec_headers["Content-Length"] is None
            ):
                raise InputError(f"{name}: damaged or cut short after page {number}")
            metered.allowance, faults = _HEADER_LIMIT, records.err_count
            if response:
                number = response.number or number
                yield response
            records.read_to_end()
            if records.err_count > faults:
                place = f"{name}: {response.url if response else f'after page {number}'}"
                notices.append(Notice("damaged", place, "record(s) cut at a wrong length", 1))
    except (ArchiveLoadFailed, AttributeError):  # the second, for a response with no URL
        raise InputError(f"{name}: not valid WARC after page {number}") from None


def _response(record: Any, number: int) -> _Response | None:
    if record.rec_type not in ("response", "resource", "conversion"):
        return None
    http = record.http_headers
    header = (http or record.rec_headers).get_header
    url, media_type = (
        record.rec_headers.get_header("WARC-Target-URI", ""),
        header("Content-Type", ""),
    )
    # A server that names no type has mostly sent HTML.
    is_page = media_type.lower().startswith(_PAGE_TYPES) or (http and not media_type)
    if not is_page or (http and http.get_statuscode() != "200"):
        return _Response(0, url, "", "", b"")
    is_chunked = "chunked" in header("Transfer-Encoding", "").lower()
    body = ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream
    compression = header("Content-Encoding", "")
    data, date = body.read(RECORD_LIMIT + 1), record.rec_headers.get_header("WARC-Date")
    return _Response(number, url, media_type.lower(), compression, data, date)


def _parse(responses: list[_Response], name: str, notices: list[Notice], keeps: bool) -> Batch:
    ids: list[Id] = []
    texts: list[str] = []
    wheres: list[Where] = []
    kept: list[Kept] = []
    for page in responses:
        place = f"{name}: {page.url}"
        if not page.number:
            what = "picture(s), redirect(s) or other response(s) passed over"
            notices.append(Notice("note", place, what, 1))
        elif lines := list(filter(None, map(str.strip, _text(page, place, notices).split("\n")))):
            ids += [f"{page.number}:{line}" for line in range(1, len(lines) + 1)]
            texts += lines
            wheres += [{"url": page.url}] * len(lines)
            if keeps:
                kept += [{"url": page.url, "date": page.date}] * len(lines)
    return Batch(ids, texts, wheres, notices=notices, kept=kept or None)


def _text(page: _Response, place: str, notices: list[Notice]) -> str:
    """Every crawl has some pages that cannot be read, and they are no fault of it."""
    body = _unpacked(page) if page.compression else page.body
    charset = re.search(r"charset=\W?([\w-]+)", page.media_type)
    to_text = decode_page if page.media_type.startswith("text/plain") else page_text
    try:
        if max(len(body), len(page.body)) > RECORD_LIMIT:
            raise too_large(place, "the page")
        return to_text(body, charset and charset[1], place, notices)
    except InputError as error:
        notices.append(left_out("page", place, error))
        return ""


def _unpacked(page: _Response) -> bytes:
    import urllib3

    reply = urllib3.HTTPResponse(
        io.BytesIO(page.body), {"Content-Encoding": page.compression}, preload_content=False
    )
    try:
        return reply.read(RECORD_LIMIT + 1)
    except urllib3.exceptions.DecodeError:
        return page.body  # some crawlers unpack the body, and keep the header
