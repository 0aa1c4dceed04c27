"""The formats that segmenters and search engines load."""

import re
from collections.abc import Iterable, Sequence

from pnames.bootstrap.workspace import encode_lines
from pnames.output.exports.words import Word
from pnames.output.spans.tagged import one_line

_JIEBA_TAGS = {"PER": "nrt", "LOC": "ns", "ORG": "nt"}
_HANLP_TAGS = {"PER": "nrf", "LOC": "nsf", "ORG": "nt"}
_OTHER_NAME = "nz"
_SYNTAX = re.compile(r"[\\,=#]")


def jieba(words: Iterable[Word]) -> bytes:
    """With no frequency, jieba works out the least that keeps each word whole."""
    return _lines(f"{w.text} {_JIEBA_TAGS.get(w.type, _OTHER_NAME)}" for w in words)


def hanlp(words: Iterable[Word]) -> bytes:
    return _lines(
        f"{w.text} {_HANLP_TAGS.get(w.type, _OTHER_NAME)} {max(w.count, 1)}" for w in words
    )


def ik(words: Iterable[Word]) -> bytes:
    return _lines(word.text for word in words)


def spacy(words: Iterable[Word]) -> bytes:
    """EntityRuler patterns. The spellings of one name share an id."""
    return encode_lines({"label": w.type, "pattern": w.text, "id": w.name} for w in words)


def synonyms(rules: Iterable[tuple[str, Sequence[str]]]) -> bytes:
    """Solr's format: each reason as a comment, above its words. A backslash escapes its syntax."""
    return _lines(
        f"# {one_line(reason)}\n" + ", ".join(one_line(_SYNTAX.sub(r"\\\g<0>", w)) for w in words)
        for reason, words in rules
        if len(words) > 1
    )


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


WRITERS = {"jieba": jieba, "hanlp": hanlp, "ik": ik, "spacy": spacy}
