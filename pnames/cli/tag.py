"""`pnames tag`."""

import gc
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from pnames.cli.files import STANDARD, Files
from pnames.cli.options import (
    FILE,
    ModelChoice,
    input_options,
    jobs_option,
    model_options,
    output_format,
    output_option,
    paths_argument,
    scheduler_option,
)
from pnames.output.spans import FORMATS, WITH_FIELDS
from pnames.output.spans.data import jsonl_at_once
from pnames.output.spans.tagged import Tagged, visible
from pnames.sources.read import ReadOptions, map_files
from pnames.sources.records import Batch
from pnames.sources.shards import map_in_threads
from pnames.tagger.learned import LearnedTagger
from pnames.text.script import has_chinese

if TYPE_CHECKING:
    from pnames.lexicon.keys.linker import Linker
    from pnames.tagger.protocol import Tagger


@click.command()
@paths_argument
@click.option(
    "-f",
    "--format",
    "format_",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="NAME",
    help=f"One of {', '.join(FORMATS)}.  [default: -o's suffix; color on a terminal; jsonl]",
)
@click.option("--with-text", is_flag=True, help="Add each record's text to the JSONL.")
@click.option(
    "--keep",
    metavar="NAMES",
    multiple=True,
    help="Copy these keys or columns of each record to the output, as in url,date.",
)
@click.option("--link", is_flag=True, help="Give each name the keys that all its spellings share.")
@click.option("--glossary", type=FILE, help="With --link, let this decide which names are one.")
@click.option(
    "--adapt", is_flag=True, help="Learn from all the input first: best for a book or series."
)
@output_option
@input_options
@model_options
@jobs_option
@scheduler_option
def tag(
    paths: tuple[Path, ...],
    format_: str | None,
    with_text: bool,
    keep: tuple[str, ...],
    link: bool,
    glossary: Path | None,
    adapt: bool,
    output: Path | None,
    options: ReadOptions,
    model: ModelChoice,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Find the names in files, folders or standard input.

    Writes one JSON line for each record (a line, an object, a row, a cue or a paragraph), in order.

    \b
    Examples:
      echo 克林顿访问了莫斯科 | pnames tag
      pnames tag news/ --jobs 0 -o spans.jsonl
      pnames tag book.epub --adapt --format html -o book.html
    """
    if adapt and scheduler:
        raise click.UsageError("--adapt works on one machine; on a cluster, use `pnames run`")
    files = Files(paths or [STANDARD], output)
    terminal = files.to_terminal
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    usual = "jsonl" if keep or link or not terminal else "inline" if plain else "color"
    format_ = output_format(output, format_, FORMATS, usual)
    if with_text and format_ == "tsv":  # the other formats have the text anyway
        click.echo("pnames: tsv has no place for --with-text; use --format jsonl", err=True)
    if keep:
        options = replace(options, keep=_kept_fields(keep, format_))
    # A folder's results name their file even when it holds only one.
    several = len(paths) > 1 or any(map(Path.is_dir, paths))
    linker = _linker(link, glossary, model, format_)
    tagger = model.load()
    gc.disable()  # a list for each record would set off collections, which find nothing here
    if adapt:
        from pnames.tagger.adapt import adapt as adapted

        batches = list(
            map_files(
                lambda batch: batch, files.inputs, options, 1, None, files.report, files.notify
            )
        )
        tagger = adapted((text for batch in batches for text in batch.texts), tagger, jobs=jobs)
        results = map_in_threads(
            partial(_render, tagger, linker, format_, several, with_text), batches, jobs
        )
    else:
        render = partial(_render, tagger, linker, format_, several, with_text)
        unlocks = isinstance(tagger, LearnedTagger) and format_ == "jsonl"
        unlocks &= not (with_text or keep or linker)
        results = map_files(
            render, files.inputs, options, jobs, scheduler, files.report, files.notify, unlocks
        )
    found: set[bool] = set()  # for each batch, whether it had Chinese

    def pieces() -> Iterator[bytes]:
        for piece, chinese in results:
            found.add(chinese)
            yield visible(piece.decode()).encode() if terminal and format_ != "color" else piece

    with files.writing() as stream:
        FORMATS[format_].write(pieces(), stream, options.keep, link)
    gc.freeze()  # or the collection at exit would walk all the names that the linker remembers
    files.finish()
    if not found:
        click.echo("pnames: the input is empty", err=True)
    elif not any(found):
        click.echo("pnames: the input has no Chinese text; check --field and --encoding", err=True)


def _kept_fields(lists: tuple[str, ...], format_: str) -> tuple[str, ...]:
    if format_ not in WITH_FIELDS:
        raise click.UsageError(f"--keep needs a --format with fields: {', '.join(WITH_FIELDS)}")
    fields = [field.strip() for field in ",".join(lists).replace("，", ",").split(",")]
    if not any(fields):
        raise click.UsageError("--keep needs the names of keys or columns, as in url,date")
    # Every format has the id already.
    return tuple(field for field in dict.fromkeys(fields) if field not in ("", "id"))


def _linker(link: bool, glossary: Path | None, model: ModelChoice, format_: str) -> "Linker | None":
    if not link:
        if glossary:
            raise click.UsageError("--glossary needs --link; to tag its names, give it as --allow")
        return None
    if format_ not in ("jsonl", "tsv"):
        raise click.UsageError("--link needs --format jsonl or tsv")
    from pnames.lexicon.keys.linker import Linker

    return Linker(model.path if model.path and model.path.is_dir() else None, glossary=glossary)


def _render(
    tagger: "Tagger",
    linker: "Linker | None",
    format_: str,
    several: bool,
    with_text: bool,
    batch: Batch,
) -> tuple[bytes, bool]:
    """A batch's output, and whether it had Chinese."""
    file, is_bare = batch.source if several else None, not (with_text or batch.wheres or batch.kept)
    if format_ == "jsonl" and is_bare and isinstance(tagger, LearnedTagger):
        lines = jsonl_at_once(tagger, batch, file, linker)
        return lines, b'"start"' in lines or any(map(has_chinese(), batch.texts))
    spans = tagger.tag_many(batch.texts)
    chinese = any(spans) or any(map(has_chinese(), batch.texts))
    if linker:
        spans = [own and [*linker.link(own)] for own in spans]
    tagged = Tagged(batch, spans, file, with_text)
    return FORMATS[format_].render(tagged), chinese
