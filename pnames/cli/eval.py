"""`pnames eval`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from pnames.cli.files import Files
from pnames.cli.options import INPUT, ModelChoice, listed_words, model_options
from pnames.output.spans.tagged import one_line

if TYPE_CHECKING:
    from pnames.tagger.evaluate import Mistake, Scores

_MATCHING = "exact spans; optional ranges ignored"


@click.command(short_help="Score a model against labelled records.")
@click.argument("gold", type=INPUT)
@click.option("--json", "as_json", is_flag=True, help="One JSON object.")
@click.option("--errors", is_flag=True, help="List each missed, spurious and mistyped name.")
@model_options
def eval(gold: Path, as_json: bool, errors: bool, model: ModelChoice) -> None:
    """Score a model against labelled JSONL: precision, recall, F1 and type accuracy, in percent.

    \b
    A line of GOLD:
      {"text": "克林顿说", "spans": [{"start": 0, "end": 3, "type": "PER"}], "optional": []}
    Example:
      pnames eval gold.jsonl -w names --errors
    """
    from importlib.metadata import version

    from pnames.tagger.evaluate import evaluate
    from pnames.tagger.labelled import read_labelled

    files = Files([gold], labelled=True)
    records = [record for path in files.inputs for record in read_labelled(path, files.notify)]
    result = evaluate(records, model.load().tag_many([record.text for record in records]))
    labels = [(r.text, [(s.start, s.end, s.type) for s in r.spans], r.optional) for r in records]
    signature = {
        "gold": _hash(ascii(labels).encode()),
        **_settings(model),
        "matching": _MATCHING,
        "pnames": version("pnames"),
    }
    if as_json:
        more = {"by_source": result.by_source, "signature": signature}
        listed = {"errors": result.mistakes} if errors else {}
        click.echo(msgspec.json.encode(msgspec.structs.asdict(result.overall) | more | listed))
        return
    for mistake in result.mistakes if errors else ():
        click.echo(one_line(_describe(mistake)))
    click.echo(f"{'source':12}{'names':>8}{'P':>8}{'R':>8}{'F1':>8}{'type':>8}")
    for source, scores in [*result.by_source.items(), ("all", result.overall)]:
        click.echo(one_line(_row(source, scores)))
    click.echo(" | ".join(f"{key}: {value}" for key, value in signature.items()))


def _hash(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()[:12]


def _settings(model: ModelChoice) -> dict[str, object]:
    """All that decides the tagger's spans. A list's hash ignores its order and its script."""
    from pnames.bootstrap.workspace import BLOCK
    from pnames.tagger.load import model_file
    from pnames.text.script import fold

    own = [model.path / BLOCK] if model.path and (model.path / BLOCK).is_file() else []
    lists = {"allow": model.allow, "block": model.block + listed_words(tuple(own))}
    return {
        "model": _hash(model_file(model.path).read_bytes()),
        "min_score": "default" if model.min_score is None else model.min_score,
        **{
            name: _hash(ascii(sorted(set(map(fold, words)))).encode()) if words else "none"
            for name, words in lists.items()
        },
    }


def _row(source: str, scores: "Scores") -> str:
    rates = (scores.precision, scores.recall, scores.f1, scores.type_accuracy)
    cells = "".join(f"{'-' if rate is None else format(rate, '.2f'):>8}" for rate in rates)
    return f"{source:12}{scores.gold:8}{cells}"


def _describe(mistake: "Mistake") -> str:
    before, after = mistake.text[: mistake.start][-15:], mistake.text[mistake.end :][:15]
    types = f"  {mistake.predicted} for {mistake.expected}" if mistake.kind == "type" else ""
    return f"{mistake.kind:10}{mistake.id or '-'}  {before}[{mistake.name}]{after}{types}"
