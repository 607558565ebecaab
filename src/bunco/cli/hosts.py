"""The operator's commands for a shared server's hosts. They work whether or not it is running."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bunco.cli.exits import fail, printable

if TYPE_CHECKING:
    from bunco.store.hosts import Host, Hosts

SharedData = Annotated[Path, typer.Option(metavar="DIR", help="The shared server's folder.")]
Number = Annotated[int, typer.Argument(min=1, max=10**12, help="The host's number, from “bunco hosts”.")]

_PATIENCE = 30  # seconds for a running server to let go of a host's folder


@contextmanager
def opened(data: Path, may_be_new: bool = False) -> Iterator["Hosts"]:
    from bunco.store.folder import FolderError
    from bunco.store.hosts import FILE, Hosts

    try:
        if not (may_be_new or (data / FILE).exists()):
            fail(f"{data} is not a shared server's folder.")
        with closing(Hosts(data)) as hosts:
            yield hosts
    except FolderError as error:
        fail(str(error))
    except (OSError, sqlite3.Error) as error:
        fail(f"Bunco cannot use {data}: {error}.")


def _host(hosts: "Hosts", number: int) -> "Host":
    return hosts.host(number) or fail(f"There is no host {number}. “bunco hosts” lists them.")


def _print_link(data: Path, key: str) -> None:
    from bunco.store.folder import DataFolder

    if not (address := DataFolder(data).address()):
        print("The server has not run on this folder yet. Put its address in front of this:", file=sys.stderr)
    print(f"{address}/go/host/{key}")


def invite(
    data: SharedData, name: Annotated[str, typer.Option(help="Who it is, for your own list of hosts.")] = ""
) -> None:
    """Add a host to a shared server, and print the link to send."""
    with opened(data, may_be_new=True) as hosts:
        _print_link(data, hosts.add(printable(name)))


def list_hosts(data: SharedData) -> None:
    """List a shared server's hosts."""
    from bunco.game.limits import MB
    from bunco.store.host_folder import HostFolder
    from bunco.store.limits import Limits

    with opened(data) as hosts:
        print(f"{'Host':>6}  {'Added':10}  {'Last used':10}  {'Nights':>6}  {'MB':>6}  Name")
        for host in hosts.all():
            added, used = (time.strftime("%Y-%m-%d", time.localtime(at)) for at in (host.created_at, host.used_at))
            size = HostFolder(hosts, host, Limits()).size() / MB
            print(f"{host.id:6}  {added}  {used}  {hosts.nights_of(host.id):6}  {size:6.1f}  {host.name}".rstrip())


def relink(number: Number, data: SharedData) -> None:
    """Give a host a new link. The old one stops working."""
    with opened(data) as hosts:
        _print_link(data, hosts.new_key(_host(hosts, number).id))


def remove(
    number: Number, data: SharedData, yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False
) -> None:
    """Erase a host, with every night and group."""
    from bunco.store.host_folder import HostFolder
    from bunco.store.limits import Limits

    with opened(data) as hosts:
        host = _host(hosts, number)
        who = f"host {number} ({host.name})" if host.name else f"host {number}"
        if not yes:
            typer.confirm(f"Erase {who} for good? Nights: {hosts.nights_of(number)}.", abort=True)
        hosts.remove(number)
        folder, deadline = HostFolder(hosts, host, Limits()), time.monotonic() + _PATIENCE
        while not folder.wipe():
            if time.monotonic() > deadline:
                fail(f"The links of {who} have stopped. The server will erase the folder once it has closed it.")
            time.sleep(0.5)
        print(f"Erased {who}.")
