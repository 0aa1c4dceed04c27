"""The `pnames` command: loads one subcommand, and turns errors into messages and exit codes."""

import errno
import gc
import io
import os
import sys
from importlib import import_module

import click

from pnames.errors import PnamesError, described

# Each command is the attribute of its own name in the module given here.
COMMANDS = {
    "tag": "tag",
    "lookup": "lookup",
    "explain": "explain",
    "eval": "eval",
    "train": "train",
    "run": "run",
    "seed": "run",
    "query": "run",
    "extract": "run",
    "score": "run",
    "expand": "run",
    "status": "status",
    "export": "export",
    "variants": "variants",
    "fix": "fix",
    "report": "report",
    "sense": "sense",
}


class Commands(click.Group):
    """Imports a command only when it is called, since start-up time is part of every answer."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"pnames.cli.{COMMANDS[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PnamesError as error:
            click.echo(f"pnames: {error}", err=True)
            ctx.exit(error.exit_code)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly on a closed pipe
            click.echo(f"pnames: {described(error)}", err=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            # As a shell reports SIGINT; click's 1 would pass for a finding. The work is undone by
            # now, and an ordinary exit would wait for threads, or at times die of the signal.
            os._exit(130)


@click.group(
    cls=Commands,
    commands=dict.fromkeys(COMMANDS),  # the names that click suggests for a mistyped one
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pnames")
def pnames() -> None:
    """Find foreign names written by sound (P-Names) in Chinese text.

    \b
    Example:
      echo 克林顿访问了伯克利大学 | pnames tag
    """


def main() -> None:
    """Run the command line, in UTF-8 whatever the locale or code page."""
    gc.freeze()  # the modules stay to the end, and collections of them are a tenth of start-up
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Collecting every 700 objects, Python spends a fifth of a large export looking for cycles.
    gc.set_threshold(100_000)
    pnames(prog_name="pnames")
