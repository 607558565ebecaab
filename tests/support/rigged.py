"""Bunco with handles for tests: a quicker pace, made-up adapters, and a disk that fills on demand."""

import json
import os
import resource
import signal

from bunco.cli import main
from bunco.launch import connections, server, shared
from bunco.live.online import Tempo
from bunco.web.http.addresses import Address

_prepare, _prepare_shared = server.prepare, shared.prepare
tempo = json.loads(os.environ["TEMPO"])
connections.SILENCE = tempo.pop("silence", connections.SILENCE)


def prepare(options, on_ready):
    def ready(network, key):
        if addresses := json.loads(os.environ["ADDRESSES"]):
            network.public_url = None
            network.addresses = lambda: [Address(*address) for address in addresses.items()]
        on_ready(network, key)

    return _prepare(options._replace(tempo=Tempo(**tempo)), ready)


server.prepare = prepare
shared.prepare = lambda options, *rest: _prepare_shared(options._replace(tempo=Tempo(**tempo)), *rest)

_, _most = resource.getrlimit(resource.RLIMIT_FSIZE)
signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (0, _most)))
signal.signal(signal.SIGUSR2, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (_most, _most)))

main()
