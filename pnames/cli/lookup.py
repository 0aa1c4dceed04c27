"""`pnames lookup`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from pnames.cli.files import STANDARD, Files
from pnames.cli.options import FILE, WORKSPACE, chinese_text, output_format, output_option
from pnames.errors import InputError
from pnames.output.spans.tagged import visible

_FORMATS = ("text", "jsonl")


@click.command(short_help="Give a name's keys, original and regional spellings.")
@click.argument("names", nargs=-1, metavar="[NAME|-]...")
@click.option("-w", "--workspace", type=WORKSPACE, help="Add the originals that its text gave.")
@click.option("--glossary", type=FILE, help="Let this glossary decide which names are one.")
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="[default: -o's suffix, or text]",
)
@click.option("--encoding", metavar="NAME", help="That of standard input.  [default: UTF-8]")
@output_option
def lookup(
    names: tuple[str, ...],
    workspace: Path | None,
    glossary: Path | None,
    format_: str | None,
    encoding: str | None,
    output: Path | None,
) -> None:
    """Give the keys of `tag --link`, the original, and each region's spellings of a name.

    A name may be in either script or in Latin letters. With no name, or with -, each line of
    standard input is one.

    \b
    Examples:
      pnames lookup 川普 Beckham "New Zealand"
      pnames lookup --format jsonl < queries.txt
    """
    from pnames.lexicon.keys.linker import Linker
    from pnames.lexicon.keys.lookup import Lookup
    from pnames.output import lookups

    if not names and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("give a name, as in: pnames lookup 川普")
    files = Files([], output)
    as_json = output_format(output, format_, _FORMATS, "text") == "jsonl"
    linker = Linker(workspace, glossary=glossary)
    is_refused = False
    with files.writing() as stream:
        for place, query in _queries(names or ("-",), encoding):
            try:
                answer = linker.lookup(query)
            except InputError as error:
                click.echo(f"pnames: {place}{error}", err=True)
                answer, is_refused = Lookup(query=query, keys=(), forms=[], error=str(error)), True
            text = lookups.jsonl(answer) if as_json else lookups.text(answer)
            stream.write((visible(text) if as_json else text).encode())
            stream.flush()  # a program may wait for each answer before it asks again
    if is_refused:
        sys.exit(InputError.exit_code)


def _queries(names: tuple[str, ...], encoding: str | None) -> Iterator[tuple[str, str]]:
    """Each with the place that an error would name."""
    for name in names:
        if name == "-":
            from pnames.sources.read import ReadOptions, read_records

            for _, line in read_records([STANDARD], ReadOptions(encoding, format="text")):
                yield f"standard input:{line.id}: ", line.text
        else:
            yield "", chinese_text(name)
