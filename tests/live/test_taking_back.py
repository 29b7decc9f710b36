"""A request that is applied or taken back when more has happened since it was made."""

from tests.live.group import playing
from web.app.state.navigation import redo, undo


def gear(phone):
    return [item.name for item in phone.get("Wren").gear]


def test_a_gift_is_taken_back_out_of_a_list_that_has_changed_since():
    group, gm, wren = playing("dungeon-world", "Wren")
    me = wren.get("Wren").id
    wren.do("edit", who=me, set={"gear": [{"name": "Rope"}]})
    group.settle()
    gm.do("edit", who=me, set={"gear": [{"name": "Rope"}, {"name": "Gem"}]})
    group.settle()
    wren.tap("Apply")
    wren.do("edit", who=me, set={"gear": [{"name": name} for name in ("Rope", "Gem", "Torch")]})
    gm.call(undo)
    group.settle()
    wren.tap("Undo it too")
    assert gear(wren) == ["Rope", "Torch"]


def test_a_setting_is_taken_back_though_another_has_changed_since():
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.do("set_table", show_odds=False)
    group.settle()
    gm.tap("Apply")
    gm.do("set_table", name="The Barrow")
    wren.call(undo)
    group.settle()
    gm.tap("Undo it too")
    assert (gm.app.table.setup.show_odds, gm.app.table.setup.name) == (True, "The Barrow")


def test_what_a_hit_did_to_the_games_state_is_taken_back_with_it():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage="d8")
    group.settle()
    wren.tap("d8 shows 3", "Apply")
    gm.call(undo)
    group.settle()
    assert gm.app.table.state.recent == ("d8",)
    wren.tap("Undo it too")
    group.settle()
    assert gm.app.table.state.recent == wren.app.table.state.recent == ()


def test_a_hit_that_was_applied_twice_over_waits_again_once_both_are_undone():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage="8")
    for step, label in (None, "Apply"), (undo, "Undo it too"), (redo, "Apply"):
        step and gm.call(step)
        group.settle()
        wren.tap(label)
    seen = []
    for step in undo, undo, undo, redo, redo, redo:
        wren.call(step)
        group.settle()
        seen.append((gm.get("Wren").hp, "Waiting for Wren" in gm.text))
    assert seen == [(21, True), (14, False), (21, True), (14, False), (21, True), (14, False)]


def test_an_edit_that_waits_keeps_what_the_player_gained_meanwhile():
    group, gm, wren = playing("dungeon-world", "Wren")
    me = wren.get("Wren").id
    wren.do("edit", who=me, set={"gear": [{"name": "Rope"}]})
    group.settle()
    gm.do("edit", who=me, set={"gear": [{"name": "Rope"}, {"name": "Gem"}], "coins": "+5"})
    wren.do("edit", who=me, set={"gear": [{"name": "Rope"}, {"name": "Torch"}], "coins": 100})
    group.settle()
    wren.tap("Apply")
    assert (gear(wren), wren.get("Wren").coins) == (["Rope", "Torch", "Gem"], 105)
