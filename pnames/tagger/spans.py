"""What a tagger returns."""

import msgspec

TYPES = ("PER", "LOC", "ORG", "MISC")


class Span(msgspec.Struct, frozen=True, gc=False):
    """One mention of a name. Offsets count code points, end exclusive."""

    start: int
    end: int
    text: str
    type: str
    score: float

    def to_dict(self) -> dict[str, int | str | float]:
        """The fields, as `pnames tag` writes them."""
        return msgspec.structs.asdict(self)
