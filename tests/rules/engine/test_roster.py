import pytest

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine.resolve import resolve
from tests.rules.engine.tiny import names, played, table


def add(name, count=1, **fields):
    return {"do": "add", "set": {"name": name, "foe": True, **fields}, "count": count}


def edit(who, **changes):
    return {"do": "edit", "who": who, "set": changes}


def test_copies_are_numbered_on_from_their_namesakes():
    at = played(table(Ava={}), add("Orc"), add("Orc", 2), {"do": "remove", "who": "Orc 2"}, add("Orc"))
    assert names(at) == ["Ava", "Orc", "Orc 3", "Orc 4"]


def test_a_duplicate_has_the_fields_and_an_id_of_its_own():
    at = resolve(table(Ava={"hp": 3}), {"do": "duplicate", "who": "Ava"}, RandomDice(), stamp="x").table
    assert [(one.id, one.name, one.hp) for one in at.characters.values()] == [
        ("Ava", "Ava", 3),
        ("x", "Ava 2", 3),
    ]


def test_copies_from_one_stamp_get_distinct_ids():
    assert len(resolve(table(), add("Orc", 4), RandomDice(), stamp="x").table.characters) == 7


def test_a_table_holds_500():
    with pytest.raises(RulesError, match="500 characters at most"):
        played(table(), add("Orc", 498))


def test_an_edit_says_what_changed_and_keeps_the_id():
    outcome = resolve(table(), edit("Bo", name="Bob", hp=4), RandomDice())
    assert [step.text for step in outcome.steps] == ["Name “Bo” → “Bob”", "HP 10 → 4", "Wounds 0 → 6"]
    assert outcome.table.characters["Bo"].name == "Bob"
    with pytest.raises(RulesError, match="id cannot be changed"):
        played(table(), edit("Bo", id="Ava"))


def test_a_condition_is_held_once_and_can_be_cleared():
    at = played(
        table(), *({"do": "add_effect", "who": ["Ava", "Bo"], "name": name} for name in ("wet", "Wet"))
    )
    at = played(at, {"do": "clear_effect", "who": "Bo", "name": "WET"})
    assert [[str(effect) for effect in one.effects] for one in at.characters.values()] == [["Wet"], [], []]


def test_table_settings():
    at = played(
        table(), {"do": "set_table", "name": "Friday", "show_odds": False, "rulings": {"halves": "up"}}
    )
    assert (at.setup.name, at.setup.show_odds, at.ruling("halves")) == ("Friday", False, "up")
    assert table().ruling("halves") == "down"


def test_a_kept_foe_is_unhurt_unnumbered_and_kept_once():
    keep = {"do": "keep_foe", "who": "Orc 2"}
    at = played(table(), add("Orc", 2, hp=1, armor=2, notes="Loud"), keep, keep)
    assert list(at.setup.kept) == [{"name": "Orc", "foe": True, "armor": 2, "notes": "Loud"}]
    assert played(at, {"do": "forget_foe", "name": "Orc"}).setup.kept == ()


@pytest.mark.parametrize(("names_", "kept"), [((7, 9), ["Unit 7", "Unit 9"]), ((1, 2), ["Unit", "Unit 2"])])
def test_foes_who_differ_only_by_a_number_in_their_name_are_both_kept(names_, kept):
    at = table(**{f"Unit {number}": {"armor": number} for number in names_})
    at = played(at, *({"do": "keep_foe", "who": id_} for id_ in at.characters))
    assert [(foe["name"], foe["armor"]) for foe in at.setup.kept] == list(zip(kept, names_, strict=True))


def test_a_kept_foe_is_found_without_its_number():
    at = played(
        table(**{"Unit 7": {}}), {"do": "keep_foe", "who": "Unit 7"}, {"do": "remove", "who": "Unit 7"}
    )
    assert names(played(at, {"do": "reuse_foe", "name": "Unit"})) == ["Unit 7"]


def test_a_prepared_fight_waits_and_can_be_started_twice():
    at = played(table(Ava={}), add("Orc", 2), {"do": "prepare_fight", "name": "Gate"})
    assert names(at) == ["Ava"]
    at = played(at, *[{"do": "start_fight", "name": "Gate"}] * 2)
    assert names(at) == ["Ava", "Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    assert played(at, {"do": "forget_fight", "name": "Gate"}).setup.prepared == ()
    with pytest.raises(RulesError, match="already prepared"):
        played(at, {"do": "prepare_fight", "name": "Gate"})


@pytest.mark.parametrize("do", ["forget_foe", "prepare_fight", "start_fight", "forget_fight"])
def test_a_foe_or_fight_that_is_not_there_is_refused(do):
    with pytest.raises(RulesError, match=r"Gate|foes to the table first"):
        played(table(), {"do": do, "name": "Gate"})


def test_ending_a_fight_clears_foes_and_order_and_keeps_wounds():
    order = {"do": "set_order", "order": ["Ava"]}
    at = played(table(Ava={"hp": 2}), order, add("Orc", 2), *[{"do": "next_turn"}] * 4, {"do": "end_fight"})
    assert (names(at), at.characters["Ava"].hp, at.setup.round, at.setup.order) == (["Ava"], 2, 1, ())


def test_the_longest_names_are_numbered_on_too():
    add = {"do": "add", "set": {"name": "x" * 100}, "count": 2}
    assert [name[-2:] for name in names(played(table(Ava={}), add, add))[1:]] == [" 1", " 2", " 3", " 4"]
