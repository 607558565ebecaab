import pytest

from bunco.running.actions import Question
from bunco.running.guests.typed_names import named_guest
from bunco.running.guests.walk_ins import walk_in
from bunco.running.names.same_person import People, parsed, same_person
from bunco.running.names.shown import Names
from tests.support.engine import Game

ALIKE = [
    ("Kate O'Brien", "Kate O’Brien"),
    ("Kate O'Brien", "kate  obrien"),
    ("Kate O'Brien", "Kate O´Brien"),
    ("Inge Møller", "inge moller"),
    ("Ola Wałek", "Ola Walek"),
    ("Nell Ashby", "Ashby, Nell"),
    ("José Ruiz", "Jose Ruiz"),
    ("Mrs Ivy Jones", "Ivy Jones"),
    ("Ms Bo Ray", "Mrs Bo Ray"),
    ("Mrs. Ivy Jones", "Jones, Mrs Ivy"),
    ("Mary-Ann Strauß", "Mary Ann Strauss"),
    ("Al Day, Jr.", "Day, Al, Jr"),
    ("Đặng Thị Hà", "Dang Thi Ha"),
]
UNLIKE = [
    ("Mr Pat Jones", "Mrs Pat Jones"),
    ("Miss Kemp", "Mr Kemp"),
    ("Al Day", "Al Day Jr"),
    ("Ann Lee", "Anne Lee"),
    ("Jane", "Jan E."),
    ("Guest 1", "Guest 11"),
    ("王芳", "王方"),
    ("かな", "がな"),
    ("?", "!"),
]


def night_of(*names):
    game = Game(1, start=False)
    for number, name in enumerate(names):
        game.do("add_player", player=f"g{number}", name=name, here=False)
    return game.night


@pytest.mark.parametrize(("listed", "typed"), [*ALIKE, *(pair[::-1] for pair in ALIKE)])
def test_the_door_the_search_a_sheet_and_a_list_agree_on_who_is_the_same(listed, typed):
    night = night_of(listed)
    same = {"who 0": "player g0"} if parsed(typed).title else {}
    assert Names(night.players).matching(typed) == ["g0"]
    assert [(command.do, command.player) for command in walk_in(night, [typed], True, same.get).commands] == [
        ("update_player", "g0")
    ]
    assert named_guest(night, typed) == ("g0", [])
    assert People([(listed, "found")]).called(typed) == ["found"]


@pytest.mark.parametrize(("one", "other"), UNLIKE)
def test_different_people_stay_apart(one, other):
    assert not same_person(one, other)
    assert walk_in(night_of(one), [other], here=True).commands[0].do == "add_player"


@pytest.mark.parametrize(
    ("search", "found"),
    [("OBrien", "g0"), ("o’b", "g0"), ("O Brien", "g0"), ("moller", "g1"), ("walek", "g2"), ("Mrs Ashby", "g3")],
)
def test_part_of_a_name_finds_its_guest(search, found):
    night = night_of("Kate O'Brien", "Inge Møller", "Ola Wałek", "Nell Ashby")
    assert Names(night.players).matching(search) == [found]


def test_the_door_asks_before_taking_a_wife_for_her_husband():
    with pytest.raises(Question) as asked:
        walk_in(night_of("John Smith"), ["Mrs John Smith"], here=True)
    added = walk_in(night_of("John Smith"), ["Mrs John Smith"], True, asked.value.choices[-1].fields.get)
    assert added.commands[0].do == "add_player"


def test_a_title_is_not_a_first_name():
    names = Names(night_of("Mrs Ivy Jones", "Miss Kemp", "Ashby, Nell", "Dr. J. Watson").players)
    assert names.short(["g0", "g1", "g2", "g3"]) == ["Ivy", "Miss Kemp", "Nell", "Dr. J. Watson"]
    assert names.by_surname(["g0", "g1", "g2", "g3"]) == ["g2", "g0", "g1", "g3"]


def test_letters_after_a_name_and_a_couples_titles_are_not_first_names():
    names = Names(night_of("Tom Hart, DDS", "Mr and Mrs Cole", "Miss Van Dyke", "Reverend Al Green").players)
    assert names.short(["g0", "g1", "g2", "g3"]) == ["Tom", "Mr and Mrs Cole", "Miss Van Dyke", "Al"]
    assert (names.surname("g0"), names.matching("Mr Van Dyke")) == ("Hart", [])


def test_namesakes_are_numbered_and_the_number_picks_one():
    assert Names(night_of("José Ruiz", "Jose Ruiz").players).called("jose ruiz") == ["g1"]
    night = night_of("José Ruiz", "josé ruiz")
    assert Names(night.players).called("jose ruiz") == ["g0", "g1"]
    assert named_guest(night, "Jose Ruiz (2)").player == "g1"
