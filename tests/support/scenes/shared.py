"""What only a shared server shows."""

import re
import tempfile
from pathlib import Path

from tests.support.scenes.scene import Scene
from tests.support.shared import SharedServer, reply_key


def on_a_shared_server():
    with (
        tempfile.TemporaryDirectory() as folder,
        SharedServer(Path(folder), "--open", "--erase-after", "400") as server,
    ):
        host = server.host()
        group, night = host.group(place="4 Elm Street", host="Bea Castillo")
        yield Scene("shared-front", f"{server.url}/")
        yield Scene("shared-welcome", host.link, "/host/welcome")
        yield Scene("shared-host", host.link)
        yield Scene("shared-settings", host.link, "/host/device")
        yield Scene("shared-erase", host.link, "/host/device", ("[data-open=erase]",))
        yield Scene("shared-group", host.link, f"/host/groups/{group}")
        yield Scene("shared-next-host", f"{server.url}/go/group/{host.group_key(group)}", "/")
        ann, bea, cora, *_ = re.findall(r'who=([^"]+)"', night.page("/reply"))
        night.form("/reply", who=ann, answer="coming")
        night.form("/reply", who=bea, answer="sub", sub="Sue Park")
        link = f"{server.url}/go/{night.code}/{reply_key(night)}"
        yield Scene("shared-replies", link)
        yield Scene("shared-reply", link, f"{night.base}/reply?who={cora}")
        yield Scene("shared-replied", link, f"{night.base}/reply?who={bea}")
        yield Scene("shared-invite", host.link, f"{night.base}/speaker/invite")
        yield Scene("shared-phones", host.link, f"{night.base}/speaker/phones")
