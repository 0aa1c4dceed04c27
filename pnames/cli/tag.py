"""`pnames tag`."""

import gc
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pnames.cli.files import STANDARD, Files
from pnames.cli.options import (
    ModelChoice,
    format_by_suffix,
    input_options,
    jobs_option,
    model_options,
    output_option,
    paths_argument,
    scheduler_option,
)
from pnames.output.spans import FORMATS
from pnames.output.spans.tagged import Tagged, visible
from pnames.sources.read import ReadOptions, map_files
from pnames.sources.records import Batch

if TYPE_CHECKING:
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
@output_option
@input_options
@model_options
@jobs_option
@scheduler_option
def tag(
    paths: tuple[Path, ...],
    format_: str | None,
    with_text: bool,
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
      pnames tag book.epub --format html -o book.html
    """
    files = Files(paths or [STANDARD], output)
    terminal = files.to_terminal
    format_ = format_ or format_by_suffix(output, FORMATS)
    if format_ is None:
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        format_ = "jsonl" if not terminal else "inline" if plain else "color"
    # A folder's results name their file even when it holds only one.
    several = len(paths) > 1 or any(map(Path.is_dir, paths))
    tagging = _Tagging(model, format_, several, with_text)
    tagging.tagger()  # a bad model is reported before any output
    found: set[bool] = set()  # for each batch, whether it had Chinese

    def pieces() -> Iterator[bytes]:
        results = map_files(
            tagging, files.inputs, options, jobs, scheduler, files.report, files.notify
        )
        for piece, chinese in results:
            found.add(chinese)
            yield visible(piece.decode()).encode() if terminal and format_ != "color" else piece

    with files.writing() as stream:
        FORMATS[format_].write(pieces(), stream)
    files.finish()
    if not found:
        click.echo("pnames: the input is empty", err=True)
    elif not any(found):
        click.echo("pnames: the input has no Chinese text; check --field and --encoding", err=True)


class _Tagging:
    """A batch to its output and whether it had Chinese. Each process loads the tagger once."""

    def __init__(self, model: ModelChoice, format_: str, several: bool, with_text: bool) -> None:
        self._settings = model, format_, several, with_text
        self._tagger: Tagger | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Tagging, self._settings

    def tagger(self) -> "Tagger":
        if self._tagger is None:
            self._tagger = self._settings[0].load()
        return self._tagger

    def __call__(self, batch: Batch) -> tuple[bytes, bool]:
        # A list for each record would set off collections, which find nothing here.
        gc.disable()
        try:
            return self._render(batch)
        finally:
            gc.enable()

    def _render(self, batch: Batch) -> tuple[bytes, bool]:
        _, format_, several, with_text = self._settings
        spans = self.tagger().tag_many(batch.texts)
        chinese = any(spans) or _has_chinese(batch.texts)
        tagged = Tagged(batch, spans, batch.source if several else None, with_text)
        return FORMATS[format_].render(tagged), chinese


def _has_chinese(texts: list[str]) -> bool:
    from pnames.text.script import HAN  # not loaded by a run that finds a name at once

    return any(map(re.compile(f"[{HAN}]").search, texts))
