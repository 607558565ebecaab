"""Starts a server for many hosts."""

import os
import sys
import time
from collections.abc import Callable

from bunco.launch.listening import allow_many_phones, listen
from bunco.launch.server import Options, Server, log_to
from bunco.store.folder import DataFolder, FolderError
from bunco.store.hosts import Hosts
from bunco.web import shared
from bunco.web.app import create_app
from bunco.web.http.network import Network
from bunco.web.shared.host_site import Policy
from bunco.web.shared.lobby import Lobby

# At UTC-8 an evening has its own date from Sydney to Alaska. In UTC, most American ones would be a day late.
_ZONE = "<-08>8"


def prepare(options: Options, policy: Policy, on_ready: Callable[[Network], None]) -> Server:
    """Claims the folder and the port, and opens no host's folder. Raises FolderError."""
    hosts, folder = Hosts(options.data), DataFolder(options.data)
    if not folder.claim(with_backups=False):
        raise FolderError(f"Another Bunco is using {folder.path}.")
    if sys.platform != "win32":
        os.environ.setdefault("TZ", _ZONE)
        time.tzset()
    try:
        log_to(folder.log)
        allow_many_phones()
        listener = listen(options.host, options.port, None)
        network = Network(options.host, listener.getsockname()[1], options.public_url)
        network.public_url = network.url  # so that no host can choose another for the rest
        folder.note_address(network.url)
    except OSError as error:
        raise FolderError(f"Bunco cannot write to {folder.path}: {error.strerror}.") from None
    hosts.set_expiry(policy.erase_after)
    app = create_app(Lobby(hosts, network, policy, options.tempo), shared.ROUTERS)
    return Server(app, listener, folder, lambda: on_ready(network))
