"""SRT, ASS and WebVTT: a record is a cue's Chinese text, placed by its start time."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import partial

import pysubs2
from pysubs2.time import TIMESTAMP, timestamp_to_ms

from pnames.errors import InputError
from pnames.sources.formats import ReadOptions
from pnames.sources.formats.grouping import document
from pnames.sources.formats.tracks import Cue, separate
from pnames.sources.records import Parse, Record

# Drawings and override blocks are from ASS, but SRT files borrow them.
_MARKUP = re.compile(
    r"\{(?>[^{}]*\\p[1-9])[^{}]*+\}[^{]*|\{[^{}]*\}|<rt>[^<]*|</?[a-zA-Z][^<>]*>|<[\d:.]+>"
)
# pysubs2 would add notes, and the name of the next cue, to a cue's text.
_VTT_CUE = re.compile(r"^[\d:.]+[ \t]+-->.*(?:\n.*\S.*)*", re.MULTILINE)
_ASS_LINE = re.compile(r"^[ \t]*+(Format|Dialogue):(.*)", re.MULTILINE | re.IGNORECASE)


def read(chunks: Iterable[bytes], name: str, options: ReadOptions) -> Iterator[Parse]:
    yield document(partial(_records, options.format or "srt"), chunks, name)


def _records(kind: str, source: str, name: str) -> Iterator[Record]:
    source = source.replace("\r\n", "\n")
    cues = list(_ass_cues(source) if kind == "ass" else _cues(source, kind, name))
    separate(cues)
    for number, cue in enumerate(cues, 1):
        yield Record(number, cue.text, {"time": _clock(cue.start)}, cue.original)
    if not cues and source.strip() and not re.match(r"\s*(WEBVTT|\[Script Info\])", source):
        raise InputError(f"{name}: no {kind.upper()} cues; for plain text use --input-format text")


def _cues(source: str, kind: str, name: str) -> Iterator[Cue]:
    source = re.sub(r"\n\s*\n", "\n\n", source)
    cues = "\n\n".join(_VTT_CUE.findall(source)) if kind == "vtt" else source
    try:
        events = pysubs2.SSAFile.from_string(cues, kind, keep_html_tags=True).events
    except (pysubs2.Pysubs2Error, ValueError, LookupError) as error:
        raise InputError(f"{name}: not valid {kind.upper()} subtitles ({error})") from None
    return (Cue(event.start, event.end, _plain(event.text, kind)) for event in events)


def _ass_cues(source: str) -> Iterator[Cue]:
    """pysubs2 ignores the line that names the columns, and fails on a style that it dislikes."""
    columns = ["layer", "start", "end", "style", "name", "l", "r", "v", "effect", "text"]
    for kind, rest in _ASS_LINE.findall(source):
        if kind.lower() == "format":
            named = [column.strip() for column in rest.lower().split(",")]
            if named[-1] == "text" and "start" in named:  # styles have such a line too
                columns = named
        else:
            *cells, text = rest.split(",", len(columns) - 1)
            row = dict(zip(columns, cells, strict=False))
            start, end = _milliseconds(row.get("start", "")), _milliseconds(row.get("end", ""))
            yield Cue(start, end, _plain(text, "ass"), row.get("style", ""))


def _milliseconds(clock: str) -> int:
    time = TIMESTAMP.match(clock.strip())
    return timestamp_to_ms(time.groups()) if time else 0


def _plain(text: str, kind: str) -> str:
    if "{" in text or "<" in text:
        text = _MARKUP.sub("", text)
    text = text.replace("\\N", "\n").replace("\\n", "\n").replace("\\h", " ")
    return (html.unescape(text) if kind == "vtt" else text).strip()


def _clock(milliseconds: int) -> str:
    seconds, rest = divmod(max(0, milliseconds), 1000)
    return "%02d:%02d:%02d.%03d" % (seconds // 3600, seconds // 60 % 60, seconds % 60, rest)  # noqa: UP031
