"""Where a list leaves it unclear who is coming, the reader asks, and reads it right once it is told."""

import csv
import io
import json
from pathlib import Path

import pytest

from tests.support.lists import Preview

LISTS = Path(__file__).parents[1] / "data" / "guest-lists"
EXPECTED = {
    folder / name: guests
    for folder in (LISTS / "unclear", LISTS / "exports")
    for name, guests in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
    if guests and not name.endswith(".xlsx")
}
# All that each sample may ask.
ANSWERS = {
    "price-point-name.csv": {"Which column": "Customer Name"},
    "ticket-holder-not-buyer.csv": {"Which column": "Ticket Full Name"},
    "form-name-anonymous.csv": {"Which column": "Your name"},
    "payment-requested.csv": {"Sue Ekholm": "No"},
    "another-campaign.csv": {"Spring Bunco (2)": "Plays", "General Donations (1)": "Doesn't"},
    "invitation-only-opened.csv": {"Opened (1)": "Not"},
    "not-yet-purchased.csv": {"Not Yet Purchased (1)": "Not"},
    "only-invited.csv": {"Invited (1)": "Not"},
    "seats-and-raffle-columns.csv": {"nothing under": "Not"},
    "ticket-with-extras.csv": {"Ticket + 5": "Plays"},
    "title-beside-a-total.csv": {"Column B": "No"},
    "order-quantity-on-each-row.csv": {"says 3": "3 seats in all"},
}
ANN, BO, CY, PLUS = "Ann Lee", "Bo Ray", "Cy Orr", "Guest of Ann Lee"


def answered(source, answers):
    preview = Preview(source)
    assert len(preview.open) == len(answers), (source, preview.open)
    for about, label in answers.items():
        preview.answer(about, label)
    assert not preview.open
    return preview.names


@pytest.mark.parametrize("sample", EXPECTED, ids=lambda path: path.name)
def test_a_sample_asks_and_reads_the_same_however_it_is_saved(sample):
    answers, expected = ANSWERS.get(sample.name, {}), EXPECTED[sample]
    assert sorted(answered(sample.read_bytes(), answers)) == sorted(expected)
    with sample.open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t" if sample.suffix == ".tsv" else ","))
    titles = ([], [["Spring Bunco 2026"], []], [["Attendee report", *[""] * (len(rows[0]) - 1)], ["Printed", "1/2/26"]])
    for separator, encoding in ((",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16"), ("|", "mac-roman")):
        for case in (str, str.upper, str.lower):
            for above in titles:
                out = io.StringIO()
                csv.writer(out, delimiter=separator).writerows([*above, *rows])
                found = answered(case(out.getvalue()).encode(encoding), answers)
                assert sorted(map(str.lower, found)) == sorted(map(str.lower, expected)), out.getvalue()


@pytest.mark.parametrize(
    ("text", "about", "outcomes"),
    [
        (
            "Name,Guests\nAnn Lee,1\nBo Ray,1",
            "“Guests”",
            {"All": [ANN, BO], "Extra": [ANN, PLUS, BO, "Guest of Bo Ray"]},
        ),
        ("Ann Lee,2\nBo Ray,1", "Column B", {"All": [ANN, PLUS, BO], "Something": [ANN, BO]}),
        ("Name,How many of you?\nAnn Lee,2\nBo Ray,1", "How many", {"All": [ANN, PLUS, BO]}),
        ("Name,Gala tickets\nAnn Lee,2\nBo Ray,1", "Gala", {"All": [ANN, PLUS, BO], "Something": [ANN, BO]}),
        ("Name,Qty\nAnn Lee,1\nBo Ray,", "nothing under", {"Coming": [ANN, BO], "Not": [ANN]}),
        ("Name,RSVP\nAnn Lee,Yes\nBo Ray,Hmm", "Hmm (1)", {"Coming": [ANN, BO], "Not": [ANN]}),
        ("Name,RSVP\nAnn Lee,Yes\nBo Ray,", "(blank)", {"Coming": [ANN, BO], "Not": [ANN]}),
        ("Name,Ban status\nAnn Lee,\nBo Ray,true", "true (1)", {"Not": [ANN]}),
        ("Name,Item\nAnn Lee,Player\nBo Ray,Gold", "Gold", {"Plays": [ANN, BO], "Doesn't": [ANN]}),
        ("Name,Item\nAnn Lee,Player\nBo Ray,Non-player ticket", "Non-player", {"Doesn't": [ANN]}),
        ("Name,Item\nAnn Lee,Player\nBo Ray,Raffle and drink tickets", "Raffle", {"Doesn't": [ANN]}),
        ("Name,Item\nAnn Lee,Player\nBo Ray,Bunco & Wine", "Wine", {"Plays": [ANN, BO]}),
        (
            "Name,Town\nAnn Lee,York\nAnn Lee,Bath",
            "more than",
            {"Another": [ANN, ANN], "A guest": [ANN, PLUS], "The same": [ANN]},
        ),
        ("Order #,Name\n7,Ann Lee\n8,Ann Lee", "more than", {"Another": [ANN, ANN], "A guest": [ANN, PLUS]}),
        ("Name,RSVP\nAnn Lee,Yes\nAnn Lee,No\nBo Ray,Yes", "more than", {"Another": [ANN, BO], "The same": [BO]}),
        ("Name,Amount\nAnn Lee,20\nAnn Lee,-5", "part of", {"Coming": [ANN], "Not": []}),
        ("Name,Spouse name\nAnn Lee,Bo Ray\nCy Orr,", "Which column", {"Name: Ann": [ANN, CY], "All": [ANN, BO, CY]}),
        ("Dish name,Cook\nKing Ranch,Ann Lee\nApple Pie,Bo Ray", "Which column", {"Cook: Ann Lee, Bo": [ANN, BO]}),
        ("Name,Who\nVisitor,Ann Lee\nVisitor,Bo Ray\nVisitor,Cy Orr", "Which column", {"Who": [ANN, BO, CY]}),
        ("Name,Partner\nAnn Lee,Bo Ray\nCy Orr,", "Which column", {"Name": [ANN, CY], "All": [ANN, BO, CY]}),
        ("Name,Status\nAnn Lee,Opened", "Opened", {"Coming": [ANN], "Not": []}),
        ("Name,Are you going to need a ride?\nAnn Lee,Yes\nBo Ray,No", "ride", {"No": [ANN, BO]}),
        ("Name,Stage\nAnn Lee,Confirmed\nBo Ray,Prospect", "Stage", {"No": [ANN, BO]}),
        ("Name,RSVP,Choice\nAnn Lee,Yes,Player\nBo Ray,Yes,Donation", "Choice", {"No": [ANN, BO]}),
        ("Name,RSVP,Waitlist?\nAnn Lee,Yes,No\nBo Ray,Yes,Yes", "Waitlist", {"No": [ANN, BO]}),
        ("Name,Role\nAnn Lee,Player\nBo Ray,Volunteer", "Role", {"No": [ANN, BO]}),
        ("Name,Notes\nAnn Lee,no stairs\nBo Ray,cancelled - sick", "sick", {"Coming": [ANN, BO], "Not": [ANN]}),
        ("Name,In?,Notes\nAnn Lee,Yes,\nBo Ray,No,\nCy Orr,No,cancelled", "Does “In?”", {"No": [ANN, BO]}),
        ("Name,Seats wanted\nAnn Lee,2", "Seats wanted", {"All": [ANN, PLUS]}),
        ("Glen Ellyn,Uma Rao\nOak Park,Wei Chen", "Which column", {"Column B": ["Uma Rao", "Wei Chen"]}),
    ],
)
def test_the_answer_decides(text, about, outcomes):
    for label, names in outcomes.items():
        assert answered(text, {about: label}) == names


def test_a_column_of_marks_that_says_who_is_coming_is_then_asked_about():
    preview = Preview("Name,Friday\nAnn Lee,x\nBo Ray,").answer("“Friday” say", "Yes")
    assert [each.about for each in preview.open] == ["x (1)", "(blank) (1)"]
    assert preview.answer("x (1)", "Coming").answer("(blank)", "Not").names == [ANN]


@pytest.mark.parametrize(("line", "hint"), [("Ann Lee (2)", "2 guests"), ("Tom & Jerry", "one guest")])
def test_a_plain_list_only_points_out_a_line(line, hint):
    preview = Preview(line)
    assert (preview.names, preview.open) == ([line], [])
    assert hint in preview.found.questions[0].question
    assert preview.tick(1).found.questions == []
