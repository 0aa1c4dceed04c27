"""`status`: how far a workspace has come."""

from pathlib import Path

import click

from pnames.cli.run import workspace_option


@click.command()
@workspace_option
@click.option("--json", "as_json", is_flag=True, help="One JSON object, for monitoring.")
def status(root: Path, as_json: bool) -> None:
    """Show a workspace's iterations, and why it stopped. Works while a run is going.

    \b
    Example:
      pnames status -w names
    """
    import msgspec

    from pnames.bootstrap.workspace.status import read_status, table

    found = read_status(root)
    click.echo(msgspec.json.encode(found).decode() if as_json else table(found))
