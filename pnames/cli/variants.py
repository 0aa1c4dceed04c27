"""`pnames variants`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from pnames.cli.files import STANDARD, Files
from pnames.cli.guard import file_id
from pnames.cli.options import (
    FILE,
    base_options,
    input_options,
    likeness_option,
    listed_words,
    output_format,
    output_option,
    paths_argument,
)
from pnames.errors import InputError
from pnames.output.atomic import descriptor_of
from pnames.output.spans.tagged import visible
from pnames.sources.formats import ReadOptions
from pnames.sources.provenance import is_own_output

if TYPE_CHECKING:
    from pnames.lexicon.groups import Group
    from pnames.lexicon.review import Review

_PLACES = {"text": 20, "jsonl": 1000}
_FORMATS = (*_PLACES, "csv", "tsv", "md", "xlsx")


@click.command(short_help="Find names that are spelled in more than one way.")
@paths_argument
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Text to read, one JSON line for each group, or a table that is itself a glossary.  "
    "[default: -o's suffix, or text]",
)
@click.option("--glossary", type=FILE, help="Obey this table of approved names.")
@click.option("--check", is_flag=True, help="Exit with 1 if any name has a spelling to mend.")
@click.option("--baseline", type=FILE, help="Leave out the findings that this file accepts.")
@click.option(
    "--update-baseline", is_flag=True, help="Accept all findings, in the --baseline file."
)
@click.option("--all", "consistent", is_flag=True, help="Also list the names with one spelling.")
@likeness_option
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
    baseline: Path | None,
    update_baseline: bool,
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

    It suggests the approved or the commonest spelling, and shows where the others stand. It
    changes no file; `pnames fix` does.

    \b
    Examples:
      pnames variants book.epub
      pnames variants chapters/ --glossary glossary.csv --check
      pnames variants book.docx --all -o cast.csv
    """
    from pnames.lexicon.baseline import baseline_changes, beyond_baseline, encode_baseline
    from pnames.lexicon.book import Book
    from pnames.lexicon.cast import cast_list
    from pnames.lexicon.glossary_file import read_glossary
    from pnames.lexicon.review import Review
    from pnames.output.glossaries import encode_tables
    from pnames.output.groups import as_jsonl, as_text, location
    from pnames.sources.read import read_records

    if update_baseline and not baseline:
        raise click.UsageError("--update-baseline needs --baseline FILE")
    format_ = output_format(output, format_, _FORMATS, "text")
    is_table = format_ not in _PLACES
    is_update = bool(glossary and output and (old := file_id(output)) and old == file_id(glossary))
    if is_update and not (is_table and consistent):
        flags = ["--all"] * (not consistent) + ["--format tsv or csv"] * (not is_table)
        raise InputError(
            f"{output} is also the input, as the glossary; to bring it up to date, "
            f"add {' and '.join(flags)}"
        )
    files = Files(paths or [STANDARD], output, updates="glossary" if is_update else None)
    if is_table:
        _check_table_output(files, format_, is_update)
    terms = read_glossary(glossary)
    allowed, blocked = listed_words(allow), listed_words(block)
    book = Book(read_records(files.inputs, options, files.report, files.notify))
    review = Review(book, book.tagger(base, allowed, blocked), terms, min_score)
    findings = review.findings
    if baseline and update_baseline:
        files.finish()  # a file that was not read would lose its accepted findings
        added, dropped = baseline_changes(findings, baseline)
        with Files(paths, baseline, updates="baseline").writing() as stream:
            stream.write(encode_baseline(findings))
        click.echo(f"pnames: {baseline}: added {added}, dropped {dropped}", err=True)
    if baseline:
        findings = beyond_baseline(findings, baseline)
    groups = findings + (review.other_names(findings) if consistent else [])
    most = 1 if is_table else _PLACES[format_] if places is None else places
    groups = [_placed(review, group, most) for group in groups]
    first = int(format_ == "text")  # which has no places for the suggested spelling
    shown = (place for group in groups for form in group.forms[first:] for place in form.places)
    book.add_positions(shown, files.inputs, options)
    with files.writing(is_ours=not (is_table and glossary)) as stream:
        if is_table:
            tables = cast_list(groups, terms, location)
            stream.write(encode_tables(tables, format_, terms.tables, glossary))
        else:
            render = as_text if format_ == "text" else as_jsonl
            for group in groups:
                stream.write(visible(render(group)).encode())
    accepted = len(review.findings) - len(findings)
    names = len({group.suggested for group in findings})  # a weak link is a finding of its own
    click.echo(f"pnames: {_summary(names, accepted, review.has_names)}", err=True)
    files.finish()
    if check and findings:
        sys.exit(1)


def _placed(review: "Review", group: "Group", most: int) -> "Group":
    return replace(group, forms=[review.with_places(form, most) for form in group.forms])


def _check_table_output(files: Files, format_: str, is_update: bool) -> None:
    """A cast list is there to be edited, and a new one must not undo that work."""
    if format_ == "xlsx" and files.to_terminal:
        raise click.UsageError("a workbook needs -o FILE")
    old = file_id(files.output) if descriptor_of(files.output) is None else None
    is_lost = old and not is_update and files.output.stat().st_size
    if is_lost and not is_own_output(files.output):
        raise InputError(
            f"{files.output} may hold your decisions; to keep them, add --all and give it as "
            "--glossary too"
        )


def _summary(findings: int, accepted: int, any_names: bool) -> str:
    rest = f"; the baseline accepts {accepted}" if accepted else ""
    if findings:
        return f"{findings} name{' has' if findings == 1 else 's have'} a spelling to look at{rest}"
    if accepted:
        return f"nothing new{rest}"
    if any_names:
        return "no name is spelled in two ways"
    return "no names were found; if there are some, check --field and --encoding"
