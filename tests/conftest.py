import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect

from tests.support.chromium import Devices, chromium
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared: nights know nothing of one another."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it or changes the host's page."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def devices(browser):
    with Devices(browser) as opened:
        yield opened
