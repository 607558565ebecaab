"""Pictures, the timed bell, and what guests may see of the money."""

import base64
import io
import os

from PIL import Image
from pypdf import PdfReader

from bunco.game.limits import MAX_LOGO_BYTES
from tests.support.pictures import picture
from tests.support.server import bearer, eventually


def upload(night, path, field, data, **fields):
    return night.server.http.post(f"{night.base}/speaker/{path}", data=fields, files={field: ("a.jpg", data)})


def test_a_large_photo_is_shrunk_and_turned_upright_and_a_broken_one_is_refused(server):
    night, exif = server.night(4), Image.Exif()
    exif[0x0112] = 6
    Image.frombytes("RGB", (3000, 2000), os.urandom(18_000_000)).save(photo := io.BytesIO(), "JPEG", exif=exif)
    assert upload(night, "theme", "logo", photo.getvalue(), title="T", color="teal").is_success
    kept = server.http.get(f"{night.base}/logo").content
    assert len(kept) <= MAX_LOGO_BYTES < photo.tell()
    assert (Image.open(io.BytesIO(kept)).size, Image.open(io.BytesIO(kept)).getexif()) == ((533, 800), {})
    for broken in (photo.getvalue()[:5000], picture("A")[:-200], b"\x89PNG\r\n\x1a\n", b"words"):
        assert "couldn't be opened" in upload(night, "sponsor", "picture", broken, name="A").json()["error"]["message"]
    assert not night.commands("sponsor")


def test_a_sign_has_its_sponsor_and_the_notice_is_the_thank_you(server):
    night = server.night(4, games=1, targets=[1], prizes=["door_prize"], fee=2000, pot_percent=0)
    upload(night, "sponsor", "picture", picture("Bakery"), name="Corner #Bakery", table="1")
    night.do(
        "sponsor",
        sponsor="broken",
        name="Al",
        table=2,
        picture=f"data:image/png;base64,{base64.b64encode(b'x').decode()}",
    )
    night.do("decorate", donors={"door_prize": "Rose Salon"})
    night.form("/speaker/money/all-paid")
    night.do("set_raffles", raffles=[{"id": "r", "name": "Basket", "count": 12}])
    night.play()
    night.do("award", prize="door_prize")
    night.do("draw", raffle="r", number=12, ticket="77")

    def printed(path, **fields):
        pages = PdfReader(io.BytesIO(night.form(path, **fields).content)).pages
        return [" ".join(page.extract_text().split()) for page in pages]

    assert ["Sponsored by Corner #Bakery" in page for page in printed("/speaker/kit", parts="signs", tables=2)] == [
        True,
        False,
    ]
    first, more = printed("/speaker/results", kind="pdf")
    assert all(words in first for words in ("raised $80", "Rose Salon, Corner #Bakery and Al", ", 20"))
    assert "Basket Ticket 77" in more
    (page,) = printed("/speaker/treasurer", kind="pdf")
    assert "Entry fees from 4 guests $80.00" in page


def test_a_timed_round_rings_once_by_itself(server):
    night = server.night(4, start=True, round_seconds=1)
    eventually(lambda: night.summary()["bell"])
    night.do("take_back", what="bell")
    night.play(2)
    assert night.commands("bell")[0]["by"] == "server"


def test_the_door_takes_fees_and_no_guest_sees_who_owes(server):
    night = server.night(8, start=True, fee=1234)
    assert [
        night.send("pay", key=night.key(who), player="p1", cents=1234).status_code for who in ("p1", 1, "door")
    ] == [403, 403, 200]
    assert night.send("pay", key=night.key("door"), what="Hall", cents=-5).status_code == 403
    for who, path in (("p2", "me"), ("p2", "me/pad"), ("screen", "screen"), ("room", "join"), ("door", "door")):
        page = server.http.get(f"{night.base}/{path}", headers=bearer(night.key(who))).text
        assert ("$12.34 due" in page) == (who == "door")
