"""Options that several commands share, each as a decorator."""

import functools
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from pnames.errors import InputError
from pnames.sources.charsets import codec_of
from pnames.sources.files import COMPRESSED_SUFFIXES
from pnames.sources.formats import BINARY, FORMATS, ReadOptions, format_by_name

if TYPE_CHECKING:
    from pnames.tagger.protocol import Tagger

Command = Callable[..., Any]

# Well-known suffixes, beside those of the formats that pnames reads.
_OTHER_BINARY = {"doc", "odt", "pdf", "pptx", "zip", "tar", "arrow", "feather", "sqlite", "db"}
_OTHER_TEXT = {"tbx", "yaml", "yml", "rtf"}


class SideFile(click.Path):
    """A model, list, glossary or workspace that an option names. `Files` guards them all."""


FILE = SideFile(dir_okay=False, path_type=Path)
WORKSPACE = SideFile(file_okay=False, path_type=Path)
INPUT = click.Path(allow_dash=True, readable=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path)

paths_argument = click.argument("paths", nargs=-1, metavar="[FILE|DIR|-]...", type=INPUT)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(0, 1024),
    default=1,
    metavar="N",
    help="Worker processes; 0 means one for each core. The output is the same.  [default: 1]",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Work on this Dask cluster. Its scheduler and workers need pnames installed, "
    "and the workers must see the same files.",
)
likeness_option = click.option(
    "--min-score",
    type=click.FloatRange(0.01, 1),
    default=0.5,
    metavar="P",
    help="How sure a likeness must be; lower finds more, and more false ones.  [default: 0.5]",
)
output_option = click.option(
    "-o", "--output", type=OUTPUT, help="Write to this file, replacing it whole or not at all."
)


def chinese_text(argument: str) -> str:
    """An argument as text. Bytes that the locale could not decode are taken for UTF-8."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def format_by_suffix(output: Path | None, formats: Collection[str]) -> str | None:
    """The format that the name of `-o` asks for, as names.csv and names.csv.gz ask for csv."""
    return suffix if (suffix := _suffix(output)) in formats else None


def output_format(
    output: Path | None, given: str | None, formats: Collection[str], default: str
) -> str:
    """The format to write. A name that promises another gets a note, or is refused if the file
    could not be opened and the user has not chosen.
    """
    suffix, named = _suffix(output), format_by_name(str(output))
    format_ = given or format_by_suffix(output, formats) or default
    if format_ in (suffix, named):
        return format_
    is_binary, offered = named in BINARY or suffix in _OTHER_BINARY, ", ".join(formats)
    if is_binary and not given:
        raise click.UsageError(f"{output}: cannot write {suffix}; the formats are {offered}")
    if is_binary or suffix in formats or (not given and (named or suffix in _OTHER_TEXT)):
        rest = "" if given or len(formats) < 2 else f"; --format has {offered}"
        click.echo(f"pnames: {output}: writing {format_}, not {suffix}{rest}", err=True)
    return format_


def _suffix(output: Path | None) -> str:
    if output and output.suffix in COMPRESSED_SUFFIXES:
        output = output.with_suffix("")
    return output.suffix[1:].lower() if output else ""


def input_options(command: Command) -> Command:
    """Adds the options that say how to read files, passed on as `options: ReadOptions`."""

    @click.option(
        "--encoding",
        metavar="NAME",
        help="The input's encoding.  [default: detected for files, UTF-8 for standard input]",
    )
    @click.option(
        "--field",
        "--text-field",
        metavar="NAME",
        multiple=True,
        help="The JSON key or the column that holds the text; repeat it for more.  [default: text]",
    )
    @click.option(
        "--source-field",
        metavar="NAME",
        help="The JSON key or the column that holds the original, if the text is a translation.",
    )
    @click.option(
        "--input-format",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="NAME",
        help=f"One of {', '.join(FORMATS)}.  [default: by file name, then by content]",
    )
    @functools.wraps(command)
    def bundled(
        encoding: str | None,
        field: tuple[str, ...],
        source_field: str | None,
        input_format: str,
        **rest: Any,
    ) -> Any:
        if encoding:
            codec_of(encoding)  # one message for a mistyped name, not one for each file
        if source_field in field:
            raise click.UsageError("--field and --source-field must differ")
        return command(options=ReadOptions(encoding, field, input_format, source_field), **rest)

    return bundled


class ModelChoice(msgspec.Struct, frozen=True):
    """Which tagger the user asked for. Unlike a tagger, it can be sent to another process."""

    path: Path | None = None
    min_score: float | None = None
    allow: tuple[str, ...] = ()
    block: tuple[str, ...] = ()

    def load(self) -> "Tagger":
        from pnames.tagger.load import load

        return load(self.path, min_score=self.min_score, allow=self.allow, block=self.block)


def base_options(command: Command) -> Command:
    """Adds -w and --model, passed on as `base`: either's path, or None for the bundled model."""

    @click.option(
        "-w",
        "--workspace",
        type=WORKSPACE,
        help="Use this workspace's model.  [default: the bundled model]",
    )
    @click.option("--model", type=FILE, help="Use this model file.")
    @functools.wraps(command)
    def bundled(workspace: Path | None, model: Path | None, **rest: Any) -> Any:
        if workspace and model:
            raise click.UsageError("give -w or --model, not both")
        if workspace and not (workspace / "model.pnm").is_file():
            raise InputError(f"{workspace}: no model here yet; make one with pnames run -w")
        base = workspace or model
        return command(base=base and base.absolute(), **rest)

    return bundled


def model_options(command: Command) -> Command:
    """Adds -w, --model, --min-score, --allow and --block, passed on as `model: ModelChoice`."""

    @base_options
    @click.option(
        "--min-score",
        type=click.FloatRange(0, 1),
        metavar="P",
        help="Keep only names that score this much or more, from 0 to 1.",
    )
    @click.option("--allow", type=FILE, multiple=True, help="Always tag the names in this list.")
    @click.option("--block", type=FILE, multiple=True, help="Never tag the names in this list.")
    @functools.wraps(command)
    def bundled(
        base: Path | None,
        min_score: float | None,
        allow: tuple[Path, ...],
        block: tuple[Path, ...],
        **rest: Any,
    ) -> Any:
        choice = ModelChoice(base, min_score, listed_words(allow), listed_words(block))
        return command(model=choice, **rest)

    return bundled


def listed_words(paths: tuple[Path, ...]) -> tuple[str, ...]:
    if not paths:
        return ()  # without the readers of lists, which start-up can do without
    from pnames.sources.wordlists import read_word_list

    return tuple(word for path in paths for word in read_word_list(path))
