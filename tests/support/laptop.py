"""A data folder's nights in the test's own process, with no web server."""

import contextlib

from bunco.live.afar import Tempo
from bunco.live.nights import Nights
from bunco.store.folder import DataFolder


@contextlib.asynccontextmanager
async def laptop(path):
    path.mkdir(exist_ok=True)
    nights = Nights(DataFolder(path), Tempo())
    try:
        yield nights
    finally:
        await nights.close()
