"""A sense model as readable JSON. It holds counts, so equal examples give equal bytes."""

from typing import Annotated

import msgspec
from msgspec import Meta

from pnames.errors import InputError
from pnames.sense.bayes import Bayes
from pnames.sense.examples import SENSE_LIMIT, Form
from pnames.sense.features import WINDOW_LIMIT, reach
from pnames.sense.flipflop import FlipFlop, ValueGroup
from pnames.sense.information import commonest_first
from pnames.sense.model import SenseModel
from pnames.sources.files import PathLike, name_of
from pnames.sources.limits import RECORD_LIMIT
from pnames.sources.lines import read_text

FORMAT, VERSION = "pnames-sense", 1

_Count = Annotated[int, Meta(ge=1, le=2**53)]
_Senses = Annotated[dict[str, _Count], Meta(min_length=1, max_length=SENSE_LIMIT)]


class _SenseHeader(msgspec.Struct):
    format: str
    version: int


class _File(_SenseHeader, tag_field="method"):
    windows: Annotated[dict[Form, Annotated[int, Meta(ge=0, le=WINDOW_LIMIT)]], Meta(min_length=1)]
    examples: _Senses


class _BayesFile(_File, tag="bayes"):
    smoothing: float
    counts: dict[str, dict[str, _Count]]


class _StoredGroup(msgspec.Struct):
    senses: _Senses
    values: list[str]


class _FlipFlopFile(_File, tag="flipflop"):
    indicator: str | None
    information: float
    held_out: float
    groups: list[_StoredGroup]


def dumps(model: SenseModel) -> bytes:
    rule = model.rule
    common = (FORMAT, VERSION, model.windows, rule.examples)
    file: _File
    if isinstance(rule, Bayes):
        counts = {sense: commonest_first(seen) for sense, seen in rule.counts.items()}
        file = _BayesFile(*common, rule.smoothing, counts)
    else:
        groups = [_StoredGroup(group.senses, group.values) for group in rule.groups]
        bits = round(rule.information, 9), round(rule.held_out, 9)
        file = _FlipFlopFile(*common, rule.indicator, *bits, groups)
    data = msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"
    if len(data) > RECORD_LIMIT:
        raise InputError(
            f"the model is over the limit of {RECORD_LIMIT >> 20} MiB; "
            "raise --min-count or lower --window"
        )
    return data


def load(path: PathLike) -> SenseModel:
    """A model, checked so that no later step can stumble on it."""
    name, text = name_of(path), read_text(path)
    try:
        header = msgspec.json.decode(text, type=_SenseHeader)
        if header.format != FORMAT:
            raise InputError(f'its "format" is not "{FORMAT}"')
        if header.version == VERSION:
            return _model(msgspec.json.decode(text, type=_BayesFile | _FlipFlopFile))
    except (ValueError, RecursionError, InputError) as error:
        raise InputError(
            f"{name}: not a sense model, or damaged ({error}); make one with pnames sense train"
        ) from None
    raise InputError(
        f"{name}: the model has format version {header.version}, and this pnames reads "
        f"{VERSION}; train it again"
    )


def _model(file: _BayesFile | _FlipFlopFile) -> SenseModel:
    # Whatever tool last wrote the file may have reordered its keys, and order breaks ties.
    examples = commonest_first(file.examples)
    if isinstance(file, _BayesFile):
        if file.counts.keys() != examples.keys():
            raise InputError('"counts" and "examples" list different senses')
        return SenseModel(Bayes(examples, file.counts, file.smoothing), file.windows)
    if file.indicator is not None and reach([file.indicator]) > min(file.windows.values()):
        raise InputError("the indicator is outside the window")
    if any(group.senses.keys() - examples.keys() for group in file.groups):
        raise InputError('a group has a sense that "examples" lacks')
    groups = [ValueGroup.of(group.values, group.senses, examples) for group in file.groups]
    rule = FlipFlop(examples, file.indicator, groups, file.information, file.held_out)
    return SenseModel(rule, file.windows)
