"""A whole night played by simulated tables, through the server's own HTTP API."""

import http.client
import json
import time
from typing import Any
from urllib.parse import urlsplit

from bunco.game.format.reading import FORMAT, VERSION

GUESTS = (
    "Ann Abbott", "Bea Castillo", "Cora Dunne", "Dot Eriksen", "Edie Fontaine", "Flo Gupta", "Gus Hale", "Hal Ito",
    "Ida Jensen", "Jo Kowalski", "Kit Larsen", "Lou Mbeki", "Mae Nguyen", "Nan O'Neil", "Opal Peña", "Pat Quinn",
    "Rae Rossi", "Sue Silva", "Tess Turner",
)  # fmt: skip


class Demo:
    def __init__(self, url: str, host_key: str, seconds_a_roll: float) -> None:
        self._url, self._host_key, self._beat = url, host_key, seconds_a_roll
        header = {"format": FORMAT, "version": VERSION, "title": "Demo night"}
        created = self._ask("POST", "/api/nights", header)
        self._night = f"/api/nights/{created['code']}"
        for number, name in enumerate(GUESTS, 1):
            self._send("add_player", player=f"p{number}", name=name)
        keys = self._ask("GET", f"{self._night}/keys")
        entry = f"{url}/go/{created['code']}"
        self.links = {
            "Big screen": f"{entry}/{keys['screen']}",
            "Speaker's page": f"{entry}/{created['speaker_key']}",
            "Score pad": f"{entry}/{keys['tables']['2']}",
        }

    def _ask(self, method: str, path: str, body: Any = None) -> Any:
        connection = http.client.HTTPConnection(urlsplit(self._url).netloc, timeout=30)
        try:
            headers = {"Authorization": f"Bearer {self._host_key}"}
            connection.request(method, path, json.dumps(body) if body else None, headers)
            return json.load(connection.getresponse())
        finally:
            connection.close()

    def _send(self, do: str, **fields: Any) -> None:
        # A refusal is no matter: whoever is watching may have tapped first.
        self._ask("POST", f"{self._night}/commands", {"do": do, **fields})

    def play(self) -> None:
        """Looks at the night afresh for each step, so a watcher can join in on the console or a pad."""
        while (night := self._ask("GET", self._night)).get("phase", "finished") != "finished":
            if night["phase"] == "playing":
                self._play_a_beat(night)
            elif night["phase"] == "prizes":
                self._give_a_prize(night["next_prize"])
            elif night["tables"]:
                time.sleep(self._beat * 12)
                self._send("start_round", game=night["game"], round=night["round"])
            else:
                self._send("seat")

    def _play_a_beat(self, night: dict[str, Any]) -> None:
        time.sleep(self._beat)
        if all(table["call"] == "done" for table in night["tables"]):
            time.sleep(self._beat * 4)
            self._send("end_round", game=night["game"], round=night["round"])
        for table in night["tables"]:
            place = {"table": table["table"], "after": table["last"]}
            if table["call"] in ("over", "bell"):
                leader = int(table["points"]["B"] > table["points"]["A"])
                self._send("result", **place, winners=table["seats"][leader::2])
            elif table["call"] != "done":
                self._send("roll", **place, seat=table["next_seat"] or 1)

    def _give_a_prize(self, contest: dict[str, Any]) -> None:
        time.sleep(self._beat * (5 if contest["to_roll"] else 14))
        if contest["to_roll"]:
            self._send("roll_off", prize=contest["prize"], player=contest["to_roll"][0])
        else:
            self._send("award", prize=contest["prize"], player=contest["winner"])
