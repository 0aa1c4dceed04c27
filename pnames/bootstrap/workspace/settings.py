"""Settings: YAML files laid over one another, and checked against the method's own keys."""

import difflib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

import msgspec
import yaml

from pnames.errors import InputError
from pnames.sources.lines import read_text
from pnames.sources.web.settings import WebSettings

CONFIGS = ("default", "scratch", "paper")
LARGEST_FILE = 1 << 16  # bytes
DEEPEST_NESTING = 8

Count = Annotated[int, msgspec.Meta(ge=1, le=10**9)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Weight = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Values = dict[str, Any]


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The keys of every method. The files in configs/ say what each key does."""

    # The keys that only seeding reads, which therefore cannot change afterwards.
    FIXED: ClassVar[tuple[str, ...]] = ("method", "seed_characters")

    method: str
    seed_characters: str
    max_iterations: Count
    max_names: Count
    corpus_mb_per_iteration: Count
    web: WebSettings


class LearnedSettings(Settings, frozen=True, kw_only=True):
    FIXED: ClassVar[tuple[str, ...]] = (*Settings.FIXED, "start")

    start: Literal["bundled", "scratch"]
    min_score: Share
    sample_characters: Annotated[int, msgspec.Meta(ge=10_000, le=50_000_000)]


class PaperSettings(Settings, frozen=True, kw_only=True):
    FIXED: ClassVar[tuple[str, ...]] = (*Settings.FIXED, "cue_words", "seed_cue_words")

    cue_words: Count
    seed_cue_words: tuple[str, ...]
    results_per_query: Count
    min_count: Count
    longest_name: Annotated[int, msgspec.Meta(ge=2, le=30)]
    length_weight: Weight
    context_weight: Weight
    accept_threshold: Weight
    type_threshold: Share
    new_characters: Annotated[int, msgspec.Meta(ge=0, le=1000)]
    character_share: Share
    cue_threshold: Share
    cue_min_count: Count
    tag_coverage: Share


# Each method's keys, and the config that gives those left unset.
_METHODS: dict[str, tuple[type[Settings], str]] = {
    "learned": (LearnedSettings, "default"),
    "paper": (PaperSettings, "paper"),
}


def load_settings(config: str | None, under: Values | None = None) -> Settings:
    """The settings of a file, or of a packaged config by name.

    Keys that a file leaves out come from its `base`; failing that from `under`, a workspace's
    settings; failing that from the packaged config of its method.
    """
    config = config or "default"
    values = _packaged(config) if config in CONFIGS else _based(_read(Path(config)), config)
    if under and values.get("method", under["method"]) == under["method"]:
        values = _laid_over(under, values)
    return check_settings(values, config)


def check_settings(values: Values, place: str) -> Settings:
    """Fill in the keys left out, and refuse unknown keys and bad values."""
    method = _choice(values.get("method", "learned"), tuple(_METHODS), f"{place}: method")
    shape, config = _METHODS[method]
    _check_keys(values, shape, place)
    try:
        # Not strict, because YAML 1.1 takes 1e-3 for a string.
        return msgspec.convert(_laid_over(_defaults(config), values), shape, strict=False)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).replace("`", "").partition(" - at $.")
        problem = problem[:1].lower() + problem[1:]
        raise InputError(f"{place}: bad value for {key or 'a key'}: {problem}") from None


def dump_settings(values: Values) -> str:
    header = "# This workspace's settings. An edit takes effect from the next iteration.\n"
    return header + yaml.safe_dump(values, allow_unicode=True, sort_keys=False)


@cache
def _defaults(config: str) -> Values:
    """The `web` block is the same for every method, and so is written out only once."""
    return _laid_over({"web": _packaged("default")["web"]}, _packaged(config))


def _packaged(name: str) -> Values:
    text = (files("pnames.configs") / f"{name}.yaml").read_text("utf-8")
    return _based(_parse(text, name), name)


def _based(values: Values, place: str) -> Values:
    if "base" not in values:
        return values
    base = _choice(values.pop("base"), CONFIGS, f"{place}: base")
    return _laid_over(_packaged(base), values)


def _laid_over(under: Values, values: Values) -> Values:
    merged = under | values
    for key, value in values.items():
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            merged[key] = _laid_over(under[key], value)
    return merged


def _read(path: Path) -> Values:
    if not path.is_file():
        raise InputError(f"{path}: no such settings file, nor one of {', '.join(CONFIGS)}")
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(f"{path}: a settings file may hold {LARGEST_FILE >> 10} KB at most")
    return _parse(read_text(path), str(path))


def _parse(text: str, place: str) -> Values:
    try:
        _check_structure(text, place)
        _check_repeats(yaml.compose(text, yaml.SafeLoader), place)
        values = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{place}{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{place}: not valid YAML: {error}") from None
    if not isinstance(values, dict | None):
        raise InputError(f"{place}: settings are lines of `key: value`, as in `max_iterations: 20`")
    return values or {}


def _check_structure(text: str, place: str) -> None:
    """Refuse what could make a small file costly to load, before anything is built from it."""
    depth = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        at = f"{place}:{event.start_mark.line + 1 if event.start_mark else 1}"
        if depth > DEEPEST_NESTING:
            raise InputError(f"{at}: settings may nest {DEEPEST_NESTING} levels deep at most")
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise InputError(f"{at}: settings take no YAML aliases or tags; write the value out")


def _check_repeats(root: yaml.Node | None, place: str) -> None:
    """PyYAML would let the later of two values win without a word."""
    seen = set()
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        if str(key.value) in seen:
            raise InputError(f"{place}:{key.start_mark.line + 1}: {key.value} is given twice")
        seen.add(str(key.value))
        _check_repeats(value, place)


def _check_keys(values: Values, shape: type[msgspec.Struct], place: str) -> None:
    fields = {field.name: field.type for field in msgspec.structs.fields(shape)}
    for key, value in values.items():
        if key not in fields:
            nearest = _nearest(key, (*fields, "base"))
            raise InputError(f"{place}: unknown key {key!r}; the nearest valid key is {nearest!r}")
        if isinstance(value, dict) and hasattr(fields[key], "__struct_fields__"):
            _check_keys(value, fields[key], f"{place}: {key}")


def _choice(value: object, valid: tuple[str, ...], place: str) -> str:
    if value not in valid:
        raise InputError(
            f"{place} is {value!r}, but must be one of {', '.join(valid)}; "
            f"the nearest is {_nearest(value, valid)!r}"
        )
    return str(value)


def _nearest(word: object, valid: tuple[str, ...]) -> str:
    return difflib.get_close_matches(str(word).lower(), valid, n=1, cutoff=0)[0]
