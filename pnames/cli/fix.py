"""`pnames fix`."""

import os
import sys
from pathlib import Path

import click

from pnames.cli.files import STANDARD, Files
from pnames.cli.guard import file_id
from pnames.cli.options import (
    FILE,
    INPUT,
    base_options,
    input_options,
    likeness_option,
    listed_words,
    output_format,
    output_option,
)
from pnames.output.spans.tagged import one_line, visible
from pnames.sources.files import name_of
from pnames.sources.formats import ReadOptions
from pnames.sources.provenance import ORIGINALS

_FORMATS = ("text", "jsonl")


@click.command(short_help="Change names to the spellings that a glossary approves.")
@click.argument("paths", nargs=-1, required=True, metavar="FILE|DIR...", type=INPUT)
@click.option("--glossary", type=FILE, required=True, help="Obey this table of approved names.")
@click.option("--write", is_flag=True, help="Make the changes, and keep the files' originals.")
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Text to read, or one JSON line for each change.  [default: -o's suffix, or text]",
)
@click.option("--baseline", type=FILE, help="Leave the spellings that this file accepts.")
@likeness_option
@click.option("--allow", type=FILE, multiple=True, help="Always take these for names.")
@click.option("--block", type=FILE, multiple=True, help="Never take these for names.")
@output_option
@input_options
@base_options
def fix(
    paths: tuple[Path, ...],
    glossary: Path,
    write: bool,
    format_: str | None,
    baseline: Path | None,
    min_score: float,
    allow: tuple[Path, ...],
    block: tuple[Path, ...],
    output: Path | None,
    options: ReadOptions,
    base: Path | None,
) -> None:
    """List the changes that a glossary calls for, and with --write, make them.

    Only whole names change, and every other byte stays. Each file's original is kept beside it,
    in .pnames-originals. With --write, the exit status is 1 if a name could not be mended.

    \b
    Examples:
      pnames fix book.epub --glossary glossary.csv
      pnames fix chapters/ --glossary glossary.xlsx --write
    """
    from pnames.lexicon.book import Book
    from pnames.lexicon.corrections import find_corrections
    from pnames.lexicon.glossary_file import read_glossary
    from pnames.output.mending import mend
    from pnames.output.originals import Originals
    from pnames.sources.read import read_records

    if write and STANDARD in paths:
        raise click.UsageError("--write changes files, and cannot take standard input")
    files = Files(paths, output)
    is_jsonl = output_format(output, format_, _FORMATS, "text") == "jsonl"
    # `*` also names the glossary, whose variants must stay, and a link names its file again.
    decisions = {file_id(path) for path in (glossary, baseline, *allow, *block) if path} - {None}
    distinct = {os.path.realpath(path): path for path in reversed(files.inputs)}.values()
    files.inputs = [path for path in reversed(distinct) if file_id(path) not in decisions]
    terms = read_glossary(glossary)
    allowed, blocked = listed_words(allow), listed_words(block)
    book = Book(read_records(files.inputs, options, files.report, files.notify))
    tagger = book.tagger(base, allowed, blocked)
    corrections = find_corrections(book, tagger, terms, min_score, baseline)
    originals = Originals() if write else None
    with files.writing() as stream:
        # All are mended before any is listed, so that a closed pipe cannot stop the work halfway.
        results = list(mend(book, corrections, files.inputs, options, originals, _unsafe(files)))
        for outcome in (outcome for outcomes in results for outcome in outcomes):
            stream.write(visible(outcome.as_jsonl() if is_jsonl else outcome.as_text()).encode())
    counts = [sum(not outcome.refused for outcome in outcomes) for outcomes in results]
    kept = list(map(name_of, originals.folders.values())) if originals else []
    refused = len(corrections) - sum(counts)
    click.echo(f"pnames: {one_line(_summary(counts, refused, kept, write))}", err=True)
    if not any(book.texts):
        click.echo("pnames: the input has no text; check --field and --encoding", err=True)
    files.finish()
    if write and refused:
        sys.exit(1)


def _unsafe(files: Files) -> dict[str, str]:
    """The files that must not change, each with the reason."""
    reasons = {}
    for path in files.inputs:
        if ORIGINALS in Path(os.path.realpath(path)).parts:
            reasons[name_of(path)] = "the file is a kept original"
        elif any(fault.startswith(f"{one_line(name_of(path))}:") for fault in files.faults):
            reasons[name_of(path)] = "the file could not be read in full"
    return reasons


def _summary(counts: list[int], refused: int, kept: list[str], write: bool) -> str:
    """`counts` are the changes in each file, and `kept` the folders of originals."""
    said = []
    if made := sum(counts):
        changes = f"{_counted(made, 'change')} in {_counted(sum(map(bool, counts)), 'file')}"
        places = kept[0] if len(kept) == 1 else f"each folder's {ORIGINALS}"
        said += [f"made {changes}", f"kept the old text in {places}"] if write else []
        said += [] if write else [f"would make {changes}", "add --write to do so"]
    if refused:
        said.append(f"{_counted(refused, 'name')} {'could not' if write else 'cannot'} be mended")
    return "; ".join(said) or "the glossary calls for no change"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
