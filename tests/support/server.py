"""A real Bunco server in its own process, and a night on it to drive through the API."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.engine import no_rolls

BUNCO = (sys.executable, "-m", "bunco")
RIGGED = (sys.executable, Path(__file__).with_name("rigged.py"))
HOST_KEY = "the-tests-own-host-key"
GUESTS = [
    "Ann Abbott", "Bea Castillo", "Cora Dunne", "Dot Eriksen", "Edie Fontaine", "Flo Gupta", "Gus Hale", "Hal Ito",
    "Ida Jensen", "Jo Kowalski", "Kit Larsen", "Lou Mbeki",
]  # fmt: skip


def guests(count):
    first, last = zip(*(name.split() for name in GUESTS), strict=True)
    return [f"{first[n % 12]} {last[(n + n // 12) % 12]}{n // 144 or ''}" for n in range(count)]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=20):
    """Waits for `check` to return something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Server:
    """Browsers reach it as bunco.test, which like a hall's address is no secure context."""

    def __init__(self, folder, program=BUNCO, public_url=None, env=None):
        self.folder, self.program, self.env = folder, program, env or {}
        self.public_url = public_url
        self.process, self.key = None, HOST_KEY
        self.move()

    def move(self):
        self.port = free_port()
        self.local = f"http://127.0.0.1:{self.port}"
        self.url = self.public_url or f"http://bunco.test:{self.port}"
        self.http = httpx.Client(base_url=self.local, headers=bearer(HOST_KEY), timeout=60, trust_env=False)

    def start(self):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        self.process = self.launch(
            [*options, "--public-url", self.url], os.environ | {"BUNCO_HOST_KEY": HOST_KEY} | self.env
        )
        eventually(self._answers, 60)
        return self

    def launch(self, options, env):
        return subprocess.Popen([*self.program, "serve", *options], env=env, stdout=subprocess.DEVNULL)

    def _answers(self):
        assert self.process.poll() is None, "the server stopped"
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        path = self.folder / "bunco.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log(), self.log()

    def backups(self, night):
        return sorted((self.folder / "backups").glob(f"*-{night.code}*.bunco.jsonl"))

    def backed_up(self, night):
        """Waits until the night's backup has every command, and gives it."""
        commands = night.file().split(b"\n", 1)[1]
        return eventually(
            lambda: next((path for path in self.backups(night) if path.read_bytes().endswith(commands)), None)
        )

    def night(self, names=12, start=False, seat=True, title="Spring Bunco", **rules):
        """Guests p1, p2, … sit in the order given, so that tests know who is where."""
        names = guests(names) if isinstance(names, int) else names
        ids = [f"p{number}" for number in range(1, len(names) + 1)]
        lines = [{"format": "bunco-night", "version": 1, "title": title, "rules": rules}]
        lines += [{"do": "add_player", "player": id, "name": name} for id, name in zip(ids, names, strict=True)]
        if ids and seat:
            lines.append(
                {"do": "seat", "tables": [[*ids[n : n + 4], None, None, None][:4] for n in range(0, len(ids), 4)]}
            )
        created = self.http.post("/api/nights", content="\n".join(map(json.dumps, lines)))
        assert created.status_code == 201, created.text
        night = Night(self, created.json()["code"], created.json()["speaker_key"])
        if start:
            night.do("start_round")
        return night


class RiggedServer(Server):
    def __init__(self, folder, addresses=None, **tempo):
        env = {"TEMPO": json.dumps(tempo), "ADDRESSES": json.dumps(addresses)}
        super().__init__(folder, RIGGED, env=env)

    @contextmanager
    def disk_full(self):
        """No file can be written to: the system refuses, as it does with no space left."""
        self.process.send_signal(signal.SIGUSR1)
        eventually(lambda: self.http.post("/host/practice").status_code == 503)
        yield
        self.process.send_signal(signal.SIGUSR2)
        eventually(lambda: self.http.post("/host/practice").status_code == 200)


def run_bunco(*arguments, **env):
    command = [*BUNCO, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, env=os.environ | env)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


class Night:
    def __init__(self, server, code, speaker_key=None):
        self.server, self.code, self.speaker_key = server, code, speaker_key
        self.api, self.base = f"/api/nights/{code}", f"/n/{code}"

    def _as(self, key):
        return bearer(self.server.key if key is ... else key)

    def send(self, do, key=..., **fields):
        return self.server.http.post(f"{self.api}/commands", json={"do": do, **fields}, headers=self._as(key))

    def do(self, do, **fields):
        answer = self.send(do, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()["command"]

    def form(self, path, key=..., **fields):
        return self.server.http.post(f"{self.base}{path}", data=fields, headers=self._as(key))

    def page(self, path):
        answer = self.server.http.get(f"{self.base}{path}")
        assert answer.status_code == 200, answer.text
        return answer.text

    def socket(self, seat, key=HOST_KEY, **options):
        address = f"ws://127.0.0.1:{self.server.port}{self.base}/live/{seat}"
        return connect(address, additional_headers=bearer(key) if key else {}, proxy=None, **options)

    def summary(self):
        return self.server.http.get(self.api).json()

    def table(self, number):
        return self.summary()["tables"][number - 1]

    def sheet(self, player):
        return self.summary()["players"][player]

    def seating(self):
        return [table["seats"] for table in self.summary()["tables"]]

    def file(self):
        return self.server.http.get(f"{self.api}/file").content

    def commands(self, do=None):
        return [line for line in map(json.loads, self.file().splitlines()[1:]) if do in (None, line["do"])]

    def key(self, who):
        """`who` is "speaker", "screen", "room", a table's number or a player's id."""
        keys = self.server.http.get(f"{self.api}/keys").json()
        return (keys | keys["tables"] | keys["players"] | {"speaker": self.speaker_key})[str(who)]

    def link(self, who):
        return f"{self.server.url}/go/{self.code}/{self.key(who)}"

    def finish_tables(self, team=0):
        for table in self.summary()["tables"]:
            if table["call"] != "done":
                self.do("result", table=table["table"], winners=table["seats"][team::2], **no_rolls(table))

    def play(self, rounds=1):
        """Team A wins everywhere."""
        for _ in range(rounds):
            if self.summary()["phase"] != "playing":
                self.do("start_round")
            self.finish_tables()
            self.do("end_round")
