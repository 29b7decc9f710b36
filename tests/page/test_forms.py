"""Ordinary taps must give the number that the player meant."""

import pytest

from tests.page.browserless import sample, tap
from web.app.state import drafting, editing, navigation


def begin(game, do, only=(), **parameters):
    session = sample(game)
    session.call(drafting.begin, {"do": do, "who": session.app.character.id, **parameters}, {"only": only})
    return session


@pytest.mark.parametrize(
    ("extra", "chips", "dice"),
    [
        ("-1d6", ["+1<"], "d10-d6+1"),
        ("+1d6", ["+1d4", "+1<"], "d10+d4+d6+1"),
        ("+1d6", ["+1<", "+1d6"], "d10+1"),
        ("+10", ["+1<"], "d10+11"),
        ("d4", ["+1<"], "d10+d4+1"),
        ("2 piercing", ["+1<"], "d10+1"),
        ("2 piercing", ["+1<", "+1<"], "d10"),
    ],
)
def test_a_chip_of_extra_damage_joins_what_is_there(extra, chips, dice):
    session = begin("dungeon-world", "attack", weapon="", extra=extra)
    for chip in chips:
        tap(session, chip)
    assert str(session.outcome.pending.expression) == dice
    assert ("2 piercing" in extra) == ("2 piercing" in (session.app.draft.action["extra"] or ""))


@pytest.mark.parametrize(
    ("keys", "typed"), [("d8 1", "d8+1"), ("d8 1 2", "d8+12"), ("2 d6 d4", "2d6+d4"), ("d8 − 1", "d8-1")]
)
def test_what_is_tapped_after_a_die_adds_to_it(keys, typed):
    session = begin("dungeon-world", "take_damage")
    for key in keys.split():
        tap(session, f"{key}<")
    assert session.app.draft.action["damage"] == [typed]


def test_a_moves_choices_outlast_an_edit_but_not_the_choice():
    session = begin("dungeon-world", "move", name="Volley", stat="plain")
    session.call(drafting.enter_face, 4)
    session.call(drafting.enter_face, 4)
    session.call(drafting.apply)
    tap(session, "XP plus 1")
    tap(session, "Take -1d6 damage")
    session.call(drafting.roll)
    session.call(drafting.apply)
    assert "Take -1d6 damage" not in session.page


def test_three_throwing_daggers_are_three():
    session = sample("dungeon-world")
    session.call(drafting.begin, {"do": "add", "set": {"name": "Rae", "class": "thief"}})
    tap(session, "3 Throwing Daggers")
    session.call(drafting.apply)
    tap(session, "Use (3): Throwing Dagger")
    assert session.app.character.gear[0].left == 2


def test_preparing_anew_ends_the_penalty_to_cast():
    session = sample("dungeon-world")
    typed = {"casting": -2, "spells": [{"name": "Own spell"}]}
    session.call(drafting.perform, {"do": "edit", "who": session.app.character.id, "set": typed})
    tap(session, "Prepared anew")
    assert session.app.character.casting == 0


def test_an_edit_says_what_it_will_change():
    session = begin("dungeon-world", "edit", set={})
    session.call(editing.change, ["set", "hp"], "")
    assert "HP 19 → 25" in session.top


def test_a_second_try_at_healing_oneself_is_refused_and_not_spent_on_nobody():
    session = sample("roll-1")
    who = session.app.character.id
    others = [id_ for id_ in session.app.table.characters if id_ != who]
    session.call(drafting.perform, {"do": "remove", "who": others})
    session.call(drafting.perform, {"do": "harm", "who": who, "damage": 3})
    session.call(drafting.perform, {"do": "heal", "who": who, "target": who, "success": False})
    session.call(drafting.begin, {"do": "heal", "who": who})
    assert "has been treated this scene" in session.top


def test_the_first_core_dice_of_an_edit_are_those_held_now():
    session = begin("go-action-fun-time", "edit", set={})
    most = session.app.character.max_core_dice
    assert session.top.index("Core dice now") < session.top.index("Core dice when unhurt")
    tap(session, "Core dice now minus 1")
    session.call(drafting.apply)
    assert session.app.character.max_core_dice == most > session.app.character.core_dice


def test_a_turn_that_lands_a_fall_shows_its_sum_first_and_another_just_ends():
    session = sample("kleptonomicon")
    session.call(navigation.go, "table")
    tap(session, "End round")
    assert (session.app.table.setup.round, session.app.dialogs) == (2, [])
    session.call(drafting.perform, {"do": "fall", "who": session.app.character.id, "distance": 60})
    tap(session, "End round")
    assert session.app.character.falling == 60
    assert "Lands after 60u" in session.top


def test_only_those_who_can_and_want_to_dodge_an_area_hit():
    session = sample("kleptonomicon")
    spent, dodger, other = [one for one in session.app.table.characters.values() if not one.foe]
    session.call(drafting.perform, {"do": "edit", "who": spent.id, "set": {"dodge_points": 0}})
    hit = {"do": "take_damage", "who": [spent.id, dodger.id, other.id], "amount": 2, "major": "solid"}
    session.call(drafting.begin, hit)
    with pytest.raises(LookupError):
        tap(session, spent.name)
    tap(session, dodger.name)
    session.call(drafting.enter_face, 5)
    after = session.outcome.table.characters
    assert [one.dodge_points - after[one.id].dodge_points for one in (dodger, other)] == [1, 0]


@pytest.mark.parametrize(
    ("key", "typed", "after"), [("hp", "-5", 15), ("coins", "+50", 73), ("coins", "1,000", 1001)]
)
def test_a_stepper_goes_on_from_what_the_text_stands_for(key, typed, after):
    session = begin("dungeon-world", "edit", only=[key])
    session.call(editing.change, ["set", key], typed)
    tap(session, f"{session.app.character.fields[key].label} plus 1")
    session.call(drafting.apply)
    assert session.app.character.get(key) == after


def test_leaving_a_custom_class_leaves_its_base_hp():
    session = sample("dungeon-world")
    who = session.app.character.id
    session.call(drafting.perform, {"do": "edit", "who": who, "set": {"class": "custom", "base_hp": 12}})
    tap(session, "Edit")
    tap(session, "Wizard")
    session.call(drafting.apply)
    assert session.app.character.max_hp == 4 + session.app.character.con


def test_tags_set_on_an_attack_that_is_not_the_highest_are_said_not_to_count():
    session = begin("dungeon-world", "take_damage", damage=["d6", "d10"], stun=True)
    assert "and do not count" in session.top


def test_a_new_kit_cost_joins_the_usual_one():
    session = begin("maso", "edit", only=["kit_costs"])
    next_row = next(call for _, call, _ in session.controls() if call[0].endswith("add_row"))
    session.call(*next_row)
    session.call(editing.change, next_row[1], ["pain", 5])
    session.call(drafting.apply)
    assert session.app.character.kit_costs == {"bleeding": 15, "pain": 5}


def test_a_typed_kit_cost_does_not_pass_to_another_condition():
    session = begin("maso", "use_kit", clear="concussed", cost=3)
    tap(session, "Bleeding")
    assert session.app.draft.action["cost"] is None


def test_a_remembered_attack_that_prints_too_long_does_not_lock_the_form():
    session = begin("maso", "take_hit", damage="+".join(["2d6kh"] * 33))
    session.call(drafting.roll)
    assert session.call(drafting.apply) is None
    assert len(session.app.table.state.recent[0].damage) > 200
    session.call(lambda app: app.dialogs.clear())
    for key in ("Take damage", "3<", "Apply"):
        assert tap(session, key) is None
    assert len(session.app.store.history.done) == 2
