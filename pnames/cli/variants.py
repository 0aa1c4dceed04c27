"""`pnames variants`."""

import sys
from pathlib import Path

import click

from pnames.cli.files import STANDARD, Files
from pnames.cli.options import (
    FILE,
    ModelChoice,
    base_options,
    format_by_suffix,
    input_options,
    listed_words,
    output_option,
    paths_argument,
)
from pnames.output.spans.tagged import visible
from pnames.sources.formats import ReadOptions

_FORMATS = ("text", "jsonl")


@click.command(short_help="Find names that are spelled in more than one way.")
@paths_argument
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Text to read, or one JSON line for each group.  [default: -o's suffix, or text]",
)
@click.option("--glossary", type=FILE, help="A CSV of name,variants,different,latin to obey.")
@click.option("--check", is_flag=True, help="Exit with 1 if any name has a spelling to mend.")
@click.option("--all", "consistent", is_flag=True, help="Also list the names with one spelling.")
@click.option(
    "--min-score",
    type=click.FloatRange(0.01, 1),
    default=0.5,
    metavar="P",
    help="How sure a likeness must be; lower finds more, and more false ones.  [default: 0.5]",
)
@click.option(
    "--places",
    type=click.IntRange(0),
    metavar="N",
    help="Give this many places of a spelling.  [default: 20 in text, 1000 in JSONL]",
)
@click.option("--allow", type=FILE, multiple=True, help="Always take these for names.")
@click.option("--block", type=FILE, multiple=True, help="Never take these for names.")
@output_option
@input_options
@base_options
def variants(
    paths: tuple[Path, ...],
    format_: str | None,
    glossary: Path | None,
    check: bool,
    consistent: bool,
    min_score: float,
    places: int | None,
    allow: tuple[Path, ...],
    block: tuple[Path, ...],
    output: Path | None,
    options: ReadOptions,
    base: Path | None,
) -> None:
    """Find the names that are spelled in more than one way, across all the input.

    It suggests the approved or the commonest spelling, and shows where the others stand. Your
    files are never changed.

    \b
    Examples:
      pnames variants book.epub
      pnames variants chapters/ --glossary glossary.csv --check
      pnames variants book.docx --all --format jsonl -o names.jsonl
    """
    from pnames.lexicon.gather import LEAST_SCORE, MOST_PLACES, gather
    from pnames.lexicon.glossary import read_glossary
    from pnames.lexicon.variants import group_forms
    from pnames.output.groups import as_jsonl, as_text
    from pnames.sources.read import read_records

    files = Files(paths or [STANDARD], output)
    entries = read_glossary(glossary) if glossary else []
    tagger = ModelChoice(base, LEAST_SCORE, listed_words(allow), listed_words(block)).load()
    format_ = format_ or format_by_suffix(output, _FORMATS) or "text"
    render, usual = (as_text, 20) if format_ == "text" else (as_jsonl, MOST_PLACES)
    places = usual if places is None else places
    records = read_records(files.inputs, options, files.report, files.notify)
    forms = gather(records, tagger, entries, max(places, usual))
    groups = group_forms(forms, entries, min_score, consistent)
    with files.writing() as stream:
        for group in groups:
            stream.write(visible(render(group, places)).encode())
    findings = sum(len(group.forms) > 1 for group in groups)
    click.echo(f"pnames: {_summary(findings, bool(forms))}", err=True)
    files.finish()
    if check and findings:
        sys.exit(1)


def _summary(findings: int, any_names: bool) -> str:
    if findings:
        return f"{findings} name{' has' if findings == 1 else 's have'} a spelling to look at"
    if any_names:
        return "no name is spelled in two ways"
    return "no names were found; if there are some, check --field and --encoding"
