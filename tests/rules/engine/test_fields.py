import pytest

from pyrules import RulesError
from pyrules.engine import Choice, Choices, Dice, ListOf, MapOf, Maybe, Number, Targets, Text, Toggle
from tests.rules.engine.tiny import Brawler

SIZES = Choice("Size", ("small", "very_big"))


@pytest.mark.parametrize(
    ("field", "raw", "value"),
    [
        (Number("N"), " + 7 ", 7),
        (Number("N"), 7.0, 7),
        (Number("N", low=-3), "\u22122", -2),
        (Text("T"), "  Ava\n", "Ava"),
        (Text("T"), "a\ud800", "a?"),
        (Dice("D"), 5, "5"),
        (Dice("D"), "2D6 + 1", "2D6 + 1"),
        (SIZES, " Very Big", "very_big"),
        (Maybe(Number("N")), None, None),
        (ListOf("L", Number("N")), 3, (3,)),
        (Choices("C", ("a", "b")), ["b", "B", "a"], ("b", "a")),
        (MapOf("M", Number("N")), {" Boxing ": "2"}, {"Boxing": 2}),
    ],
)
def test_values_as_people_write_them(field, raw, value):
    assert field.read(raw) == value


@pytest.mark.parametrize(
    ("field", "raw", "message"),
    [
        *((Number("HP"), raw, "HP must be a whole") for raw in (-1, 10**5, 1.5, True, "", "1e3", [1])),
        (Number("HP"), float("nan"), "whole number"),
        (Toggle("On"), 1, "true or false"),
        (Text("Name"), 5, "must be text"),
        (Text("Name", limit=3), "four", "3 characters long at most"),
        (Dice("D"), -3, "whole number"),
        (Dice("D"), "2x6", "character 2"),
        (SIZES, "huge", "one of small, very_big"),
        (Targets("Who"), [], "Who is needed"),
        (ListOf("L", Number("N")), [0] * 501, "500 entries"),
        (MapOf("M", Number("N")), {"a": 1, "a ": 2}, "twice"),
        (MapOf("M", Number("N")), ["a"], "names with a value"),
    ],
)
def test_refusals(field, raw, message):
    with pytest.raises(RulesError, match=message):
        field.read(raw)


def brawler(**fields):
    return Brawler.create({"name": "Ava", **fields})


def test_a_pool_starts_full_follows_its_maximum_down_and_not_up():
    assert brawler(max_hp=7).hp == 7
    assert brawler().edited({"max_hp": 4}).hp == 4
    assert brawler().edited({"max_hp": 20}).hp == 10
    with pytest.raises(RulesError, match="its maximum is 10"):
        brawler(hp=11)


def test_none_gives_a_default_back():
    edited = brawler(armor=2, hp=1).edited({"armor": None, "hp": None})
    assert (edited.armor, edited.hp) == (0, 10)


def test_a_derived_field_is_reported_but_not_saved_or_set():
    assert brawler(hp=3).report()["wounds"] == 7
    assert "wounds" not in brawler(hp=3).dump()
    with pytest.raises(RulesError, match="worked out"):
        brawler(wounds=1)


def test_an_unknown_key_is_refused_from_a_person_and_kept_from_a_save():
    with pytest.raises(RulesError, match="no field “mana”"):
        brawler(mana=1)
    assert Brawler.load({"name": "Ava", "mana": [1]}).edited({"armor": 1}).dump()["mana"] == [1]


def test_a_record_is_frozen():
    with pytest.raises(AttributeError, match="frozen"):
        brawler().hp = 1
