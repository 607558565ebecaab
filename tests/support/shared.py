"""A real shared server, and its hosts."""

import re
from contextlib import closing

import httpx

from bunco.store.hosts import Hosts
from tests.support.server import BUNCO, Night, Server, bearer, run_bunco


class SharedServer(Server):
    def __init__(self, folder, *options, program=BUNCO, **more):
        super().__init__(folder, program, **more)
        self.options = options

    def launch(self, options, env):
        return super().launch([*options, "--shared", *self.options], env)

    def operator(self, command, *arguments):
        return run_bunco(command, *arguments, "--data", self.folder)

    def host(self, address=None):
        """As `bunco invite` makes one, without the wait for a process."""
        with closing(Hosts(self.folder)) as hosts:
            key = hosts.add()
            return Host(self, key, hosts.with_key(key), address)


class Host:
    """Stands for a `Server` that is hers alone, so that a `Night` can be driven on it."""

    night, backups, backed_up = Server.night, Server.backups, Server.backed_up

    def __init__(self, server, key, id=None, address=None):
        self.shared, self.key, self.id = server, key, id
        self.port, self.local, self.url = server.port, server.local, server.url
        self.folder = server.folder / "hosts" / str(id)
        self.link = f"{server.url}/go/host/{key}"
        headers = bearer(key) | ({"X-Forwarded-For": address} if address else {})
        # It speaks plain HTTP, and loading certificates for each of 500 hosts is slow.
        self.http = httpx.Client(base_url=server.local, headers=headers, timeout=60, trust_env=False, verify=False)

    def group(self, names=8, **again):
        """Plays a night and sets up the next. Gives the group's id, and that next night."""
        first = self.night(names, title="Thursday Bunco")
        first.play()
        first.form("/speaker/kind", kind="home", phones="yes", sure="yes")
        answer = self.http.post(
            f"/host/nights/{first.code}/again", data={"date": "2031-03-06", "time": "19:00", **again}
        )
        night = Night(self, answer.json()["go"].split("/")[2])
        return int(re.search(r"/host/groups/(\d+)", night.page("/speaker/invite"))[1]), night

    def group_key(self, id):
        return re.search(r"/go/group/([\w-]+)", self.http.get(f"/host/groups/{id}").text)[1]


def reply_key(night):
    return re.search(r"/go/\w+/(reply-\w+)", night.page("/speaker/invite"))[1]
