"""`pnames sense`: tell the senses of any ambiguous word apart."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pnames.cli.files import STANDARD, Files
from pnames.cli.options import FILE, INPUT, OUTPUT, Command

if TYPE_CHECKING:
    from pnames.sense.model import SenseSettings

_encoding = click.option(
    "--encoding", metavar="NAME", help="The input's encoding, if it is not detected."
)
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_SETTINGS = (
    click.option(
        "--method",
        type=click.Choice(["bayes", "flipflop"], case_sensitive=False),
        help="Weigh the whole context, or find the one best indicator.  [default: bayes]",
    ),
    click.option(
        "--window",
        type=click.IntRange(0, 1000),
        help="Tokens, or characters of raw Chinese, on each side.  "
        "[default: 50 tokens or 15 characters; flipflop: 3]",
    ),
    click.option("--smoothing", type=float, help="bayes: added to every count.  [default: 0.1]"),
    click.option(
        "--min-count",
        type=click.IntRange(1),
        help="bayes: drop features of fewer examples than this.  [default: 1]",
    ),
    click.option(
        "--indicator",
        multiple=True,
        metavar="NAME",
        help="flipflop: a candidate, such as right1 or left2+left1; repeat for more.  "
        "[default: each place in the window, the word, the nearest pairs]",
    ),
    click.option(
        "--min-gain",
        type=float,
        metavar="BITS",
        help="flipflop: stop when a step gains no more than this.  [default: 0.001]",
    ),
)


def _settings_options(command: Command) -> Command:
    for option in reversed(_SETTINGS):
        command = option(command)
    return command


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def _refuse(names: Iterable[str], reason: str) -> None:
    if flags := [f"--{name.replace('_', '-')}" for name in names]:
        raise click.UsageError(f"{', '.join(flags)} cannot be used with {reason}")


def _settings(options: dict[str, Any]) -> "SenseSettings":
    from pnames.sense.model import BayesSettings, FlipFlopSettings

    given = _given(options)
    if given.pop("method", "bayes") == "bayes":
        _refuse(sorted(given.keys() & {"indicator", "min_gain"}), "--method bayes")
        return BayesSettings(**given)
    _refuse(sorted(given.keys() & {"smoothing", "min_count"}), "--method flipflop")
    if "indicator" in given:
        _refuse(given.keys() & {"window"}, "--indicator")
    return FlipFlopSettings(indicators=given.pop("indicator", ()), **given)


def _print(data: object, lines: Iterable[str], as_json: bool) -> None:
    import msgspec

    if as_json:
        click.echo(msgspec.json.encode(data))
        return
    for line in lines:
        # The words are the user's, and must not act on the terminal.
        click.echo("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))


def _warn_of_lookalikes(senses: Iterable[str]) -> None:
    from pnames.sense.examples import lookalikes

    for labels in lookalikes(senses):
        listed = " and ".join(map(repr, labels))
        click.echo(f"pnames: {listed} count as different senses; is that meant?", err=True)


@click.group()
def sense() -> None:
    """Tell the senses of an ambiguous word apart.

    \b
    An example is a line of JSONL, in either form:
      {"tokens": ["a", "long", "line"], "position": 2, "sense": "queue"}
      {"text": "飞机抵达华盛顿", "start": 4, "end": 7, "sense": "LOC"}

    \b
    Example:
      pnames sense train examples.jsonl -o model.json
      pnames sense apply model.json new.jsonl
    """


@sense.command()
@click.argument("paths", nargs=-1, required=True, metavar="EXAMPLES...", type=INPUT)
@click.option(
    "-o", "--output", required=True, metavar="MODEL", type=OUTPUT, help="The JSON file to write."
)
@_settings_options
@_encoding
def train(paths: tuple[Path, ...], output: Path, encoding: str | None, **options: Any) -> None:
    """Learn a model from labelled examples.

    \b
    Example:
      pnames sense train examples.jsonl --method flipflop -o model.json
    """
    from pnames.sense import model, modelfile
    from pnames.sense.examples import read_examples

    settings = _settings(options)
    files = Files(paths, output, labelled=True)
    with files.writing() as stream:
        learned = model.train(read_examples(files.inputs, settings.windows, encoding), settings)
        stream.write(modelfile.dumps(learned))
    click.echo(learned.summary(), err=True)
    _warn_of_lookalikes(learned.rule.examples)


@sense.command()
@click.argument("path", metavar="MODEL", type=FILE)
@click.argument("paths", nargs=-1, metavar="[FILE|-]...", type=INPUT)
@click.option("--probability", is_flag=True, help='Add the sense\'s "probability" too.')
@_encoding
def apply(path: Path, paths: tuple[Path, ...], probability: bool, encoding: str | None) -> None:
    """Print each record with the "sense" that the model decides.

    \b
    Example:
      pnames sense apply model.json new.jsonl > decided.jsonl
    """
    import msgspec

    from pnames.sense import modelfile
    from pnames.sense.examples import read_records

    model = modelfile.load(path)
    files = Files(paths or [STANDARD], labelled=True)
    with files.writing(is_ours=False) as stream:  # the records are still the user's
        for file in files.inputs:
            for place, record in read_records(file, encoding):
                record["sense"], share = model.apply(record, place)
                if probability:
                    record["probability"] = round(share, 4)
                stream.write(msgspec.json.encode(record) + b"\n")
                if file == STANDARD:
                    stream.flush()  # the sender may be waiting for this answer


@sense.command("eval", short_help="Score a model, or cross-validate a method.")
@click.argument("paths", nargs=-1, required=True, metavar="[MODEL] EXAMPLES", type=INPUT)
@_settings_options
@click.option("--folds", type=click.IntRange(2, 100), help="Parts to split into.  [default: 5]")
@click.option("--seed", type=int, help="Fixes the shuffle.  [default: 0]")
@_encoding
@_json
def evaluate(paths: tuple[Path, ...], encoding: str | None, as_json: bool, **options: Any) -> None:
    """Score a model on examples or, with no model, cross-validate a method.

    \b
    Example:
      pnames sense eval examples.jsonl --method bayes --folds 5
      pnames sense eval model.json test.jsonl
    """
    from pnames.sense import evaluation, modelfile
    from pnames.sense.description import score_lines
    from pnames.sense.examples import read_examples
    from pnames.sources.files import name_of

    if len(paths) > 2:
        raise click.UsageError("give one file of examples, after at most one model")
    files = Files(paths[-1:], labelled=True).inputs
    if len(paths) == 2:
        _refuse(_given(options), "a model that is already trained")
        model = modelfile.load(paths[0])
        results = evaluation.outcomes(model, read_examples(files, model.windows, encoding))
    else:
        split = _given({name: options.pop(name) for name in ("folds", "seed")})
        settings = _settings(options)
        examples = list(read_examples(files, settings.windows, encoding))
        results = evaluation.cross_validate(examples, settings, name_of(paths[0]), **split)
    scores = evaluation.score(results)
    _warn_of_lookalikes(scores["senses"])
    _print(scores, score_lines(scores), as_json)


@sense.command(short_help="Print what a model has learned.")
@click.argument("path", metavar="MODEL", type=FILE)
@click.option(
    "--top",
    type=click.IntRange(1),
    default=10,
    show_default=True,
    help="Words to list for each sense or group.",
)
@_json
def show(path: Path, top: int, as_json: bool) -> None:
    """Print each sense's most telling words, or the chosen indicator and its partition.

    \b
    Example:
      pnames sense show model.json --top 5
    """
    from pnames.sense import modelfile
    from pnames.sense.description import describe, description_lines

    description = describe(modelfile.load(path), top)
    _print(description, description_lines(description), as_json)
