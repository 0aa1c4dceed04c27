"""What a tuned model tags differently from the one that it started from."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

from pnames.sources.lines import read_lines
from pnames.tagger.protocol import Tagger

_SHOWN = 8


def sample_text() -> list[str]:
    """Sentences written for this project, of several kinds, on which no model is trained."""
    return [line for _, line in read_lines(str(files("pnames") / "data/sample.txt.gz"))]


class Drift:
    def __init__(self, old: Tagger, new: Tagger) -> None:
        self._old, self._new = old, new
        self._records = self._mentions = 0
        self._changes = {kind: Counter[str]() for kind in ("gained", "lost", "retyped")}

    def add(self, texts: Sequence[str]) -> None:
        self._records += len(texts)
        for before, after in zip(self._old.tag_many(texts), self._new.tag_many(texts), strict=True):
            old, new = ({(s.start, s.text): s.type for s in spans} for spans in (before, after))
            self._mentions += len(old)
            self._changes["gained"].update(key[1] for key in new if key not in old)
            self._changes["lost"].update(key[1] for key in old if key not in new)
            self._changes["retyped"].update(
                key[1] for key in old if new.get(key, old[key]) != old[key]
            )

    def lines(self, what: str) -> list[str]:
        totals = ", ".join(f"{found.total():,} {kind}" for kind, found in self._changes.items())
        lines = [f"of {self._mentions:,} mentions in {self._records:,} {what}: {totals}"]
        for kind, found in self._changes.items():
            if found:
                shown = ", ".join(f"{name} ×{count}" for name, count in found.most_common(_SHOWN))
                more = f" and {len(found) - _SHOWN:,} more" * (len(found) > _SHOWN)
                lines.append(f"  {kind}: {shown}{more}")
        return lines
