import io

from python_calamine import CalamineWorkbook

from tests.support.server import Night


def sheet(server, name):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(server.http.get("/host/groups/1/season.xlsx").content))
    return workbook.get_sheet_by_name(name).to_python()


def test_a_group_plays_twice_and_merges_two_spellings(own_server):
    first = own_server.night(["Ann", "Bea", "=Cora", "Dot"], games=1, movement="ladder")
    first.do("update_player", player="p4", stays_at=1)
    first.do("start_round")
    first.do("result", table=1, winners=["p1", "p3"], buncos=["p1", "p1"])
    first.do("end_round")

    second = Night(own_server, own_server.http.post(f"/host/nights/{first.code}/again").json()["go"].split("/")[2])
    assert second.file().splitlines()[0] == first.file().splitlines()[0]
    assert second.commands("update_player")[0]["stays_at"] == 1
    second.do("update_player", player="p1", name="Anne")
    second.do("start_round")
    second.do("result", table=1, winners=["p1", "p2"])
    second.do("end_round")
    assert len(sheet(own_server, "Season")) == 6

    own_server.http.post("/host/groups/1", data={"name": "Anne", "into": "Ann"})
    assert sheet(own_server, "Season")[1:] == [
        ["Ann", 2, 2, 2, 0, 2, 0, 1, 1],
        ["=Cora", 2, 2, 1, 1, 0, 0, 0.5, 0],
        ["Bea", 2, 2, 1, 1, 0, 0, 0.5, 0],
        ["Dot", 2, 2, 0, 2, 0, 0, 0, 0],
    ]
    assert len(sheet(own_server, "Nights")) == 9
    assert "2 Buncos" in own_server.http.get("/host/groups/1").text

    own_server.http.post("/host/groups/1", data={"part": "anne"})
    assert len(sheet(own_server, "Season")) == 6
