"""deploy/Caddyfile, on loopback. It has a certificate of its own, so Caddy asks no authority and installs no root."""

import contextlib
import socket
import subprocess
from pathlib import Path

from scripts.programs import installed_caddy
from tests.support.server import eventually

DEPLOY = Path(__file__).parent.parent.parent / "deploy"
_CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=bunco.test -addext subjectAltName=DNS:bunco.test"
_ONLY_HERE = "admin off\nauto_https off\nskip_install_trust\nservers {\nprotocols h1 h2\n}\n"


def home_in(folder):
    """An environment in which Caddy keeps its own files there."""
    assert installed_caddy(), "This test needs caddy on the PATH."
    return dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))


@contextlib.contextmanager
def caddy(folder, port, behind):
    """Serves https://bunco.test:PORT. Gives the file that holds all that it logs."""
    subprocess.run(f"{_CERTIFY} -keyout key.pem -out cert.pem".split(), cwd=folder, check=True, capture_output=True)
    config = (DEPLOY / "Caddyfile").read_text()
    for theirs, ours in (
        ("\n{\n", f"\n{{\n{_ONLY_HERE}"),
        ("\nbunco.example.org {\n", f"\nhttps://bunco.test:{port} {{\nbind 127.0.0.1\ntls cert.pem key.pem\n"),
        (":8021", f":{behind}"),
    ):
        assert config.count(theirs) == 1, theirs
        config = config.replace(theirs, ours)
    (folder / "Caddyfile").write_text(config)

    def listens():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    env, log = home_in(folder), folder / "caddy.log"
    command = [installed_caddy(), "run", "--config", "Caddyfile"]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output) as process,
    ):
        try:
            eventually(listens)
            yield log
        finally:
            process.kill()
