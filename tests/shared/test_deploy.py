"""deploy/install.sh in a scratch root, with stand-ins for all that would change the system; and its Caddyfile."""

import hashlib
import os
import re
import shutil
import ssl
import subprocess
import sys

import httpx
import pytest

from bunco.store.limits import Limits
from scripts.programs import installed_caddy
from tests.support.caddy import DEPLOY, caddy, home_in
from tests.support.server import bearer, free_port
from tests.support.shared import SharedServer

DEBIANS = ":80 {\n\tfile_server\n}\n"
STAND_INS = {
    **dict.fromkeys(("bin/apt-get", "bin/chown", "bin/systemctl", "usr/bin/python3"), ""),
    **dict.fromkeys(("opt/bunco/bin/pip", "opt/bunco/bin/uv"), ""),
    "opt/bunco/bin/bunco": f'exec {sys.executable} -m bunco "$@"',
    "bin/id": "echo 0",
    "bin/useradd": 'touch "$BUNCO_TEST_ROOT/user"',
    "bin/getent": 'test -e "$BUNCO_TEST_ROOT/user"',
    "bin/runuser": 'shift 3; exec "$@"',
    "bin/dpkg-query": f"echo ' /etc/caddy/Caddyfile {hashlib.md5(DEBIANS.encode()).hexdigest()}'",
    # What a server that answers has made.
    "bin/curl": 'cd "$BUNCO_TEST_ROOT/var/lib/bunco"; touch hosts.db; echo https://dice.example.org > address',
}


class Machine:
    def __init__(self, root):
        self.root, self.caddyfile = root, root / "etc/caddy/Caddyfile"
        self.unit = root / "etc/systemd/system/bunco.service"
        self.env = os.environ | {"BUNCO_TEST_ROOT": str(root), "PATH": f"{root}/bin:{os.environ['PATH']}"}
        for folder in (self.caddyfile.parent, self.unit.parent, root / "usr/local/bin"):
            folder.mkdir(parents=True)
        self.caddyfile.write_text(DEBIANS)
        (root / "calls").touch()
        for path, script in STAND_INS.items():
            self.stand_in(path, script)

    def stand_in(self, path, script):
        (program := self.root / path).parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f'#!/bin/sh\necho "{program.name} $*" >> "$BUNCO_TEST_ROOT/calls"\n{script}\n')
        program.chmod(0o755)

    def run(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=120)

    def install(self, *arguments):
        return self.run(DEPLOY / "install.sh", *arguments)

    def calls(self, program):
        return re.findall(rf"^{program} (.*)", (self.root / "calls").read_text(), re.M)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "root")


def test_it_sets_up_a_server_and_then_upgrades_it(machine, tmp_path):
    done = machine.install("Dice.example.org", "--open", "--erase-after", "365")
    assert done.returncode == 0, done.stderr
    (key,) = re.findall(r"https://dice\.example\.org/go/host/(\w+)", done.stdout)
    assert "caddy python3-venv" in machine.calls("apt-get")[-1]
    assert {"restart bunco", "reload-or-restart caddy"} < set(machine.calls("systemctl"))
    assert "\ndice.example.org {" in machine.caddyfile.read_text()
    # Neither check starts what it reads.
    validate = [installed_caddy(), "validate", "--config", machine.caddyfile]
    subprocess.run(validate, env=home_in(tmp_path), check=True, capture_output=True)
    if shutil.which("systemd-analyze"):
        verified = machine.run("systemd-analyze", "verify", machine.unit)
        assert verified.returncode == 0 and "bunco" not in verified.stderr, verified.stderr

    data = machine.root / "var/lib/bunco"
    (command,) = re.findall(r"^ExecStart=\S+ serve (.*)", machine.unit.read_text(), re.M)
    fixed = f"--shared --host 127.0.0.1 --port 8021 --data {data} --public-url https://dice.example.org "
    assert command == f"{fixed}--open --erase-after 365"
    with SharedServer(data, *command.removeprefix(fixed).split()) as server:
        assert "365 days" in server.http.get("/host", headers=bearer(key)).text

    again = machine.install("bunco.example.net")
    assert again.returncode == 0 and "/go/host/" not in again.stdout
    assert len(machine.calls("useradd")) == 1 and "--open" not in machine.unit.read_text()
    assert "\nbunco.example.net {" in machine.caddyfile.read_text()
    backup = machine.run(machine.root / "usr/local/bin/bunco", "backup", machine.root / "var/backups/bunco/a b.zip")
    assert "Backed up 1 host" in backup.stdout and machine.calls("runuser")[-1].startswith("-u bunco --")


def test_somebodys_own_caddyfile_is_left_alone(machine):
    machine.caddyfile.write_text(mine := "blog.example.org {\n\tfile_server\n}\n")
    for _ in range(2):
        assert "NOT replaced" in machine.install("dice.example.org").stdout
        assert machine.caddyfile.read_text() == mine
    assert "dice.example.org {" in machine.caddyfile.with_suffix(".bunco").read_text()
    assert not [call for call in machine.calls("systemctl") if "caddy" in call]


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        *([name] for name in ("", "bunco", "https://a.org", "a.org/b", "a.org:8", "*.a.org", "a.org\nb.org", "é.org")),
        *([name] for name in ("192.0.2.1", "laptop.local", "a.localhost", "--open", "a-.org", f"{'a.' * 126}org")),
        *(["a.org", *rest.split(" ")] for rest in ("--port 80", "--erase-after", "--most-mb 1", "--open\nUser=root")),
    ],
)
def test_bad_arguments_change_nothing(machine, arguments):
    done = machine.install(*arguments)
    assert done.returncode == 2 and "Usage" in done.stderr and not machine.calls("apt-get")


def test_a_server_for_one_host_is_left_alone(machine):
    (machine.root / "var/lib/bunco").mkdir(parents=True)
    (machine.root / "var/lib/bunco/bunco.db").touch()
    assert "one host's nights" in machine.install("dice.example.org").stderr and not machine.calls("apt-get")


def test_it_says_so_if_bunco_does_not_start(machine):
    machine.stand_in("bin/curl", "exit 7")
    done = machine.install("dice.example.org")
    assert done.returncode == 2 and "did not start" in done.stderr and "running" not in done.stdout


def test_caddy_logs_no_key_and_believes_no_visitors_address(tmp_path):
    port = free_port()
    with (
        SharedServer(tmp_path / "data", "--open", public_url=f"https://bunco.test:{port}") as server,
        caddy(tmp_path, port, server.port) as log,
    ):
        host, trust = server.host(), ssl.create_default_context(cafile=tmp_path / "cert.pem")

        def ask(method, path, **headers):
            with httpx.Client(verify=trust, trust_env=False, headers={"Host": f"bunco.test:{port}"}) as visitor:
                address, name = f"https://127.0.0.1:{port}{path}", {"sni_hostname": "bunco.test"}
                return visitor.request(method, address, headers=headers, extensions=name)

        assert "Secure" in ask("GET", f"/go/host/{host.key}").headers["set-cookie"]
        most = Limits().new_hosts
        starts = [ask("POST", "/start", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(most + 1)]
        assert [start.status_code for start in starts] == [200] * most + [429]
        server.kill()
        assert ask("GET", f"/go/host/{host.key}").status_code == 502
        ask("GET", "/favicon.ico", Referer=host.link, Cookie=f"bunco-host={host.key}", **bearer(host.key))
        assert log.read_text().count('"status":502') == 2 and host.key not in log.read_text()
