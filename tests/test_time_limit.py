"""A test that hangs fails by name, and the others still run."""

import subprocess
import sys

HANGS = """
import threading, pytest

@pytest.fixture
def stuck():
    threading.Event().wait()

def test_that_hangs(stuck): pass
def test_that_follows(): pass
"""


def test_a_hang_fails_and_names_its_test(pytestconfig, tmp_path):
    assert float(pytestconfig.getini("faulthandler_timeout")) > 0
    (tmp_path / "test_hang.py").write_text(HANGS)
    options = ["-c", pytestconfig.inipath, "--rootdir", tmp_path, "-o", "faulthandler_timeout=2", "-n", "1"]
    done = subprocess.run([sys.executable, "-m", "pytest", *options, tmp_path], capture_output=True, text=True)
    assert "crashed while running 'test_hang.py::test_that_hangs'" in done.stdout
    assert "1 failed, 1 passed" in done.stdout
