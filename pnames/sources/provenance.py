"""Telling pnames' own output from a user's text, so that results in a folder are not read back.

Most formats are known by their content, wherever they are copied and whichever release wrote them.
The rest could as well have been typed: a list of words, text with names in brackets. Such a file
is known by a mark that holds its hash, and becomes the user's own once it is edited.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from pnames.errors import InputError
from pnames.sources.files import compression_of, open_bytes

ORIGINALS = ".pnames-originals"  # the folder in which `fix` keeps files as they were

_ATTRIBUTE = "user.pnames.sha256"
_HEAD = 1 << 16  # bytes of a file that must fit a format

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TYPE = "(?:PER|LOC|ORG|MISC)"
_SPANS = rf'\{{"id":(?:{_STRING}|[^,\n]+),"spans":\['
_SPAN = rf'\{{"start":\d+,"end":\d+,"text":{_STRING},"type":"{_TYPE}","score":'
# A first line that may be of any format below. Most text is told from ours by this alone.
_FIRST_LINE = (
    rb"[{\[<]|PNAMES|(?:\xef\xbb\xbf)?name,|[^\n]*(?:\t| \xc3\x97| n[rstz]| \xe2\x86\x92 )"
)
# How the formats that have a heading begin.
_HEADINGS = (
    r"PNAMES\n.\x00\x00\x00",
    r'\{"format":\d+,"threshold":[^,]+,"scores":',
    r'\{\n "method": "\w+",\n "format": "pnames-sense"',
    r"id\tstart\tend\ttext\ttype\tscore\tfile\twhere[\t\n]",
    r"(?:\ufeff)?name,type,score,count,latin,forms,example,source(?:,forbidden)?\n",
    r"<\?xml .*\n<martif .*\n<martifHeader><fileDesc><sourceDesc><p>pnames</p>",
    r'<!doctype html>\n(?:.*\n){2,3}<meta http-equiv="Content-Security-Policy" '
    r"content=\"default-src 'none'; .*\n.*\n<title>(?:P-Names<|Names in )",
    rf'\[\n\{{"data":\{{"text":{_STRING},"record":.*\}},"predictions":\[\{{"result":\[',
)
# For the others: what every line is, and what one at least holds, where the first proves little.
_LINES = (
    (rf"{_SPANS}(?:\]|{_SPAN}).*", _SPAN),
    (rf'{_SPANS}\](?!.*"text":)(?:,"(?:file|where)":.*)?\}}', ""),
    (rf'\{{"text":{_STRING},"label":\[(?:\[\d+,\d+,"{_TYPE}"\],?)*\],"record":.*', ""),
    (r"[^\t\n:]++:[^\t\n]++\t.*", rf"\[[^\[\]\n]+/{_TYPE}\]"),
    (rf'\{{"forms":\[\{{"text":{_STRING},"count":\d+,"type":.*', ""),
    (r"\S.* ×\d+(?:  .*)?|  .+ → .+|    .+【.*|    and \d+ more|", r" ×\d+  .*\(.+\).*\n  "),
    (
        rf'\{{"name":{_STRING},"type":"{_TYPE}","score":[^,\n]+,"count":\d+'
        r'(?:\}|,"(?:documents|forms|share|latin|iteration|evidence|examples|forbidden)":.*)',
        "",
    ),
    (rf'\{{"change":"(?:added|removed)","name":{_STRING}\}}', ""),
    (rf'\{{"label":"{_TYPE}","pattern":{_STRING},"id":{_STRING}\}}', ""),
    (r"[^:\n]++:[^:\n]++(?::\d++)?: (?>.*?【)(?>.*? → )(?>.*?】).*", ""),
    (rf'\{{"file":{_STRING},"id":.*,"replacement":{_STRING},"score":.*', ""),
    (r"\S+ (?:nrt|ns|nt|nz)", ""),
    (r"\S+ (?:nrf|nsf|nt|nz) \d+", ""),
)


def is_own_output(path: Path) -> bool:
    """Whether a regular file is something that pnames wrote. An unreadable one is not."""
    if ORIGINALS in path.parts:
        return True
    try:
        return _has_our_form(path) or ((found := _mark_of(path)) != b"" and found == _digest(path))
    except (InputError, OSError):
        return False


def mark(path: Path, final: Path) -> None:
    """Note that pnames wrote `path`, whose name will be `final`, unless its content shows it.

    The mark is an extended attribute or, where there are none, a hidden file beside it.
    """
    with suppress(InputError, OSError):  # a result is worth more than its mark
        if path.stat().st_size and not _has_our_form(path):
            try:
                os.setxattr(path, _ATTRIBUTE, _digest(path))
            except (AttributeError, OSError):
                Path(_beside(final)).write_bytes(_digest(path))


def _mark_of(path: Path) -> bytes:
    try:
        return os.getxattr(path, _ATTRIBUTE)
    except (AttributeError, OSError):
        return Path(beside).read_bytes() if os.access(beside := _beside(path), os.R_OK) else b""


def _beside(path: Path) -> str:
    return f"{str(path).removesuffix(path.name)}.{path.name}.pnames"


def _digest(path: Path) -> bytes:
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def _has_our_form(path: Path) -> bool:
    with open(path, "rb", buffering=0) as file:
        start = file.read(1024)
    if not (re.match(_FIRST_LINE, start) or compression_of(start)):
        return False
    with open_bytes(path, "output") as stream:
        data = stream.read(_HEAD)
    whole_lines = data if len(data) < _HEAD else data[: data.rfind(b"\n") + 1] or data
    # Git and editors on Windows change the line ends.
    head = whole_lines.decode(errors="replace").replace("\r\n", "\n")
    return any(
        re.fullmatch(f"(?:(?:{line})\n)++", head) and re.search(proof, head)
        for line, proof in _LINES
    ) or any(re.match(heading, head) for heading in _HEADINGS)
