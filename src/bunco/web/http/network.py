"""Where the server can be reached."""

import ipaddress
import time
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from bunco.web.http.addresses import Address, own_addresses


@lru_cache(1)
def _addresses(_period: int) -> list[Address]:
    return own_addresses()


@dataclass
class Network:
    listening_on: str
    port: int
    public_url: str | None
    chosen_ip: str | None = None

    @property
    def listens_everywhere(self) -> bool:
        return self.listening_on in ("0.0.0.0", "::")

    def addresses(self) -> list[Address]:
        """Looked up afresh every few seconds, since the laptop may join another network."""
        if not self.listens_everywhere:
            return [Address(ip=self.listening_on, adapter="as started")]
        return _addresses(int(time.monotonic() / 5))

    def url_at(self, ip: str) -> str:
        return f"http://[{ip}]:{self.port}" if ":" in ip else f"http://{ip}:{self.port}"

    @property
    def local_url(self) -> str:
        """For the laptop's own browser."""
        return self.url_at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.listening_on, self.listening_on))

    @property
    def url(self) -> str:
        """For phones."""
        ips = [address.ip for address in self.addresses()]
        if self.public_url or not ips:
            return self.public_url or self.local_url
        return self.url_at(self.chosen_ip if self.chosen_ip and self.chosen_ip in ips else ips[0])

    @property
    def reaches_other_homes(self) -> bool:
        """Whether its links would open in somebody else's home."""
        name = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(name).is_global
        except ValueError:
            return name != "localhost" and not name.endswith(".local")
