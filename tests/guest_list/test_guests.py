"""Lists that are typed, pasted or saved as text."""

import json
from pathlib import Path

import pytest

from bunco.game.limits import MAX_NAME, MAX_PLAYERS
from bunco.guest_list import MAX_BYTES, ROLES, GuestListError, read_guests, read_pasted
from tests.support.lists import Preview

SAMPLES = Path(__file__).parents[1] / "data" / "guest-lists"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
ANN, BO, CY = "Ann Peña", "Bo O'Neil", "Cy Müller"
PLUS = "Guest of Ann Peña"
AWKWARD = [
    *("<b>Ann</b>", "=1+1", "#panic()", "O'Neil", "Nguyễn", "x" * 60, "Ann Lee, Jr.", "Tom & Jerry"),
    *('"Bud" Ray', 'Ann "Annie" Lee', "A. J. Lee", "50 Cent", "Ann Lee (2)", "Ann (Bo's mum)", "王芳"),
    *("Bo Guest", "Guest of Ann", "Ed Total", "April May", "Ann &amp; Bo", "Vi 👩‍🎨", "@SUM(A1)", "Nan"),
    *("Johnny Cash", "Mary-Jo St. John", "Ann No", "-2+3", "SÃO JOÃO", "O"),
]


def names(found):
    return [guest.name for guest in found.guests]


def rows_skipped(found):
    return [skipped.row for skipped in found.skipped]


@pytest.mark.parametrize("sample", EXPECTED)
def test_the_samples(sample):
    assert names(read_guests((SAMPLES / sample).read_bytes(), sample)) == EXPECTED[sample]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r\n"), ("|", "\n")])
def test_encodings_separators_and_line_ends(encoding, separator, end):
    text = f"NAME{separator}paid{end}{ANN}{separator}20{end}{end}{CY}{separator}{end}"
    found = read_guests(text.encode(encoding), "misnamed.xlsx")
    assert [(guest.name, guest.row) for guest in found.guests] == [(ANN, 2), (CY, 4)]
    assert found.skipped == ()


def test_an_emails_courtesies_and_notes_are_not_guests():
    found = read_pasted(
        f"Hi ladies,\n{ANN} - bringing dip\n{BO} (will be late)\n{CY}, needs a ride\n"
        "Lee, Will\nSee you Friday!\nThanks!"
    )
    assert names(found) == [ANN, BO, CY, "Will Lee"]
    assert rows_skipped(found) == [1, 6, 7]


@pytest.mark.parametrize("line", ["Ann - bringing Wei", "Ann - bringing her sister", "Ann (bringing 2)"])
def test_a_note_about_another_guest_is_left_in_sight(line):
    assert names(read_pasted(line)) == [line]


@pytest.mark.parametrize(
    "text",
    [
        "• Ann Peña\n- Bo O'Neil\n[x] Cy Müller",
        "St. Mary's\n1. Ann Peña\n2. Bo O'Neil\n3. Cy Müller",
        "1 Ann Peña\n2 Bo O'Neil\n3 Cy Müller",
        "1.\tAnn Peña\n2.\tBo O'Neil\n3.\tCy Müller",
        "-Ann Peña\n-Bo O'Neil\n-Cy Müller",
        "1. Peña, Ann\n2. O'Neil, Bo\n3. Müller, Cy",
        'Name\n"Peña, Ann"\nO\'Neil, Bo\nCy Müller',
        "Name (Last, First)\nPeña, Ann\nO'Neil, Bo\nMüller, Cy",
        "Ann Peña, Bo O'Neil, and Cy Müller",
        "Ann Peña, Bo O'Neil and Cy Müller",
        "Ann Peña, Bo O'Neil\nCy Müller",
        "Ann Peña,Bo O'Neil,Cy Müller",
        "Ann Peña,\nBo O'Neil,\nCy Müller",
        "Peña, Ann; O'Neil, Bo; Müller, Cy;",
        "Ann Peña\tBo O'Neil\tCy Müller",
        'To: "Peña, Ann" <a@example.org>, Bo O\'Neil <b@example.org>,\n "Müller, Cy" <c@example.org>',
        "Peña, Ann <a@example.org>; 'Bo O'Neil' <b@example.org>; Müller, Cy <c@example.org>",
        "Ann Peña <a@example.org>, Bo\n O'Neil <b@example.org>, Cy Müller\n <c@example.org>",
        "Ann Peña (555) 010-0100\nBo O'Neil - b@example.org\nCy Müller, cell: +1 555 010 0102",
        "Ann Peña, a@example.org, 555-0100\nBo O'Neil, b@example.org, 555-0101\nCy Müller, , 555-0102",
        "Ann Peña - paid\nBo O'Neil $20\nCy Müller (paid)",
        "Spring Bunco\nMarch 14, 2026\n-----\nAnn Peña\nBo O'Neil\nCy Müller\nTotal: 3",
        "St. Mary's\nNames\nAnn Peña\nBo O'Neil\nCy Müller\n3 guests",
        "Table 1\nAnn Peña\nBo O'Neil\nWaiting list:\nDi Ray\nSubs:\nCy Müller\nEd Ray (cancelled)",
        "Ann Pen\u0303a\u200b\nBo\u00a0O'Neil\x00\n\x1b[32mCy Müller\x1b[0m",
        "```\nName,Paid\nAnn Peña,y\nBo O'Neil,n\nCy Müller,y\n```",
        "| Name | Paid |\n|---|---|\n| Ann Peña | y |\n| Bo O'Neil | n |\n| Cy Müller | y |",
        "sep=;\nName;Paid\nPeña, Ann;1,5\nO'Neil, Bo;\nMüller, Cy;",
        "Ann,Peña\nBo,O'Neil\nCy,Müller",
        "Peña\tAnn\nO'Neil\tBo\nMüller\tCy",
        "1,Spring Gala,Ann Peña,Member\n2,Spring Gala,Bo O'Neil,Guest\n3,Spring Gala,Cy Müller,Member",
        "a@example.org;Ann Peña;Leeds\nb@example.org;Bo O'Neil;York\nc@example.org;Cy Müller;Bath",
        "Spring Bunco,\nAnn Peña,20\nBo O'Neil,20\nCy Müller,20\nTotal,60",
        "Lady,Phone\nAnn Peña,555-0100\nBo O'Neil,\nCy Müller,",
        "surname,first_name\nPeña,Ann\nO'Neil,Bo\nMüller,Cy",
        "Name;Vorname\nPeña;Ann\nO'Neil;Bo\nMüller;Cy",
        "First,Last\nAnn Peña,Peña\nBo O'Neil,\nFirst,Last\nCy,Müller",
        "Name,Phone\nPeña, Ann,555-0100\nBo O'Neil,\nCy Müller,",
        "Guest list,,\nDate:,3/14/2026,\nTable,Guest,Paid\n1,Ann Peña,no\n1,Bo O'Neil,no\n2,Cy Müller,yes",
        'Name,Notes\nAnn Peña,"never closed\nBo O\'Neil,\nCy Müller,"two\nlines"',
        "Table,Player 1,Player 2\n1,Ann Peña,Bo O'Neil\n2,Cy Müller,",
        "Ann Peña\tBo O'Neil\nCy Müller\t",
        "Your name,Your guest's name,Tickets\nAnn Peña,Bo O'Neil,2\nCy Müller,n/a,1",
        "Buyer name,Ticket name,Attendee name\nEd Ray,VIP,Ann Peña\nEd Ray,VIP,Bo O'Neil\nCy Müller,VIP,",
        "Order #,Name,Qty\n7,Ann Peña,2\n7,Bo O'Neil,2\n8,Cy Müller,1",
        "Name,Ticket #,Raffle tickets,Checked in\nAnn Peña,3,5,No\nBo O'Neil,4,0,No\nCy Müller,5,2,Yes",
        "Name,Payment status\nAnn Peña,Not paid\nBo O'Neil,Partially refunded\nCy Müller,No\nDi Ray,Refunded",
        "Name,RSVP\nAnn Peña,Maybe\nBo O'Neil,Yes\nCy Müller,\nDi Ray,NO\nEd Ray,Regrets",
        "Name,Cancelled?\nAnn Peña,no\nBo O'Neil,\nCy Müller,FALSE\nDi Ray,x\nEd Ray,2026-03-01",
        "Timestamp,Email Address,What is your name?,Can you attend?\n1/2/26,a@example.org,Ann Peña,Yes\n"
        '1/2/26,,Bo O\'Neil,Yes\n1/3/26,,Cy Müller,"Yes, I can\'t wait"\n1/4/26,,Di Ray,"Sorry, can\'t make it"',
    ],
)
def test_ways_of_keeping_a_list(text):
    assert names(read_pasted(text)) == [ANN, BO, CY]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann, Bo, Cy, Di", ["Ann", "Bo", "Cy", "Di"]),
        ("Uma, Wei, Xia\nYan, Zev, Oona", ["Uma", "Wei", "Xia", "Yan", "Zev", "Oona"]),
        ("Ann, Bo", ["Ann", "Bo"]),
        ("Ann Lee (new to Bunco)", ["Ann Lee (new to Bunco)"]),
        ("Lee, Ann", ["Ann Lee"]),
        ("Priya Rao, Wei Chen", ["Priya Rao", "Wei Chen"]),
        ("Lee, Ann, Jr.\nRay, Sr., Bo", ["Ann Lee, Jr.", "Bo Ray, Sr."]),
        ("Ann Lee, Jr., Bo Ray, Cy Orr, Di Fox", ["Ann Lee, Jr.", "Bo Ray", "Cy Orr", "Di Fox"]),
        ("García López, Ana María\nde la Cruz, Di", ["Ana María García López", "Di de la Cruz"]),
        ("Lee, N.\nRay, Y", ["N. Lee", "Y Ray"]),
        ('First,Last\nAnn,"Lee, Jr."', ["Ann Lee, Jr."]),
        ("Ann Lee, Treasurer", ["Ann Lee, Treasurer"]),
        ("Ann Lee\nAnn Lee", ["Ann Lee", "Ann Lee"]),
        ("Ann Peña +1\nBo O'Neil", [ANN, PLUS, BO]),
        ("Ann Peña (3 tickets)", [ANN, PLUS, PLUS]),
        ("Name,How many tickets?\nAnn Peña,two\nBo O'Neil,0\nCy Müller,", [ANN, PLUS, CY]),
        ("Name,Guests\nAnn Peña,2\nBo O'Neil,1", [ANN, PLUS, BO]),
        ("Name,Guests\nAnn Peña,1\nBo O'Neil,0", [ANN, PLUS, BO]),
        ("Name,Plus one\nAnn Peña,yes\nBo O'Neil,no", [ANN, PLUS, BO]),
        ("Buyer,Attendee\nAnn Peña,Ann Peña\nAnn Peña,", [ANN, PLUS]),
    ],
)
def test_commas_and_quantities(text, expected):
    assert names(read_pasted(text)) == expected


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_stay_as_they_are(name):
    cell = '"' + name.replace('"', '""') + '"'
    for text in (f"{name}\n{BO}", f"Name,Paid\n{cell},y\n{BO},y", f"Name\tPaid\n{name}\ty\n{BO}\ty"):
        assert names(read_pasted(text)) == [name, BO]


def test_every_skipped_row_has_its_number_and_reason():
    long = "x" * (MAX_NAME + 1)
    found = read_pasted(
        f"Spring Bunco\n\nName,Email,Qty,Status\n{ANN},,lots,\n{BO},,1,Cancelled\n,c@example.org,1,\n"
        f"{long},,1,\nd@example.org,,1,\nPe\ud800a,,1,\nTotal,,5,"
    )
    assert names(found) == [ANN]
    causes = {
        1: "before the list",
        4: "lots",
        5: "Cancelled",
        6: "no name",
        7: "80",
        8: "email",
        9: "letters",
        10: "total",
    }
    assert rows_skipped(found) == list(causes)
    assert all(causes[skipped.row] in skipped.reason for skipped in found.skipped)


def test_no_email_or_phone_number_comes_back_anywhere():
    text = "Ann Lee,a@example.org,555-0100\n,b@example.org,555-0101\nCy Orr,c@example.org,555-0102"
    for role in ROLES:
        everything = repr(Preview(text).role("Column B", role).role("Column C", role).tick(2).found)
        assert "@" not in everything
        assert "555-" not in everything


def test_a_plain_list_has_no_columns_and_raises_no_question():
    found = read_pasted("Name\nAnn\nBo")
    assert (found.columns, found.questions, found.skipped) == ((), [], ())


def test_a_full_night_fits():
    assert len(read_pasted("Ann Lee <a@example.org>, " * MAX_PLAYERS).guests) == MAX_PLAYERS


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (b"x" * (MAX_BYTES + 1), "10 MB"),
        (b"Ann\n" * (MAX_PLAYERS + 1), "4,000"),
        (b"a," * (MAX_BYTES // 2), "4,000"),
        (b"Name,Qty\n" + b"Ann,100\n" * 41, "4,000"),
        ((b"word " * 100 + b"\n") * 1001, "too long to be names"),
    ],
    ids=["bytes", "guests", "cells", "quantities", "prose"],
)
def test_too_large(data, limit):
    with pytest.raises(GuestListError, match=limit) as refusal:
        read_guests(data)
    assert refusal.value.too_large


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"\0\0\0\x18ftypheic", "picture"),
        (b"{\\rtf1 Ann}", "document"),
        (b"<html><table><tr><td>Ann", "web page"),
        (b"BEGIN:VCARD\nFN:Ann", "contact cards"),
        (bytes(range(256)), "isn't text"),
        (b" \r\n", "empty"),
    ],
)
def test_other_files_say_what_to_do(data, cause):
    with pytest.raises(GuestListError, match=cause) as refusal:
        read_guests(data, "guests.csv")
    assert "names" in refusal.value.message
    assert not refusal.value.too_large


@pytest.mark.parametrize(
    ("line", "coming"),
    [
        ("Ann, Bo, Cy (cancelled)", ["Ann", "Bo"]),
        ("Ann Lee, Bo Ray, Cy Fox - cancelled", ["Ann Lee", "Bo Ray"]),
        ("Ann Lee (cancelled), Bo Ray", ["Bo Ray"]),
        ("Lee, Ann (cancelled)", []),
        ("Ann Lee - cancelled (sick)", []),
        ("Ann Lee, cancelled (knee surgery)", []),
        ("Ann Lee - not coming - surgery", []),
        ("Ann Lee, Bob Ray (both cancelled)", []),
        ("Ann, Bob and Cy can't come", []),
        ("Ray, Bob & Sue (cancelled)", []),
        ("Ann Lee (per Mary, cancelled)", []),
        ("Ann Lee (Mary says she can't come)", []),
        ("Bob & Sue Ray, cancelled", []),
        ("Cy Fox (Will not attend)", []),
        ("Cy Fox (cancelled by Ann)", []),
        ("Cy Fox (Ann can't come)", ["Cy Fox (Ann can't come)"]),
        ("Cy Fox (sub, Ann is out of town)", ["Cy Fox (sub, Ann is out of town)"]),
        ("Al Lee, Bo Ray, Cy Fox, Di Wu, Bob & Sue Ray", ["Al Lee", "Bo Ray", "Cy Fox", "Di Wu", "Bob Ray", "Sue Ray"]),
    ],
)
def test_a_remark_or_a_surname_reaches_only_those_it_is_about(line, coming):
    assert names(read_pasted(f"Zoe Young\n{line}")) == ["Zoe Young", *coming]


def test_a_remark_that_may_be_about_somebody_else_is_pointed_out():
    (hint,) = read_pasted("Zoe Young\nSusan Lee (Sue can't come)").asked
    assert (hint.row, hint.question) == (2, "Is “Susan Lee (Sue can't come)” coming? If not, uncheck that row.")
