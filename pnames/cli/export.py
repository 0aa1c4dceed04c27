"""`pnames export`."""

from pathlib import Path
from typing import Any

import click

from pnames.cli.files import STANDARD, Files
from pnames.cli.options import FILE, WORKSPACE, format_by_suffix, output_format, output_option
from pnames.output.exports import FORMATS
from pnames.output.spans.tagged import one_line, visible
from pnames.tagger.spans import TYPES


def _types(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    choice = click.Choice(TYPES)
    given = ",".join(values).upper().split(",") if values else []
    return tuple(choice.convert(value.strip(), param, ctx) for value in given)


@click.command(short_help="Write names as a list, dictionary, synonyms or termbase.")
@click.option(
    "-w",
    "--workspace",
    "root",
    type=WORKSPACE,
    help="Export this workspace's names, even during a run.  [default: the bundled names]",
)
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(FORMATS, case_sensitive=False),
    metavar="NAME",
    help=f"One of {', '.join(FORMATS)}.  [default: -o's suffix, or jsonl]",
)
@output_option
@click.option(
    "--type",
    "types",
    multiple=True,
    callback=_types,
    metavar="TYPE",
    help=f"Only names of these types, of {', '.join(TYPES)}. Repeat it, or use commas.",
)
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0,
    metavar="P",
    help="Only names that score this much or more.",
)
@click.option(
    "--min-count",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Only names that were met this often or more.",
)
@click.option("--new", is_flag=True, help="Only names that the bundled model did not know.")
@click.option("--sample", type=click.IntRange(0), metavar="N", help="Draw N names at random.")
@click.option("--seed", default=0, metavar="N", help="Draw another sample.  [default: 0]")
@click.option(
    "--since",
    type=FILE,
    help="List additions to and removals from this earlier export. -o still gets all the names.",
)
@click.option("--allow", type=FILE, multiple=True, help="Never leave these out as harmful.")
@click.option("--block", type=FILE, multiple=True, help="Leave these out, even as parts.")
@click.option("--all", "keep_all", is_flag=True, help="Keep words that may harm a dictionary.")
@click.option(
    "--glossary",
    type=FILE,
    help="Give its approved and forbidden spellings. Without -w, only its own names.",
)
@click.option("-v", "--verbose", is_flag=True, help="Log each word that is left out, and why.")
def export(
    root: Path | None,
    format_: str | None,
    output: Path | None,
    since: Path | None,
    allow: tuple[Path, ...],
    block: tuple[Path, ...],
    keep_all: bool,
    glossary: Path | None,
    verbose: bool,
    **filters: Any,
) -> None:
    """Write the names as a list, a dictionary, synonyms or a termbase, best first.

    Dictionaries hold each spelling that was met and the parts of dotted names. They leave out
    single characters, and strings that are mostly not names, as 库里 is in 仓库里.

    \b
    Examples:
      pnames export -w names --format jieba -o userdict.txt
      pnames export -w names --new --type PER --sample 20
      pnames export -w names --format ik --since names.dic -o names.dic
    """
    from pnames.lexicon.glossary_file import read_glossary
    from pnames.output.exports.collection import Choice, Collection, choose
    from pnames.output.exports.render import render

    usual = format_by_suffix(output or since, FORMATS) or "jsonl"
    output = None if output == STANDARD else output
    files = Files([], output, updates="since")
    format_ = output_format(output, format_, FORMATS, usual)
    terms = read_glossary(glossary)
    # Synonyms serve a search of any text, so there a glossary adds to the bundled names.
    collection = Collection.open(root, allow, block, None if format_ == "synonyms" else terms)
    names = choose(collection, Choice(**filters), terms)
    data, left_out = render(collection, names, format_, keep_all, terms)
    for word, reason in left_out.items() if verbose else ():
        click.echo(f"pnames: left out {one_line(word)}: {reason}", err=True)
    if not names:
        why = "none passes the filters" if collection.names else "the workspace has none yet"
        click.echo(f"pnames: no names to export; {why}", err=True)
    elif not data:
        why = "no name has two spellings" if format_ == "synonyms" else "-v says what was left out"
        click.echo(f"pnames: the export is empty; {why}", err=True)
    changes = None
    if since:
        from pnames.output.exports.changes import changes_since

        # A job that keeps one file up to date has no earlier export the first time.
        first = output is not None and since.resolve() == output.resolve() and not since.exists()
        changes = changes_since(None if first else since, data, format_)
    if output or changes is None:
        _write(data, files)
    if changes is not None:
        _write(changes, Files([]))


def _write(data: bytes, files: Files) -> None:
    if files.to_terminal:
        data = visible(data.decode("utf-8-sig").replace("\r\n", "\n")).encode()
    with files.writing() as stream:
        stream.write(data)
