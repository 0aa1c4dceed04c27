"""One reader for each kind of file.

Each module has `read(data, name, options)`, which cuts a file up and yields a `Parse` for each
piece. `data` is the file's bytes for the `BINARY` formats, and chunks of UTF-8 for the rest.
"""

import re
from os.path import splitext

import msgspec

from pnames.sources.files import COMPRESSED_SUFFIXES

# Each format's module, and the suffixes that choose it.
FORMATS = {
    "text": ("plain", ".txt .text"),
    "wrapped": ("wrapped", ""),
    "jsonl": ("jsonl", ".jsonl .ndjson"),
    "json": ("json", ".json"),
    "csv": ("delimited", ".csv"),
    "tsv": ("delimited", ".tsv .tab"),
    "xlsx": ("sheets", ".xlsx .xlsm"),
    "xls": ("sheets", ".xls"),
    "ods": ("sheets", ".ods"),
    "markdown": ("markdown", ".md .markdown"),
    "html": ("html", ".html .htm .xhtml .shtml"),
    "xml": ("xml", ".xml .rss .atom"),
    "srt": ("subtitles", ".srt"),
    "ass": ("subtitles", ".ass .ssa"),
    "vtt": ("subtitles", ".vtt"),
    "po": ("po", ".po .pot"),
    "xliff": ("xliff", ".xlf .xliff .sdlxliff .mqxliff .mxliff"),
    "tmx": ("tmx", ".tmx"),
    "epub": ("epub", ".epub"),
    "docx": ("docx", ".docx"),
    "parquet": ("parquet", ".parquet"),
    "warc": ("warc", ".warc .wet"),
}
_BY_SUFFIX = {suffix: key for key, (_, ends) in FORMATS.items() for suffix in ends.split()}
SHEETS = {"xlsx", "xls", "ods"}
BINARY = {"epub", "docx", "parquet", "warc", *SHEETS}

# Office's zip files begin alike, and differ in the folder of their first members.
_BINARY_HEAD = (
    rb"(?s)(?P<parquet>PAR1\x15)|(?P<warc>WARC/\d\.\d+\r?\n)|PK\x03\x04(?:"
    rb"(?P<ods>.{26}mimetype.{,64}opendocument\.spreadsheet)|(?P<odf>.{26}mimetype.{,64}opendocument)"
    rb"|(?P<epub>.{26}mimetype)|(?=.{26}(?:\[Content_Types|_rels/|docProps/|word/|xl/))"
    rb"(?:.*?PK\x03\x04)??.{26}(?:(?P<docx>word/)|(?P<xlsx>xl/))"
    # These can have enough text in them to pass for it.
    rb"|(?P<zip>))|(?P<tar>.{257}ustar[ \0])|(?P<pdf>%PDF-\d)"
)
_TEXT_HEAD = (
    rb'(?i)\s*(?:(?P<json>\[\s*\{\s*"|[\[{]\r?\n\s*")|(?P<jsonl>\{\s*")'
    rb"|(?P<html>(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>]))"
    rb"|(?P<xml><\?xml\s|<(mediawiki|xliff|tmx)\s)|(?P<vtt>WEBVTT\s)|(?P<ass>\[Script Info\])"
    rb"|(?P<srt>\d+\r?\n\d\d:\d\d:\d\d,\d+ --> )"
    rb'|(?P<po>(#.*\s+)*+msg(id|ctxt) "))'
)


class ReadOptions(msgspec.Struct, frozen=True):
    """What the user says about their files; whatever is None is worked out for each file."""

    encoding: str | None = None
    # The JSON keys or the columns that hold the text; `text` by default.
    field: str | tuple[str, ...] | None = None
    format: str | None = None
    source_field: str | None = None  # the key or column that holds the original
    keep: tuple[str, ...] = ()  # other keys or columns, which each record carries along

    def __post_init__(self) -> None:
        """Equal options have one form, which for one field is the string that workspaces store."""
        if not isinstance(self.field, str | None):
            fields = tuple(dict.fromkeys(self.field))
            only = fields[0] if len(fields) == 1 else None
            msgspec.structs.force_setattr(self, "field", only or fields or None)

    @property
    def fields(self) -> tuple[str, ...]:
        return self.field if isinstance(self.field, tuple) else (self.field or "text",)


def format_by_name(name: str) -> str | None:
    stem, suffix = splitext(name.lower())
    return _BY_SUFFIX.get(splitext(stem)[1] if suffix in COMPRESSED_SUFFIXES else suffix)


def format_by_content(head: bytes, *, decoded: bool) -> str | None:
    match = re.match(_TEXT_HEAD if decoded else _BINARY_HEAD, head)
    return match.lastgroup if match else None
