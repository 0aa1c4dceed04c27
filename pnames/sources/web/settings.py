"""What the user says about the web: which engine to ask, and within what limits."""

from typing import Annotated, Literal

import msgspec

Seconds = Annotated[float, msgspec.Meta(ge=0, le=3600)]
Query = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]


class Source(msgspec.Struct, frozen=True, omit_defaults=True):
    """`--source` and its options."""

    name: str
    url: str
    contact: str = ""
    snippets: bool = False
    allow_private: bool = False


class WebSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The `web` block; configs/default.yaml says what each key does."""

    queries_per_iteration: Annotated[int, msgspec.Meta(ge=1, le=100_000)]
    results_per_query: Annotated[int, msgspec.Meta(ge=1, le=1000)]
    order: Literal["promise", "pairs"]
    script: Literal["both", "simplified", "traditional"] = "both"
    patience: Annotated[int, msgspec.Meta(ge=1)]
    known_queries: Annotated[tuple[Query, ...], msgspec.Meta(min_length=1, max_length=10)]
    engine_pace: Seconds | None
    host_pace: Seconds
    parallel_hosts: Annotated[int, msgspec.Meta(ge=1, le=64)]
    retries: Annotated[int, msgspec.Meta(ge=0, le=8)]
    longest_wait: Seconds
    page_seconds: Annotated[float, msgspec.Meta(gt=0, le=3600)]
    page_mb: Annotated[float, msgspec.Meta(gt=0, le=100)]
    redirects: Annotated[int, msgspec.Meta(ge=0, le=30)]

    def __post_init__(self) -> None:
        if max(self.engine_pace or 0, self.host_pace) > self.longest_wait:
            raise ValueError("longest_wait may not be less than engine_pace or host_pace")
