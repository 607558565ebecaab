"""Workbooks, and files that are damaged or not lists at all."""

import io
import struct
import unicodedata
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco.game.limits import MAX_NAME
from bunco.guest_list import GuestListError, read_guests, read_pasted
from bunco.guest_list.files import OLE
from bunco.guest_list.unpacked import MAX_UNPACKED
from tests.support.lists import Preview

SAMPLES = Path(__file__).parents[1] / "data" / "guest-lists"
XLS = (SAMPLES / "excel-97.xls").read_bytes()
ROWS = [
    ["Spring Bunco"],
    [],
    ["First Name", "Last Name", "Tickets", "RSVP"],
    ["Ann", "Peña", 2, "Yes"],
    ["Bo", "O'Neil", 1, "No"],
    ["Cy", "Müller", 1, "Yes"],
]


def xlsx(sheets, hidden=(), stray=None):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if name in hidden:
                sheet.hide()
            else:
                sheet.activate()
            if stray is not None:
                sheet.write("XFD1048576", stray, book.add_format({"bold": True}))
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods_cell(value, repeat=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeat}"'
    if value is None:
        return f"{start}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def ods_row(cells, repeat=1):
    return f'<table:table-row table:number-rows-repeated="{repeat}">{cells}</table:table-row>'


def ods(rows, more="", manifest="<manifest/>"):
    body = "".join(ods_row("".join(map(ods_cell, row or [None]))) for row in rows)
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"' for space in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": manifest,
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Guests">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def names(found):
    return [guest.name for guest in found.guests]


@pytest.mark.parametrize(
    "data",
    [XLS, xlsx({"Guests": ROWS}, stray=""), ods(ROWS, ods_row(ods_cell(None, 16_384), 1_048_000))],
    ids=["xls", "xlsx", "ods"],
)
def test_a_workbook_is_known_by_its_content_and_formatting_is_no_obstacle(data):
    found = read_guests(data, "misnamed.csv")
    assert [(guest.name, guest.row) for guest in found.guests] == [
        ("Ann Peña", 4),
        ("Guest of Ann Peña", 4),
        ("Cy Müller", 6),
    ]
    assert [skipped.row for skipped in found.skipped] == [1, 5]


def test_one_column_is_a_plain_list_with_the_sheets_own_row_numbers():
    found = read_guests(xlsx({"Sheet1": [[], [None, "=1+1"], [None, "Lee, Ann"]], "Sheet2": []}))
    assert [(guest.name, guest.row) for guest in found.guests] == [("=1+1", 2), ("Ann Lee", 3)]
    assert found.columns == ()


def test_the_likeliest_sheet_is_read_and_the_others_are_offered():
    sheets = {
        "Hidden": [["Name"], ["Ed Ray"]],
        "Sheet1": [["Hall hire", 100], ["Snacks", 40]],
        "Cancelled": [["Name"], ["Di Fox"]],
        "March": ROWS,
    }
    data = xlsx(sheets, hidden=["Hidden"])
    found = read_guests(data)
    assert names(found)[0] == "Ann Peña"
    assert [each.question for each in found.questions] == ["Which sheet has your guest list?"]
    assert Preview(data).answer("sheet", "Cancelled").names == ["Di Fox"]
    assert not Preview(xlsx({"Hidden": sheets["Hidden"], "March": ROWS}, hidden=["Hidden"])).open


@pytest.mark.parametrize("rows", [ROWS[2:], [["Name"], ["Ann Peña +1"], ["Cy Müller"]]], ids=["table", "plain"])
def test_a_name_that_is_struck_through_is_cancelled(rows):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row, struck if number == 1 else book.add_format({"bold": True}))
        if rows[0][2:]:
            sheet.write(len(rows) - 1, 2, 1, struck)  # only a figure
    preview = Preview(out.getvalue())
    assert (preview.names, preview.open) == (["Cy Müller"], [])
    assert [each.names for each in preview.found.skipped if each.row == 2 and each.cancelled] == [
        ("Ann Peña", "Guest of Ann Peña")
    ]
    assert len(preview.tick(2).names) == 3


def test_hidden_rows_are_left_out_and_asked_about():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.add_worksheet("Budget").write_row(0, 0, ["Hall", 100])
        sheet = book.add_worksheet("Guests")
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        sheet.set_row(3, options={"hidden": True})
    filtered = ods_row("".join(map(ods_cell, ROWS[3]))).replace("table-row ", 'table-row table:visibility="filter" ')
    for data, row in ((out.getvalue(), 4), (ods([*ROWS[:3], *ROWS[4:]], filtered), 6)):
        assert "hides" in Preview(data).open[-1].question
        assert Preview(data).answer("hides", "Not").names == ["Cy Müller"]
        assert len(Preview(data).answer("hides", "Coming").names) == 3
        assert len(Preview(data).answer("hides", "Not").tick(row).names) == 3


def test_a_workbook_that_would_fill_the_memory_is_refused():
    for data in (
        xlsx({"Guests": ROWS}, stray="x"),
        ods(ROWS, ods_row(ods_cell("x", 16_384), 1_000_000)),
        ods(ROWS, ods_row(ods_cell(None), 1_000_000) + ods_row(ods_cell(None, 16_000) + ods_cell("x"))),
        zipped({"xl/sharedStrings.xml": bytes(MAX_UNPACKED + 1)}),
    ):
        with pytest.raises(GuestListError, match="paste") as refusal:
            read_guests(data)
        assert refusal.value.too_large


def test_an_old_workbook_with_a_far_cell_is_refused():
    last_cell = XLS.rindex(struct.pack("<HHH", 0xFD, 10, 5)) + 4
    with pytest.raises(GuestListError, match="paste") as refusal:
        read_guests(XLS[:last_cell] + struct.pack("<HH", 8_000, 255) + XLS[last_cell + 4 :])
    assert refusal.value.too_large


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"word/document.xml": ""}), "Word"),
        (OLE + "WordDocument".encode("utf-16-le"), "Word"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "document"),
        (zipped({"Index/Document.iwa": ""}), "Numbers"),
        (zipped({"guests.csv": "Ann"}), "Unzip"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (ods(ROWS, manifest="<manifest:encryption-data/>"), "password"),
        (xlsx({"Guests": ROWS})[:-100], "damaged"),
        (XLS[:1000], "damaged"),
    ],
    ids=["docx", "doc", "odt", "numbers", "zip", "locked-xlsx", "locked-ods", "cut-xlsx", "cut-xls"],
)
def test_other_files_name_the_cause(data, cause):
    with pytest.raises(GuestListError, match=cause):
        read_guests(data)


def check(read, source):
    """Reading gives well-formed names or a refusal, and never another exception."""
    try:
        found = read(source)
    except GuestListError as refusal:
        assert refusal.message
        return
    for name in names(found):
        assert 0 < len(name) <= MAX_NAME
        assert name == unicodedata.normalize("NFC", " ".join(name.split()))
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, name))
        assert "a@example.org" not in name
    assert all(skipped.row > 0 and skipped.reason for skipped in found.skipped)
    assert repr(found).encode()
    assert sum(len(row.names) for row in found.rows if row.ticked) == len(found.guests)


def mutate(data, edits):
    for place, length, insert in edits:
        place %= len(data) + 1
        data = data[:place] + insert + data[place + length :]
    return data


def fuzz(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


EDITS = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 3), st.binary(max_size=3)), min_size=1, max_size=4)
PIECES = [
    *",;\t\n\n\"' ()<>|:-&\x00\u0301\ud800²",
    *(", ", "Ann", "Lee", "Jr.", "Name", "First", "Last", "Qty", "RSVP", "no", "2", "+1", " and ", "1. "),
    *("a@example.org", "555-0100", "Total", "sep=", "Guests"),
]


@fuzz(150)
@given(st.binary(max_size=200))
def test_any_bytes(data):
    check(read_guests, data)


@fuzz(300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text(text):
    check(read_pasted, text)


@fuzz(150)
@given(st.sampled_from(sorted(SAMPLES.glob("*.csv"))), EDITS)
def test_a_damaged_csv(sample, edits):
    check(read_guests, mutate(sample.read_bytes(), edits))


@fuzz(30)
@given(st.sampled_from([xlsx({"Guests": ROWS}), ods(ROWS), XLS]), st.integers(0, 20), EDITS)
def test_a_damaged_workbook(data, which, edits):
    if data == XLS:
        check(read_guests, mutate(data, edits))
        return
    # Damage one part, since a checksum would catch any damage to the archive itself.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = list(parts)[which % len(parts)]
    check(read_guests, zipped({**parts, name: mutate(parts[name], edits)}))
