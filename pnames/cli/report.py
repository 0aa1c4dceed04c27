"""`pnames report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnames.cli.files import Files
from pnames.cli.options import FILE, OUTPUT, WORKSPACE, SideFile, input_options, paths_argument
from pnames.sources.files import name_of
from pnames.sources.formats import ReadOptions

if TYPE_CHECKING:
    from pnames.output.report.content import Content, Decisions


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
@click.option("--glossary", type=FILE, help="Group by this glossary, and add to it.")
@click.option("--allow", type=FILE, multiple=True, help="An allow list to use and add to.")
@click.option("--block", type=FILE, multiple=True, help="A block list to use and add to.")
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
    model: Path | None,
    options: ReadOptions,
) -> None:
    """Write one self-contained HTML page about a workspace, or about a book's files.

    It shows the names and their variants in context. What you tick there can be saved as allow
    and block lists and as a glossary.

    \b
    Examples:
      pnames report book.epub -o book.html
      pnames report -w names -o names.html
    """
    from pnames.bootstrap.workspace import ALLOW, BLOCK
    from pnames.lexicon.glossary_file import read_glossary
    from pnames.output.exports.collection import listed
    from pnames.output.report.content import Decisions
    from pnames.output.report.page import render_page
    from pnames.output.report.subjects import workspace_content

    if bool(root) == bool(paths):
        raise click.UsageError("give either -w DIR or the files to read")
    if root and (model or options != ReadOptions()):
        raise click.UsageError("--model and the input options apply to files, not to -w")
    files = Files(paths, output)
    entries = list(read_glossary(glossary).entries.values())
    decisions = Decisions(listed(root, ALLOW, allow), listed(root, BLOCK, block), entries)
    if root:
        content = workspace_content(root, decisions)
    else:
        content = _read_book(_title(paths), files, options, model, decisions)
    with files.writing() as stream:
        stream.write(render_page(content))
    files.finish()
    if not content.names:
        click.echo("pnames: no names were found", err=True)


def _title(paths: tuple[Path, ...]) -> str:
    first = Path(name_of(paths[0].resolve() if paths[0].is_dir() else paths[0])).name
    return f"{first} and {len(paths) - 1} more" if len(paths) > 1 else first


def _read_book(
    title: str, files: Files, options: ReadOptions, model: Path | None, decisions: "Decisions"
) -> "Content":
    from pnames.lexicon.book import Book
    from pnames.output.report.subjects import book_content, in_chapters
    from pnames.sources.read import read_records

    records = read_records(files.inputs, options, files.report, files.notify)
    book = Book(in_chapters(records, list(map(name_of, files.inputs))))
    tagger = book.tagger(model, decisions.allow, decisions.block)
    content = book_content(title, book, tagger, decisions)
    content.faults = files.faults
    return content
