"""Which codec reads a file or a page, and what becomes of the bytes that it cannot read."""

import codecs
import re
from collections.abc import Iterable

from pnames.errors import InputError, NotText

SAMPLE = 16 * 1024
# The error handler for `bytes.decode`. `str.encode(errors="surrogateescape")` then gives the byte
# FF for each damaged character, so that damage looks the same in every encoding.
MARK = "pnames-mark"
# The usual codecs in which ASCII stands for itself.
ASCII_BASED = ("utf-8", "gb18030", "cp950")

_DETECTED = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5hkscs"]
# Python's narrower codecs lack characters or change the name dot: gb2312 reads it as U+30FB and
# big5 as U+2022. See the WHATWG Encoding Standard.
_WIDEST = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "big5hkscs": "cp950"}
_ASCII = bytes(range(128))
# In lists of fewer characters, chardet takes up to one in eight of those in Big5 for GBK.
_LEAST_CHARACTERS = 8
_CURE = "save it as UTF-8, or name the input's encoding with --encoding"


class TooShort(InputError):
    """Several encodings fit so few characters."""


def codec_of(label: str) -> str:
    """The codec that reads text labelled so."""
    try:
        b"\0\0\0\0".decode(label, MARK)  # refuses codecs that are not for text, such as base64
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {label!r}; try utf-8, gb18030 or big5") from None
    name = codecs.lookup(label).name.removesuffix("-sig")
    return _WIDEST.get(name, name)


def detect(data: bytes, name: str, declared: Iterable[str] = ()) -> str:
    """The codec for bytes that may be damaged, or end in mid-character.

    A `declared` codec is often wrong, so it is only one more candidate, unless nothing else tells.
    """
    # UTF-8 is never anything else in practice, and chardet takes longer to load than a short run.
    if _readable(data, "utf-8", 8):
        return "utf-8"
    import chardet.registry

    sample, declared = _undamaged(data), list(declared)
    found = chardet.detect(
        sample,
        include_encodings=[*_DETECTED, *filter(chardet.registry.lookup_encoding, declared)],
        no_match_encoding=None,
        max_bytes=1024,  # more changes no answer
    )
    codec = codec_of(found["encoding"]) if found["encoding"] else ""
    if codec.startswith("utf"):
        return codec
    if not codec and found["confidence"]:  # it is sure of that, and did not merely find no match
        raise NotText(
            f"{name}: binary, not text; if it is an old Word file, save it as DOCX, "
            "and if it is text, name its encoding with --encoding"
        )
    if not re.search(rb"[\x80-\xff].?[\x80-\xff]", sample):
        return "utf-8"  # no Chinese, and some stray bytes
    if len(re.findall(rb"[\x80-\xff].", sample[:1024])) < _LEAST_CHARACTERS:
        if declared:
            return declared[0]
        raise TooShort(f"{name}: not UTF-8, and too short to tell GBK from Big5; {_CURE}")
    if not codec:
        raise InputError(f"{name}: not UTF-8, UTF-16, GB18030 or Big5 text; {_CURE}")
    return codec


def check(data: bytes, codec: str, name: str) -> None:
    """Refuse bytes that were never text in a codec which was given, and not detected."""
    declared = [] if codec == "utf-8" else [codec]  # UTF-8 shows in the fewest characters
    if not _readable(data, codec, 20) and detect(data, name, declared) != codec:
        raise InputError(f"{name}: not {codec.upper()} text; {_CURE}")


def _readable(data: bytes, codec: str, one_in: int) -> bytes:
    """What the codec reads of a sample, if NULs are few and so is damage beyond ASCII."""
    sample = data.lstrip(_ASCII)[:SAMPLE] or b" "
    if b"\0" in data and data.count(0, 0, SAMPLE) > 8 + min(len(data), SAMPLE) // 8:
        return b""
    kept = sample.decode(codec, "ignore").encode(codec)
    lost = len(sample) - len(kept)
    return b"" if lost and lost * one_in > len(sample.translate(None, _ASCII)) else kept


def _undamaged(data: bytes) -> bytes:
    """The sample for chardet, which rules an encoding out at its first bad byte."""
    # Markup and its declarations, often wrong, say nothing. Cut by fours, UTF-16 stays in step.
    sample = re.sub(rb"(?<=[\t-~])(?:[\t-~]{4}){2,}+", b"", data)[:SAMPLE]
    if b"\0" in sample or sample.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        return sample
    # Whatever is valid Big5 is valid GB18030 too, so this leaves the choice open.
    return _readable(sample, "big5hkscs", 40) or _readable(sample, "gb18030", 20) or sample


def _mark(error: UnicodeError) -> tuple[str, int]:
    """Browsers read two things that Python's codecs do not: GBK's euro, Hong Kong characters."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if error.encoding == "gb18030" and pair[0] == 0x80:
        return "€", error.start + 1
    if error.encoding == "cp950" and not (text := pair.decode("big5hkscs", "ignore")).isascii():
        return text, error.start + 2
    return "\udcff", error.end


codecs.register_error(MARK, _mark)
