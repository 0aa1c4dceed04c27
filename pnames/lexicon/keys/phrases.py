"""Finds the name in a phrase. The tagger leaves out translated words, as the 北 of 北爱尔兰."""

from functools import cache

from pnames.tagger.protocol import Tagger

# The places of a person, of a region, and of anything else.
_SENTENCES = (("他对", "表示感谢。"), ("他们来自", "。"), ("他谈到了", "的情况。"), ("", ""))


@cache
def _tagger() -> Tagger:
    from pnames.tagger.load import load

    return load()


def name_within(text: str) -> str | None:
    """The part that is tagged most often, unless some sentence has all of the text tagged."""
    found: list[str] = []
    for before, after in _SENTENCES:
        for span in _tagger().tag(before + text + after):
            if text in span.text:
                return None
            if span.text in text and len(span.text) > 1:
                found.append(span.text)
    return max(found, key=lambda name: (found.count(name), len(name)), default=None)
