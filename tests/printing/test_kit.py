"""The printed kit, read back from its PDF."""

import base64
import io
import json
import re
import struct
import sys
import zipfile
import zlib

import pytest
from pypdf import PdfReader

import bunco
from bunco.game.rules.house_rules import Rules
from bunco.printing import typeset
from bunco.printing.contents import PARTS, Contents
from bunco.printing.kit import make_kit
from bunco.printing.press import press
from bunco.printing.results import results_xlsx
from bunco.printing.typeset import PrintError, _run_press
from bunco.themes import theme_named
from bunco.words import rule_book
from bunco.words.script import whole_script
from tests.support.running import Evening

AWKWARD = ["<b>Ann</b>", "=1+1", "#panic()", "O'Neil", "Nguyễn", "abcdef" * 10, "W" * 80, "$x$ *y* \\ // z"]
EVERY_PRIZE = ["most_buncos", "most_wins", "most_losses", "last_bunco", "most_minis", "door_prize"]
MARGIN = 34  # points: 12 mm


@pytest.fixture(autouse=True)
def quick_press(monkeypatch):
    """With typst's own fonts only, and without the half second that starting a process takes."""
    monkeypatch.setattr(typeset, "SYSTEM_FONTS", False)
    monkeypatch.setattr(typeset, "_run_press", press)


@pytest.fixture
def own_process(quick_press, monkeypatch):
    monkeypatch.setattr(typeset, "_run_press", _run_press)


def night_of(names=(), look=None, **rules):
    header = {"format": "bunco-night", "version": 1, "title": "Harvest Supper", "rules": {"preset": "ncof", **rules}}
    night = bunco.replay(json.dumps(header).encode() + b"\n")
    for number, name in enumerate(names):
        night = bunco.apply(night, {"do": "add_player", "player": f"p{number}", "name": name, "here": False})
    return bunco.apply(night, {"do": "decorate", **look}) if look else night


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf.data)).pages


def squeezed(text):
    """Lines may break anywhere."""
    return "".join(text.replace("\u200b", "").split())


def texts_of(pdf):
    return [squeezed(page.extract_text()) for page in pages_of(pdf)]


def placed(page):
    """Each run of text, with where it starts."""
    runs = []

    def note(text, cm, tm, font, size):
        if text.strip():
            runs.append((text.strip(), tm[4] * cm[0] + tm[5] * cm[2] + cm[4], tm[4] * cm[1] + tm[5] * cm[3] + cm[5]))

    page.extract_text(visitor_text=note)
    return runs


def within_margins(page):
    width, height = page.mediabox.width, page.mediabox.height
    return all(MARGIN < x < width - MARGIN and MARGIN < y < height - MARGIN for _, x, y in placed(page))


def png():
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    size = struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", size) + chunk(b"IDAT", zlib.compress(bytes(4))) + chunk(b"IEND", b"")


def logo(picture):
    return "data:image/png;base64," + base64.b64encode(picture).decode()


def test_scenario_10_names_stay_text_and_namesakes_differ():
    pdf = make_kit(night_of([*AWKWARD, "Mary Lee", "Mary Lee", "Two\nLines"]), parts=["sheets", "door"])
    *sheets, door = texts_of(pdf)
    for name in [*AWKWARD, "Mary Lee (1)", "Mary Lee (2)", "Two Lines"]:
        assert "".join(sheets).count(squeezed(name)) == 1
        assert squeezed(name) in door
    assert pdf.warnings == ()


def test_scenario_10_a_long_name_is_broken_to_fit_its_sheet():
    page = pages_of(make_kit(night_of(["M" * 80]), parts=["sheets"]))[0]
    runs = placed(page)
    title, hint = (max(y for text, _, y in runs if text.startswith(start)) for start in ("Harvest", "Circle"))
    lines = [(squeezed(text), y) for text, _, y in runs if text.startswith("M")]
    assert "".join(text for text, _ in lines) == "M" * 80
    assert all(len(text) <= 30 and hint + 10 < y < title - 10 for text, y in lines)


def test_scenario_10_names_that_no_font_can_print_are_named_in_a_warning():
    (warning,) = make_kit(night_of(["王小明", "Dot 🎲", "Nguyễn", "Ольга", "Ann"]), parts=["door"]).warnings
    assert [name for name in ["王小明", "Dot 🎲", "Nguyễn", "Ольга", "Ann"] if name in warning] == ["王小明", "Dot 🎲"]


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_scenario_11_a_kit_printed_at_home_is_complete(own_process, paper, size):
    guests = ["Zoe Abbott", "Ann Young", "Bo Miller", "Cy Évans", "Di Fox Jr."]
    pdf = make_kit(night_of(guests), paper=paper)
    pages, texts = pages_of(pdf), texts_of(pdf)
    kinds = ["Winnersstayhere|Losersstayhere", "Circle", "tallysheet", "Doorlist", "playBunco", "finepoints", "script"]
    found = [next(i for i, kind in enumerate(kinds) if re.search(kind, text)) for text in texts]
    assert found == [0, 0, 1, 1, 1, 2, 3, 4, 5, 6]
    assert "Tallyyourteam" not in "".join(texts)
    door, rules, fine_points = texts[-4:-1]
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    assert all(map(within_margins, pages))
    assert all("HarvestSupper" in text and "Scan" not in text and "code" not in text for text in texts)
    assert sorted(guests, key=lambda name: door.index(squeezed(name))) == [guests[i] for i in (0, 3, 4, 2, 1)]
    assert "Walk-ins" in door
    for section in rule_book.rule_book(night_of().rules, night_of().terms):
        assert all(squeezed(rule.text) in fine_points for rule in section.rules)
        assert all(squeezed(rule.ruling or "") in fine_points for rule in section.rules)
        assert not any(squeezed(rule.ruling) in rules for rule in section.rules if rule.ruling)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_scenario_11_each_sheet_has_its_back_across_the_fold(paper):
    for page in pages_of(make_kit(night_of(["Ann"]), paper=paper, parts=["sheets", "tallies"], tally_on="sheets")):
        middle_x, middle_y = page.mediabox.width / 2, page.mediabox.height / 2
        runs = placed(page)
        for words, on_the_left in (("Circle", True), ("Tally your", False)):
            quarters = [(x < middle_x, y > middle_y) for text, x, y in runs if words in text]
            assert quarters == [(on_the_left, True), (on_the_left, False)]


@pytest.mark.parametrize(
    ("movement", "head", "last"),
    [
        ("climb", "Winners stay here Losers go to the last table", "Winners go to table 1 Losers stay here"),
        ("circle", "Winners go to the last table Losers stay here", "Winners go to table 1 Losers stay here"),
        ("losers_move", "Winners stay here Losers go to the last table", "Winners stay here Losers go to table 1"),
        (
            "ladder",
            "Winners stay here Losers go to table 2",
            "Winners go to table 1 Losers go to table 3 If this is the last table, stay here.",
        ),
    ],
)
def test_scenario_11_signs_stay_true_with_more_or_fewer_tables(movement, head, last):
    texts = texts_of(make_kit(night_of(movement=movement, bell_at=25), parts=["signs"], tables=2))
    for text, moves in zip(texts, (head, last), strict=True):
        for words in (moves, rule_book.change_partners(Rules()), *rule_book.at_the_bell(Rules()), "reaches 25"):
            assert text.count(squeezed(words)) == 2
        assert ("Ifthisis" in text) == (movement == "ladder")


def test_signs_carry_the_codes_they_are_given():
    links = {"table_links": {1: "http://bunco.test/t/key"}, "join_link": "http://bunco.test/r/key"}
    kit = make_kit(night_of(), parts=["signs", "rules"], codes={1: "K7QM", 2: "B4XT"}, **links)
    own_qr, room_qr, plain, rules = texts_of(kit)
    assert own_qr.count("K7QMScantokeep") == room_qr.count("B4XTScan,then") == 2
    assert "Scan" not in plain
    assert "Scantofind" in rules


@pytest.mark.parametrize(
    "rules",
    [
        {"games": 1, "targets": [6], "prizes": []},
        {"games": 4, "targets": [1, 2, 3, 4, 5, 6, 1, 2], "prizes": EVERY_PRIZE},
        {"games": 5, "targets": [2, 3, 4, 5, 6]},
        {"games": 20, "targets": [6] * 60, "wipeout": True, "mini_ends_turn": True, "prizes": EVERY_PRIZE},
    ],
)
def test_unusual_rules_fit_their_pages(rules):
    look = {"title": "W" * 80, "gifts": dict.fromkeys(EVERY_PRIZE, "W" * 80)}
    pages = pages_of(make_kit(night_of(look=look, **rules), tables=1))
    assert len(pages) == 1 + 2 + 1 + 1 + 3
    assert all(map(within_margins, pages))
    assert ("Minis" in pages[1].extract_text()) == ("most_minis" in rules.get("prizes", ()))


def test_the_hosts_look_is_on_the_kit():
    look = {"title": "#panic() *Gala*", "logo": logo(png()), "gifts": {"most_wins": "$25 <voucher>"}}
    pdf = make_kit(night_of(look=look), parts=["rules"])
    (text,) = texts_of(pdf)
    assert "#panic()*Gala*" in text
    assert "MostWins$25<voucher>" in text
    assert b"/Subtype/Image" in pdf.data.replace(b" ", b"")
    assert pdf.warnings == ()


@pytest.mark.parametrize("address", [logo(png()[:40]), logo(b"not a picture"), "data:image/png;base64,A"])
def test_a_broken_logo_is_left_out_with_a_warning(address):
    pdf = make_kit(night_of(look={"logo": address}), parts=["door"])
    assert len(pages_of(pdf)) == 1
    assert ["logo couldn't be opened" in warning for warning in pdf.warnings] == [True]


@pytest.mark.parametrize("asked", [{"parts": []}, {"parts": ["menus"]}, {"tables": 0}, {"tables": 1001}])
def test_a_kit_that_makes_no_sense_is_refused(asked):
    with pytest.raises(PrintError):
        make_kit(night_of(), **asked)


def test_without_typst_the_host_is_told_what_to_do(own_process, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(PrintError) as raised:
        make_kit(night_of())
    assert "another computer" in raised.value.message


def test_a_failure_of_the_press_is_a_print_error(own_process):
    with pytest.raises(PrintError, match="couldn't be made"):
        typeset.typeset("no-such-template", {}, night_of().details, "letter", [])


def test_a_press_that_hangs_is_stopped(own_process, monkeypatch):
    monkeypatch.setattr(typeset, "PATIENCE", 0.001)
    with pytest.raises(PrintError, match="too long"):
        make_kit(night_of())


def test_the_first_table_is_on_the_door_list_the_sheets_and_the_chart_only_before_round_1():
    evening = Evening(8, start=False)

    def printed(*parts):
        pages = PdfReader(io.BytesIO(make_kit(evening.night, parts=parts).data)).pages
        return "".join("".join(page.extract_text().split()) for page in pages)

    assert "P5Table2" in printed("door")
    assert "P5StartatTable2" in printed("sheets")
    assert "P41P52" in printed("chart")
    evening.do("start_round")
    assert "Table2" not in printed("door", "chart")
    with pytest.raises(PrintError, match="no seating chart"):
        printed("chart")


def test_the_door_list_shows_who_owes_and_the_notes():
    game = Evening(3, start=False, fee=2000)
    game.do("pay", player="p1", cents=2000)
    game.do("update_player", player="p2", note="Uses a #walker", price=1500)
    [page] = PdfReader(io.BytesIO(make_kit(game.night, parts=["door"]).data)).pages
    assert re.search(r"P1[^$]*P2.*Owes \$15\s*Uses a #walker.*P3.*Owes \$20", page.extract_text(), re.S)


@pytest.mark.parametrize(("paper", "tally_on"), [("letter", "tables"), ("a4", "sheets")])
@pytest.mark.parametrize(("guests", "rules"), [(0, {}), (37, {"fee": 500, "games": 5}), (64, {})])
def test_pages_are_counted_without_typesetting(guests, rules, paper, tally_on):
    evening = Evening(guests, start=False, **rules)
    for number, name in enumerate(AWKWARD if rules else (), 1):
        evening.do("update_player", player=f"p{number}", name=name, note="W" * 10 * number)
    for part, count in Contents(evening.night, tally_on=tally_on).pages().items():
        if count:
            pages = pages_of(make_kit(evening.night, paper=paper, parts=[part], tally_on=tally_on))
            assert len(pages) == count, part
            assert part == "tags" or all(map(within_margins, pages)), part


def test_64_guests_need_48_pages():
    assert len(pages_of(make_kit(Evening(64, start=False).night))) == 48


def test_the_guests_rules_are_250_words_at_most():
    (page,) = pages_of(make_kit(night_of(), parts=["rules"]))
    assert 150 < len(page.extract_text().replace("•", " ").split()) <= 250


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ({"round_seconds": 120}, "after 2 minutes", "reaches"),
        ({"tie_break": "first_point"}, "first roll that scores", "All four"),
        ({"once_around": False, "bell_at": 25}, "reaches 25", "at least one turn"),
        ({"head_winners_stay_partners": True}, "unless you win and stay", "Everyone takes"),
        ({"wording": {"first_roll": "The oldest starts.", "ghosts": ""}}, "The oldest starts.", "ghost"),
        ({"lines": ["Bring a dish."], "prizes": []}, "Bring a dish.", "One prize"),
    ],
)
def test_the_guests_rules_follow_the_house_rules(rules, said, unsaid):
    (text,) = texts_of(make_kit(night_of(**rules), parts=["rules"]))
    assert squeezed(said) in text and squeezed(unsaid) not in text


@pytest.mark.parametrize("sponsors", [8, 40])
def test_the_script_is_one_page_with_many_prizes_and_sponsors(sponsors):
    prizes = [{"id": f"z{n}", "name": f"Garden Club prize {n}", "for": "most_wins"} for n in range(50)]
    night = night_of(prizes=prizes)
    for number in range(sponsors):
        night = bunco.apply(night, {"do": "sponsor", "sponsor": f"s{number}", "name": f"Main Street Bakery {number}"})
    (page,) = pages_of(make_kit(night, parts=["script"]))
    assert within_margins(page)
    text = squeezed(page.extract_text())
    assert all(squeezed(line) in text for part in whole_script(night) for line in part.lines)


@pytest.mark.parametrize(
    ("paper", "corner", "size", "pitch"),  # in points, from gLabels' templates for Avery 5395 and 7165
    [("letter", (49.5, 42), (243, 168), (270, 180)), ("a4", (13.2, 37), (280.8, 192), (288.1, 192))],
)
def test_name_tags_stay_on_their_labels(paper, corner, size, pitch):
    (page,) = pages_of(make_kit(night_of(AWKWARD), paper=paper, parts=["tags"]))
    labels = {}
    for text, x, y in placed(page):
        column, across = divmod(x - corner[0], pitch[0])
        row, down = divmod(page.mediabox.height - y - corner[1], pitch[1])
        assert 10 < across < size[0] - 10 and 10 < down < size[1] - 10
        labels[column, row] = labels.get((column, row), "") + squeezed(text)
    assert sorted(labels.values()) == sorted(squeezed(f"Harvest Supper {name}") for name in AWKWARD)


@pytest.mark.parametrize("expected", [True, False])
def test_whoever_sits_out_round_1_is_listed(expected):
    night = night_of(["Ann", "Bea", "Cy", "Di", "Eve"], most_tables=1)
    for player in () if expected else night.players:
        night = bunco.apply(night, {"do": "update_player", "player": player, "here": True})
    night = bunco.apply(night, {"do": "seat", "tables": [["p0", "p1", "p2", "p3"]], "expected": expected})
    chart, tags = texts_of(make_kit(night, parts=["chart", "tags"]))
    assert "EveSitsoutround1" in chart
    assert "DiStartattable1" in tags and "EveYousitoutround1" in tags


@pytest.mark.parametrize("movement", ["climb", "circle", "losers_move", "ladder"])
def test_named_signs_say_which_table_is_the_last(movement):
    night = night_of(movement=movement, words={"tables": ["The Queens", "Middle", "Low", "Cellar"]})
    head, *others, last = texts_of(make_kit(night, parts=["signs"]))
    assert ("gototheCellartable" in head) == (movement != "ladder")
    assert "ThelasttableCellar" in last and "Thelasttable" not in "".join([head, *others])
    assert "table5" not in last


@pytest.mark.parametrize("words", [{"tables": ["The Queens", "Low"]}, {"head_table": "the Queens table"}])
def test_a_table_named_with_the_does_not_get_another(words):
    night = Evening(start=False, words=words).night
    assert night.terms.head_table == "Queens table"
    assert "thethe" not in "".join(texts_of(make_kit(night, parts=PARTS))).lower()


def test_the_spreadsheet_names_the_tables():
    evening = Evening(words={"tables": ["The Queens"]})
    evening.finish()
    assert b"The Queens" in zipfile.ZipFile(io.BytesIO(results_xlsx(evening.night))).read("xl/sharedStrings.xml")


@pytest.mark.parametrize(
    ("part", "tally_on", "borders"),
    [("sheets", "tables", 4), ("sheets", "sheets", 4), ("tallies", "tables", 2), ("tags", "tables", 8)],
)
def test_every_piece_cut_from_a_page_wears_the_border_at_full_size(part, tally_on, borders, monkeypatch):
    stamp = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 40"><path fill="red" d="M0 0H240V40H0Z"/></svg>'
    monkeypatch.setattr(typeset, "theme_named", lambda name: theme_named("harvest")._replace(border=stamp))
    page = pages_of(make_kit(night_of(["Ann"]), parts=[part], tally_on=tally_on))[0]
    forms = page["/Resources"].get("/XObject", {}).values()
    drawn = page.get_contents().get_data() + b"".join(form.get_object().get_data() for form in forms)
    assert drawn.count(b"240 40 l") == 2 * borders  # a smaller border would repeat more often


def test_the_script_does_not_ask_for_totals_for_a_reworded_prize():
    night = night_of(prizes=["most_wins", "most_losses"], wording={"prize:most_wins": "Best hat."})
    (prizes,) = (part.lines for part in whole_script(night) if part.title == "Prizes")
    assert prizes[1:] == ["Most Wins: Who will it be?", "Most Losses: Stand up if you have ____ or more losses."]
