"""Exports from ticket and sign-up sites: the first guess, its questions, and the host's changes to it."""

import json
from pathlib import Path

import pytest

from bunco.guest_list import GuestListError, read_guests, read_pasted
from tests.support.lists import Preview

EXPORTS = Path(__file__).parents[1] / "data" / "guest-lists" / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))
ANN, BO, CY, PLUS = "Ann Lee", "Bo Ray", "Cy Orr", "Guest of Ann Lee"


def names(found):
    return [guest.name for guest in found.guests]


def parties(found):
    members = {}
    for guest in found.guests:
        members.setdefault(guest.party, []).append(guest.name)
    return {party: guests for party, guests in members.items() if party}


@pytest.mark.parametrize("sample", EXPECTED)
def test_the_samples(sample):
    data = (EXPORTS / sample).read_bytes()
    if EXPECTED[sample] is None:
        with pytest.raises(GuestListError, match="no names"):
            read_guests(data, sample)
    else:
        assert sorted(names(read_guests(data, sample))) == sorted(EXPECTED[sample])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Order cancelled\nAnn Lee,No\nBo Ray,Yes\nCy Orr,", [ANN, CY]),
        ("Name,Date refunded\nAnn Lee,\nBo Ray,Nov 4 2026", [ANN]),
        ("Name,Payment status\nAnn Lee,Failed\nAnn Lee,Succeeded\nBo Ray,Denied", [ANN]),
        ("Name,RSVP\nAnn Lee,✓\nBo Ray,✗\nCy Orr,Regretfully declines\nDi Fox,Maybe next time", [ANN]),
        ("Name,Amount\nAnn Lee,($20.00)\nBo Ray,$20.00\nAnn Lee,$20.00", [BO]),
        ("Name,Qty,Amount\nAnn Lee,3,60\nAnn Lee,1,-20", [ANN, PLUS]),
        ("Order,Name,Qty\n1,Ann Lee,2\n1,Ann Lee,-1\n2,Bo Ray,1", [ANN, BO]),
        ("Name,Qty,Amount,Amount refunded\nAnn Lee,2,40.00,20.00\nBo Ray,1,20.00,20.00\nCy Orr,1,20,0", [ANN, CY]),
        ("Order,Name,Ticket\n1,Ann Lee,General\n1,Ann Lee,General", [ANN, PLUS]),
        ("Name,Item\nAnn Lee,Entry fee\nBo Ray,Raffle entry\nCy Orr,Drink ticket", [ANN]),
        ("Name,Member tickets,Guest tickets,Raffle tickets\nAnn Lee,1,1,9\nBo Ray,1,0,0", [ANN, PLUS, BO]),
        ('Names,Paid\n"Ann Lee, Bo Ray and Cy Orr",y', [ANN, BO, CY]),
        ("Names,Paid\nAnn Lee; Bo Ray,y\nCy Orr,y", [ANN, BO, CY]),
        ("Ann Lee\nAnn Lee’s plus one\n+1 of Ann Lee\nAnn Lee's guest", [ANN, PLUS, PLUS, PLUS]),
        ("Bob & Sue Ray\nRay, Al and Flo\nAnn Lee and Bo Ray", ["Bob Ray", "Sue Ray", "Al Ray", "Flo Ray", ANN, BO]),
        ("Mr. & Mrs. Kemp\nBob & Mary Ann Fox", ["Mr. Kemp", "Mrs. Kemp", "Bob Fox", "Mary Ann Fox"]),
        ("First,Last,Qty\nBob & Sue,Ray,2", ["Bob Ray", "Sue Ray"]),
        ("Team name,Captain,Player 2,Player 3\nDivas,Ann Lee,Bo Ray,TBD\nRollers,Cy Orr,,", [ANN, BO, CY]),
        ("Order,Attendee,Buyer\n1,Ann Lee,Ann Lee\n1,Info Requested,Ann Lee", [ANN, PLUS]),
        (
            'Name,Details\nAnn Lee,2x General Admission\nBo Ray,"1x Entry, 10x Raffle"\nCy Orr,5x Raffle',
            [ANN, PLUS, BO],
        ),
        ("Name,Coming to dinner?,Will you play Bunco?\nAnn Lee,No,Yes\nBo Ray,Yes,No", [ANN]),
        ("Name,Notes\nAnn Lee,no stairs\nBo Ray,cancelled 3/2", [ANN]),
        ("Ann Lee\nBo Ray cancelled\nCANCELLED Cy Orr\nDi Fox can't come", [ANN]),
        ("Ann Lee+1\nBo Ray and friend", [ANN, PLUS, BO, "Guest of Bo Ray"]),
        ("Table 1,Table 2\nAnn Lee,Cy Orr\nBo Ray,", [ANN, CY, BO]),
        ("Spring Bunco,,Total:,2\nAnn Lee,1\nBo Ray,1", [ANN, BO]),
    ],
)
def test_the_first_guess_is_right_and_sure(text, expected):
    found = read_pasted(text)
    assert (names(found), found.questions) == (expected, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Item,Amount\nAnn Lee,Admission,20\nAnn Lee,Raffle,10\nAnn Lee,Raffle,-10", [ANN]),
        ("Name,Ticket type\nAnn Lee,Table of 4\nBo Ray,Entry + 5 raffle tickets", [ANN, PLUS, PLUS, PLUS, BO]),
        ("Timestamp,Name,Coming?\n1/2/26,Ann Lee,Yes\n1/2/26,Bo Ray,No\n1/3/26,ann lee,No\n1/4/26,Bo Ray,Yes", [BO]),
        ("Name,Email\nAnn Lee,a@example.org\nAnn Lee,b@example.org\nAnn Lee,A@example.org", [ANN, ANN]),
        ("Name,Ticket\nAnn Lee,Bunco & Wine\nBo Ray,Dessert and Bunco\nCy Orr,Bunco raffle", [ANN, BO]),
        ("Type,From,To,Amount (total)\nPayment,Ann Lee,Pat Host,+ $25.00\nPayment,Bo Ray,Pat Host,+ $25.00", [ANN, BO]),
    ],
)
def test_a_guess_without_evidence_is_the_likeliest_and_is_asked_about(text, expected):
    assert Preview(text).names == expected
    assert Preview(text).open


def test_every_guess_can_be_changed():
    text = (EXPORTS / "raffle-and-donations.csv").read_text(encoding="utf-8")
    found = read_pasted(text)
    assert [column.role for column in found.columns] == [
        "party",
        "first",
        "last",
        "unused",
        "quantity",
        "kind",
        "coming",
    ]
    assert {each.about: each.answer for each in found.asked}["Raffle tickets (10)"] == "no"
    assert [row.ticked for row in found.rows] == [True, False, True, False, False]

    def once():
        return Preview(text).role("Quantity", "unused")

    assert once().names == [ANN, "Bea Fox"]
    assert once().role("First Name", "last").role("Last Name", "first").names == ["Lee Ann", "Fox Bea"]
    assert once().answer("Donation (1)", "Plays").names[-1] == "Carl Ray"
    assert once().tick(4, False).tick(6).names == [ANN, "Dot Hill"]
    assert once().retype(4, "Bea Fox;  Flo Fox <f@example.org>;").names == [ANN, "Bea Fox", "Flo Fox"]
    assert once().role("First Name", "unused").role("Last Name", "unused").names == []
    nonsense = Preview(text)
    nonsense.choices = {"sheet": "seven", "role quantity": "juggler", "value ticket type: donation": "perhaps"}
    assert nonsense.found == found


def test_parties_come_from_an_order_a_buyer_a_column_or_one_row():
    together = {"Ann Lee’s party": [ANN, BO]}
    for text in (
        "Order #,Name\n7,Ann Lee\n8,Cy Orr\n7,Bo Ray",
        "Buyer,Attendee\nAnn Lee,Ann Lee\nCy Orr,Cy Orr\nAnn Lee,Bo Ray",
        "Name,Who would you like to sit with?\nAnn Lee,n/a\nBo Ray,ann lee\nCy Orr,n/a",
        "Name,Table\nAnn Lee,1\nBo Ray,1\nCy Orr,2",
        "Name,Guest's name\nAnn Lee,Bo Ray\nCy Orr,",
    ):
        assert parties(read_pasted(text)) == together, text
    assert parties(read_pasted("Name,Team\nAnn Lee,Rollers\nBo Ray,rollers\nCy Orr,")) == {"Rollers": [ANN, BO]}
    assert parties(read_pasted("Ann Lee +1\nBo Ray, Cy Orr")) == {"Ann Lee’s party": [ANN, PLUS]}


def test_who_has_paid_and_their_notes():
    found = read_pasted("Name,Paid?,Notes\nAnn Lee,cash,Wheelchair. Call 555-010-0100\nBo Ray,no,\nCy Orr,$20,")
    assert [(guest.paid, guest.note) for guest in found.guests] == [
        (True, "Wheelchair. Call"),
        (False, None),
        (True, None),
    ]
    found = read_pasted("Name,Amount,Payment status\nAnn Lee,20,Paid\nBo Ray,20,Pending")
    assert [guest.paid for guest in found.guests] == [True, False]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
@pytest.mark.parametrize("name", ["José Peña", "Cy Müller", "Björk Ek", "Élise Côté", "Zoë Sørby", "João Sá"])
def test_old_encodings_are_told_apart(name, encoding):
    assert names(read_guests(f"{name}\nAnn Lee".encode(encoding))) == [name, ANN]


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("Name,Quantity,Total paid\nAnn Lee,3,$100.00\nBo Ray,1,40", [3334, 3333, 3333, 4000]),
        ("Name,Qty,Price,Status\nAnn Lee,2,$35.00,Paid\nBo Ray,1,$40.00,Unpaid", [3500, 3500, None]),
        ("Name,Total,Status\nAnn Lee,$35,Paid\nBo Ray,$35,Unpaid\nCy Orr,$35,Confirmed", [3500, None, 3500]),
        ("Name,Amount,Status\nAnn Lee,$35,Payment requested\nBo Ray,$35,Pending", [None, None]),
        ("Name,Amount paid,RSVP\nAnn Lee,$35,Yes\nBo Ray,$35,Pending", [3500, 3500]),
        ("Name,Total,Amount paid\nAnn Lee,$35,$20", [2000]),
        ("Order #,Name,Total\n1,Ann Lee,70\n1,Bo Ray,70\n2,Cy Orr,35", [3500, 3500, 3500]),
        ("Order #,Name,Total\n1,Ann Lee,35\n1,Bo Ray,35\n2,Cy Orr,40", [3500, 3500, 4000]),
        ("Order #,Name,Order total\n1,Ann Lee,70\n1,Bo Ray,70", [3500, 3500]),
        ("Name,Quantity,Amount,Quantity refunded\nAnn Lee,3,$105,1", [3500, 3500]),
        ("Name,Amount,Amount refunded\nAnn Lee,$40.00,$5.00\nBo Ray,$40.00,", [3500, 4000]),
        ("Name,Amount\nAnn Lee,$40\nAnn Lee,-$5", [3500]),
        ("Name,Amount\nAnn Lee,£25", [None]),
        ("Name,Paid\nAnn Lee,$35 cash\nBo Ray,yes", [3500, None]),
        ("Name,Total,Paid\nAnn Lee,$35,\nBo Ray,$35,yes", [None, 3500]),
        ("Name,Amount,Payment method\nAnn Lee,$35,Apple Pay\nBo Ray,$35,Cash at door", [3500, None]),
        ("Name,Paid\nAnn Lee,1\nBo Ray,1042\nCy Orr,35", [None, None, 3500]),
        ("Ann Lee - paid $35\nBo Ray - owes $35", [3500, None]),
    ],
)
def test_what_each_guest_paid(text, cents):
    assert [guest.cents for guest in read_pasted(text).guests] == cents


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("9/30/2026 10:00:00", "10/2/2026 9:00:00"),
        ("30/09/2026 10:00", "02/10/2026 09:00"),
        ("2026/01/02 11:00:00 AM EST", "2026/01/02 1:00:00 PM EST"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_later_answer_on_a_form_counts_however_it_is_sorted(first, later, step):
    rows = [
        f"{first},Ann Lee,a@example.org,Yes",
        f"{first},Bo Ray,b@example.org,Yes",
        f"{later},Ann Lee,a@example.org,No",
    ]
    assert names(read_pasted("\n".join(["Timestamp,Name,Email,Coming?", *rows[::step]]))) == [BO]
