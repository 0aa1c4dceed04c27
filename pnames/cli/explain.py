"""`pnames explain`."""

from typing import TYPE_CHECKING

import click
import msgspec

from pnames.cli.options import ModelChoice, chinese_text, model_options
from pnames.output.spans.tagged import one_line

if TYPE_CHECKING:
    from pnames.tagger.explain import Explanation


@click.command()
@click.argument("text", type=chinese_text)
@click.option(
    "-s",
    "--string",
    type=chinese_text,
    metavar="TEXT",
    help="Explain this string, however unlikely a name it is.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each stretch.")
@model_options
def explain(text: str, string: str | None, as_json: bool, model: ModelChoice) -> None:
    """Show why stretches of TEXT were or were not taken for names.

    Amounts are log-odds: above 0 speaks for the name, below 0 against it.

    \b
    Examples:
      pnames explain 库里把球放回仓库里
      pnames explain 黑泽明的电影 --string 黑泽明
    """
    from pnames.tagger.explain import explain

    explanations = explain(model.load(), text, string)
    if model.path and model.path.is_dir():
        from pnames.bootstrap.learned.explain import add_learned

        add_learned(explanations, text, model.path)
    for found in explanations:
        click.echo(msgspec.json.encode(found) if as_json else _describe(found))
    if not explanations:
        click.echo("pnames: nothing here looks like a name; ask about one with --string", err=True)


def _describe(found: "Explanation") -> str:
    decision = f"taken as {found.type}" if found.taken else "not taken"
    lines = [f"{found.text} {found.start}:{found.end}  {decision}, score {found.score}"]
    rows = {
        "because": found.reason,
        "characters": _amounts(found.characters),
        "lexicon": _amounts(found.lexicon) + ("  (a known name)" if found.known else ""),
        "context": _amounts(found.context),
        "size": f"{found.size:+.2f}" if found.size else "",
        "learned": _amounts(found.learned),
        "evidence": _amounts(list(found.evidence.items())),
        "type": "  ".join(f"{kind} {p:.0%}" for kind, p in found.types.items()),
    }
    lines += [f"  {label:12}{value}" for label, value in rows.items() if value]
    return "\n".join(map(one_line, lines))


def _amounts(amounts: list[tuple[str, float]]) -> str:
    return "  ".join(f"{text} {amount:+.2f}" for text, amount in amounts)
