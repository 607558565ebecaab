import pytest

from tests.support.shared import SharedServer


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    with SharedServer(tmp_path_factory.mktemp("shared") / "data", "--open") as server:
        yield server
