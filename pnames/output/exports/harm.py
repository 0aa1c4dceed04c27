"""Which words would harm a dictionary, since they mostly stand in text as something else."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ahocorasick_rs import AhoCorasick, MatchKind

from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.segments import read_excerpts, segment_files
from pnames.output.exports.collection import Collection, bundled_names, spellings
from pnames.output.exports.ordinary import OrdinaryText
from pnames.text.dots import parts
from pnames.text.script import fold

# A longer string is hardly ever made by chance out of other words.
_LONGEST = 3
# About the size of the text in which the bundled names were counted.
_BUNDLED_WORDS = 30_000_000


def harmful(collection: Collection, words: Iterable[str]) -> dict[str, str]:
    """The words to leave out, each with the reason. The user's allowed names are never among them.

    A word must be mostly a name in the workspace's own text. A few mentions prove little, so
    that must still hold when the text behind the bundled names is added to it.
    """
    keys = {word: key for word in words if (key := fold(word)) not in collection.allow}
    short = {key for key in keys.values() if 1 < len(key) <= _LONGEST}
    if collection.root:
        mentions, other_uses = _tally(collection.names)
        other_uses |= _count_other_uses(
            collection.root, collection.names, short - other_uses.keys()
        )
    else:
        mentions, other_uses = Counter(keys.values()), {}
    more_mentions, more_other_uses = _tally(
        bundled_names() if collection.root else collection.names
    )
    # Where the bundled text's other uses of a string were not counted, they are estimated.
    # Estimates run low for set phrases, so they are weighed against the user's mentions alone.
    for key, rate in OrdinaryText().rates(short - more_other_uses.keys()).items():
        more_mentions[key], more_other_uses[key] = 0, round(rate * _BUNDLED_WORDS)

    reasons = {}
    for text, key in keys.items():
        margin = mentions[key] - other_uses.get(key, 0)
        if len(key) == 1:
            reasons[text] = "one character"
        elif margin < 0:
            reasons[text] = "mostly not a name in this corpus"
        elif margin + more_mentions[key] - more_other_uses.get(key, 0) < 0:
            reasons[text] = "mostly not a name in ordinary text"
    return reasons


def _tally(names: Iterable[Name]) -> tuple[Counter[str], dict[str, int]]:
    """Each string's mentions, as a part too; and its other uses, where the run measured them."""
    mentions: Counter[str] = Counter()
    other_uses = {}
    for name in names:
        key = fold(name.name)
        for string in {key, *parts(key)}:
            mentions[string] = mentions.get(string, 0) + name.count
        if name.share is not None:
            # A share is rounded to three places, so may be 0.
            other_uses[key] = round(name.count / max(name.share, 0.0005)) - name.count
    return mentions, other_uses


def _count_other_uses(root: Path, names: list[Name], wanted: set[str]) -> dict[str, int]:
    """The other uses of more strings, such as parts, in the text that the workspace kept."""
    if not wanted:
        return {}
    # Longer names are matched too, so that they hide what lies inside them.
    written = {form for name in names for form in spellings(name)}
    written |= {part for form in written for part in parts(form) if len(part) > 1}
    matcher = AhoCorasick(written, MatchKind.LeftmostLongest)
    found: Counter[str] = Counter()
    for path in segment_files(root):
        text = "\n".join(excerpt.text for excerpt in read_excerpts(path))
        found.update(matcher.find_matches_as_strings(text))
    alone: Counter[str] = Counter()
    for text, count in found.items():
        alone[fold(text)] += count
    alone.subtract({fold(name.name): name.count for name in names if len(name.name) <= _LONGEST})
    return {key: max(0, alone[key]) for key in wanted}
