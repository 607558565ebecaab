"""What one host, or one address, may ask for."""

import asyncio
import json
import time

import pytest

from bunco.live.errors import Denied
from bunco.store.limits import Limits
from bunco.web.shared import time_share
from bunco.web.shared.rations import Rations
from tests.support import loop
from tests.support.server import eventually, guests
from tests.support.shared import SharedServer

HEADER = {"format": "bunco-night", "version": 1, "title": "A night", "rules": {}}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    with SharedServer(tmp_path_factory.mktemp("small"), "--most-mb", "5", "--most-nights", "2") as server:
        yield server


def test_nights_run_out_for_her_alone_and_deleting_makes_room(small):
    ann = small.host()
    first, _ = ann.night(4), ann.night(4)
    refusal = ann.http.post("/api/nights", json=HEADER)
    assert refusal.status_code == 413 and "2 nights for each host" in refusal.text
    assert ann.http.post("/host/nights", data={"kind": "event"}).status_code == 413
    small.host().night(4)
    ann.http.post(f"/host/nights/{first.code}/delete")
    ann.night(4)


def test_storage_stops_new_nights_first_and_then_everything_but_making_room(small):
    ann = small.host()
    night = ann.night(4)
    (ann.folder / "filler").write_bytes(bytes(5 << 20))
    assert "5 MB for each host" in ann.http.post("/api/nights", json=HEADER).text
    ann.http.get("/host/device")
    night.do("start_round")
    (ann.folder / "filler").write_bytes(bytes(7 << 20))
    eventually(lambda: night.send("decorate", title="More").status_code == 503)
    assert ann.http.get(f"/host/nights/{night.code}/file").status_code == 200
    assert night.form("/speaker/results", kind="csv").status_code == 200
    assert ann.http.post(f"/host/nights/{night.code}/delete").status_code == 200
    (ann.folder / "filler").unlink()
    ann.http.post("/host/erase-deleted")
    ann.night(4)


def test_a_night_takes_400_guests_however_they_come(shared):
    ann = shared.host()
    night = ann.night(400, seat=False)
    file = night.file() + json.dumps({"do": "add_player", "player": "x", "name": "X"}).encode()
    for answer in (
        night.send("add_player", player="x", name="X"),
        night.form("/speaker/guests", names="Xavier Young"),
        ann.http.post("/api/nights", content=file),
        ann.http.post("/host/nights", data={"kind": "event", "names": "\n".join(guests(401))}),
    ):
        assert "can have 400 guests" in answer.text


def test_a_large_file_is_refused(shared):
    answer = shared.host().http.post("/api/nights", content=bytes(33 << 20))
    assert answer.status_code == 413 and "32 MB" in answer.text


def test_uploads_run_out_for_a_host_and_for_an_address():
    rations = Rations(Limits(uploaded_megabytes=2, hosts_at_an_address=2))

    async def piece():
        return {"body": bytes(1_500_000)}

    def is_taken(host, address):
        try:
            return bool(loop.run(rations.counted(piece, {"headers": [], "client": (address, 1)}, host)()))
        except Denied:
            return False

    sent = [(1, "a"), (1, "b"), (2, "a"), (3, "a"), (4, "b")]
    assert [is_taken(*each) for each in sent] == [True, False, True, False, True]


def test_her_heavy_jobs_wait_for_each_other_and_run_out_and_his_do_not():
    async def run():
        rations, started, finish = Rations(Limits(heavy_waiting=2, heavy_seconds=0.001)), [], asyncio.Event()

        async def job(host):
            async with rations.heavy_job(host, str(host)):
                started.append(host)
                await finish.wait()

        jobs = [asyncio.create_task(job(host)) for host in (1, 1, 2)]
        await asyncio.sleep(0.01)
        assert started == [1, 2]
        with pytest.raises(Denied, match="still working"):
            rations.heavy_job(1, "1")
        finish.set()
        await asyncio.gather(*jobs)
        for host, address in ((1, "elsewhere"), (3, "1")):
            with pytest.raises(Denied, match="a lot of files"):
                rations.heavy_job(host, address)
        await job(3)

    loop.run(run())


def test_another_hosts_step_comes_before_the_rest_of_a_flood(monkeypatch):
    clock, order = [0.0], []
    monkeypatch.setattr(time, "thread_time", lambda: clock[0])

    async def page(who):
        clock[0] += 0.03
        order.append(who)

    async def run():
        hers, his = time_share.TimeShare(), time_share.TimeShare()
        await asyncio.gather(*(hers.run(page("hers")) for _ in range(4)), his.run(page("his")))

    loop.run(run())
    assert order == ["hers", "his", "hers", "hers", "hers"]


def test_a_share_passes_on_results_failures_and_cancellation():
    seen = []

    async def work(awaited):
        try:
            seen.append(await awaited)
        except (KeyError, asyncio.CancelledError) as error:
            seen.append(type(error))
            raise

    async def run():
        futures = [asyncio.Future() for _ in range(3)]
        tasks = [asyncio.create_task(time_share.TimeShare().run(work(each))) for each in futures]
        await asyncio.sleep(0)
        futures[0].set_result("done")
        futures[1].set_exception(KeyError())
        tasks[2].cancel()
        return await asyncio.gather(*tasks, return_exceptions=True)

    assert [type(each) for each in loop.run(run())] == [type(None), KeyError, asyncio.CancelledError]
    assert set(seen) == {"done", KeyError, asyncio.CancelledError}
