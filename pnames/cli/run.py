"""`run`, and the five steps that it repeats."""

import functools
import logging
import signal
import sys
from pathlib import Path
from typing import Any

import click

from pnames.bootstrap.web.source import NO_SOURCE, SourceOptions
from pnames.cli.options import (
    FILE,
    Command,
    chinese_text,
    input_options,
    jobs_option,
    scheduler_option,
)
from pnames.errors import TryLater
from pnames.sources.web.engines import ENGINES

_PATH = click.Path(readable=False, path_type=Path)

workspace_option = click.option(
    "-w",
    "--workspace",
    "root",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the run.",
)
_SOURCES = (
    click.option(
        "--corpus",
        type=_PATH,
        multiple=True,
        help="A file or folder of text, added to those given before. May be repeated.",
    ),
    click.option(
        "--forget-corpus",
        "forget",
        type=_PATH,
        multiple=True,
        help="Stop reading a corpus that was given before. Its names are kept.",
    ),
    input_options,
    click.option(
        "--source",
        "name",
        type=click.Choice([*ENGINES, NO_SOURCE], case_sensitive=False),
        help="A search engine to ask, in place of the one given before.",
    ),
    click.option("--url", help="The engine's address.  [default: Chinese Wikipedia's or Brave's]"),
    click.option("--contact", metavar="TEXT", help="Your e-mail or user page, for the User-Agent."),
    click.option(
        "--snippets/--no-snippets",
        default=None,
        help="Read only the results' snippets, and fetch no page.",
    ),
    click.option(
        "--allow-private/--no-allow-private",
        default=None,
        help="Fetch results at private, loopback and link-local addresses too.",
    ),
)
_RULES = (
    click.option(
        "--config",
        metavar="FILE|NAME",
        help="A YAML settings file, or default, scratch or paper.  [default: default]",
    ),
    click.option("--model", type=FILE, help="The model to start from.  [default: the bundled one]"),
    click.option("--allow", type=FILE, multiple=True, help="Names to accept wherever met."),
    click.option("--block", type=FILE, multiple=True, help="Names never to accept."),
)
_SEEDS = (
    click.option(
        "--characters",
        type=chinese_text,
        metavar="TEXT",
        help="The seed characters.  [default: 阿尔巴斯基]",
    ),
    click.option("--names", type=FILE, help="Names to start from, one a line."),
    click.option("--reference", type=FILE, help="A word/tag corpus to count in place of PKUC."),
    click.option("--thesaurus", type=FILE, help="Related words, a group a line, for Cilin's part."),
)
_WORK = (jobs_option, scheduler_option)


class _Terminated(BaseException):
    """SIGTERM, raised wherever the process is so that the step under way is undone."""


def _step_command(*decorators: Command) -> Command:
    """A command with -w, -v and these options, which it receives bundled as `Options`."""

    def decorate(function: Command) -> click.Command:
        @functools.wraps(function)
        def command(root: Path, verbose: bool, **values: Any) -> None:
            from pnames.bootstrap.workspace.options import Options

            if "options" in values:
                values["reading"] = values.pop("options")
            source = {key: values.pop(key, None) for key in SourceOptions.__struct_fields__}
            values["source"] = SourceOptions(**source)
            given = {key: values.pop(key) for key in Options.__struct_fields__ if key in values}
            logging.basicConfig(format="pnames: %(message)s")
            if verbose or sys.stderr.isatty():
                logging.getLogger("pnames").setLevel(logging.INFO)
            function(root, Options(**given), **values)

        verbose = click.option(
            "-v", "--verbose", is_flag=True, help="Log progress even without a terminal."
        )
        for decorator in reversed((workspace_option, *decorators, verbose)):
            command = decorator(command)
        return click.command()(_stopping_cleanly(command, is_done=function.__name__ == "run"))

    return decorate


def _stopping_cleanly(command: Command, *, is_done: bool) -> Command:
    """To be stopped is an ordinary end for `run`, but leaves a single step still to do."""

    def terminate(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise _Terminated

    @functools.wraps(command)
    def guarded(**values: Any) -> None:
        try:
            signal.signal(signal.SIGTERM, terminate)
            command(**values)
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
        except _Terminated:
            message = "stopped by SIGTERM; finished steps are kept, and the same command goes on"
            if not is_done:
                raise TryLater(message) from None
            click.echo(f"pnames: {message}", err=True)

    return guarded


@_step_command(
    *_SOURCES,
    *_RULES,
    *_SEEDS,
    click.option(
        "--iterations", type=click.IntRange(0), metavar="N", help="Do N more iterations at most."
    ),
    click.option(
        "--max-time",
        type=click.FloatRange(0),
        metavar="SECONDS",
        help="Start no further step after this long, and leave the web a little earlier.",
    ),
    *_WORK,
)
def run(root: Path, options: Any, iterations: int | None, max_time: float | None) -> None:
    """Learn names from text, or go on with an earlier run.

    Seeds a new workspace, then repeats query, extract, score and expand. The workspace remembers
    its corpus, search engine, settings and lists, and every run reads the corpus's new and changed
    files. If the engine is down, what was fetched is kept and the exit code is 75.

    \b
    Example:
      pnames run -w names --corpus articles/
      pnames run -w wiki --source mediawiki --contact you@example.org --iterations 1
    """
    from pnames.bootstrap import loop

    loop.run(root, options, iterations, max_time)


@_step_command(
    *_SOURCES,
    *_RULES,
    *_SEEDS,
    click.option("--force", is_flag=True, help="Throw away the workspace that is there."),
)
def seed(root: Path, options: Any, force: bool) -> None:
    """Start a workspace.

    \b
    Example:
      pnames seed -w names --config scratch --corpus articles/
    """
    from pnames.bootstrap.seed import seeded

    with seeded(root, options, force=force):
        logging.getLogger(__name__).info("seeded; query comes next")


def _single_step(verb: str, summary: str, *decorators: Command) -> Command:
    def step(root: Path, options: Any) -> None:
        from pnames.bootstrap.loop import run_step

        run_step(root, options, verb)

    step.__name__ = verb
    step.__doc__ = f"{summary}\n\n\b\nExample:\n  pnames {verb} -w names"
    command: Command = _step_command(*decorators, *_WORK)(step)
    return command


query = _single_step("query", "Begin an iteration: get new segments.", *_SOURCES, *_RULES)
extract = _single_step("extract", "Find candidates in the iteration's segments.")
score = _single_step("score", "Accept the good candidates as names.")
expand = _single_step("expand", "End an iteration: learn characters, cue words and a model.")
