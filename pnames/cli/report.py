"""`pnames report`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from pnames.cli.files import Files
from pnames.cli.options import (
    FILE,
    OUTPUT,
    WORKSPACE,
    SideFile,
    input_options,
    likeness_option,
    output_format,
    paths_argument,
)
from pnames.sources.files import name_of
from pnames.sources.formats import ReadOptions


@click.command(short_help="Write one HTML page about a workspace or a book.")
@paths_argument
@click.option(
    "-w",
    "--workspace",
    "root",
    type=WORKSPACE,
    help="Report on this workspace, even during a run.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=OUTPUT,
    help="The page to write, replacing it whole or not at all.",
)
@click.option("--glossary", type=FILE, help="A glossary to obey, and to edit in the page.")
@click.option("--allow", type=FILE, multiple=True, help="An allow list to obey and edit.")
@click.option("--block", type=FILE, multiple=True, help="A block list to obey and edit.")
@likeness_option
@click.option(
    "--model",
    type=SideFile(path_type=Path),
    help="Tag the files with this model file, or this workspace's.  [default: the bundled model]",
)
@input_options
def report(
    paths: tuple[Path, ...],
    root: Path | None,
    output: Path,
    glossary: Path | None,
    allow: tuple[Path, ...],
    block: tuple[Path, ...],
    min_score: float,
    model: Path | None,
    options: ReadOptions,
) -> None:
    """Write one self-contained HTML page about a workspace, or about a book's files.

    It shows the names and their variants in context, in English or Chinese. What you decide there
    can be saved as a glossary and as allow and block lists.

    \b
    Examples:
      pnames report book.epub -o book.html
      pnames report -w names -o names.html
    """
    from pnames.bootstrap.workspace import ALLOW, BLOCK
    from pnames.lexicon.book import Book
    from pnames.lexicon.glossary_file import read_glossary
    from pnames.lexicon.review import Review
    from pnames.output.report.book import book_content
    from pnames.output.report.decisions import Decisions, glossary_file, name_list
    from pnames.output.report.page import render_page
    from pnames.sources.read import read_records

    if bool(root) == bool(paths):
        raise click.UsageError("give either -w DIR or the files to read")
    if root and (model or options != ReadOptions()):
        raise click.UsageError("--model and the input options apply to files, not to -w")
    files = Files(paths, output)
    output_format(output, None, ["html"], "html")
    terms = read_glossary(glossary)
    # A workspace's lists are its own; one that lends its model also lends its block list.
    allowed = name_list([*_own(root, ALLOW), *allow])
    blocked = name_list([*_own(root or model, BLOCK), *block])
    listed = [*allowed.names.values(), *blocked.names.values()]
    subject = _subject([root] if root else paths, output)
    decisions = Decisions(subject, allowed, blocked, glossary_file(terms, glossary))
    if root:
        from pnames.output.report.workspace import workspace_content

        content = workspace_content(root, terms, listed, min_score)
    else:
        book = Book(read_records(files.inputs, options, files.report, files.notify))
        tagger = book.tagger(model, allowed.names.values(), blocked.names.values())
        review = Review(book, tagger, terms, min_score)
        content = book_content(_title(paths), book, review, terms, listed, files.inputs, options)
        content.faults = files.faults
    with files.writing() as stream:
        stream.write(render_page(content, decisions))
    files.finish()
    if not any(row.count for row in content.names):
        click.echo("pnames: no names were found", err=True)


def _own(folder: Path | None, name: str) -> list[Path]:
    return [folder / name] if folder and (folder / name).is_file() else []


def _subject(paths: Sequence[Path], output: Path) -> str:
    """The file, or the folder of the files, so that a chapter can be added. A pipe has no name."""
    named = [path.resolve() for path in paths if path.is_file() or path.is_dir()]
    try:
        return name_of(os.path.commonpath(named))
    except ValueError:  # none, or on two drives
        return name_of(output.resolve())


def _title(paths: tuple[Path, ...]) -> str:
    first = Path(name_of(paths[0].resolve() if paths[0].is_dir() else paths[0])).name
    return f"{first} (+{len(paths) - 1})" if len(paths) > 1 else first
