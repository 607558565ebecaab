"""Bunco with two handles for tests: a quicker pace from afar, and a disk that fills on a signal."""

import json
import os
import resource
import signal

from bunco.cli import main
from bunco.launch import server
from bunco.live.afar import Tempo

_prepare = server.prepare
_tempo = Tempo(**json.loads(os.environ.get("TEMPO", "{}")))
server.prepare = lambda options, on_ready: _prepare(options._replace(tempo=_tempo), on_ready)

_, _most = resource.getrlimit(resource.RLIMIT_FSIZE)
signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (0, _most)))
signal.signal(signal.SIGUSR2, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (_most, _most)))

main()
