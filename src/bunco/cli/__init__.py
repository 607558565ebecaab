"""The command line. Each command imports what it needs when it runs, so that all of them start quickly."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from bunco.cli import backups, files, hosts, planning, serving

EXAMPLES = """\b
Examples:
  bunco                                         start, and open the host's page
  bunco demo                                    watch a night play itself
  bunco guests list.xlsx                        check a guest list
  bunco simulate --players 48                   how long will it take?
  bunco print spring.bunco.jsonl -o kit.pdf
  bunco export spring.bunco.jsonl -o results.xlsx
"""

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, epilog=EXAMPLES)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: serving.Host = serving.EVERYWHERE,
    port: serving.Port = None,
    data: serving.Data = None,
    public_url: serving.PublicUrl = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and stop.")] = False,
) -> None:
    """Run a Bunco evening. With no command, starts the server and opens the host's page."""
    if version:
        from importlib import metadata

        print(f"bunco {metadata.version('bunco')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serving.start(host, port, data, public_url, open_browser=True)
    elif (host, port, data, public_url) != (serving.EVERYWHERE, None, None, None):
        context.fail(f"Put the options after “{context.invoked_subcommand}”.")


for _command in (serving.serve, serving.demo, files.replay, files.guests, files.export, planning.simulate):
    app.command()(_command)
app.command("print")(files.print_kit)
app.command("hosts")(hosts.list_hosts)
app.command()(hosts.invite)
app.command()(hosts.relink)
app.command()(hosts.remove)
app.command()(backups.backup)
app.command()(backups.restore)


def main() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started from the desktop icon on Windows
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="bunco")
