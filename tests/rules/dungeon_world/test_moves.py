from pyrules.games.dungeon_world import GAME
from pyrules.games.dungeon_world.downtime import why_not_rest
from pyrules.scenario import table_with
from tests.rules.dungeon_world import scenes
from tests.rules.engine.tiny import played
from tests.rules.support import after, steps


def test_an_overloaded_move_can_fail_without_a_roll():
    laden = {"Ava": {"gear": [{"name": "Anvil", "tags": "40 weight"}], "forward": 1}}
    move = {"do": "move", "who": "Ava", "name": "Volley", "fail": True, "dice": []}
    assert "the move fails with no roll (ruling: overloaded)" in steps(GAME.id, laden, move)
    assert [after(GAME.id, laden, move)["Ava"][key] for key in ("xp", "forward")] == [0, 1]


def test_a_spell_with_no_roll_rolls_nothing():
    caster = {"Ava": {"spells": [{"name": "Light", "roll": "no_roll"}]}}
    assert (
        steps(GAME.id, caster, {"do": "move", "who": "Ava", "name": "Light", "dice": []})
        == "Light needs no roll"
    )


def test_stable_shows_only_at_0_hp():
    table = table_with(GAME, {"Ava": {"hp": 0, "status": "bargain"}})
    accept, heal = {"do": "bargain", "who": "Ava", "accept": True}, {"do": "heal", "who": "Ava", "amount": 99}
    assert played(table, accept).characters["Ava"].badges() == ["Stable"]
    assert played(table, heal, accept).characters["Ava"].badges() == []


def test_only_the_dying_are_asked_to_wait_before_resting():
    table = table_with(GAME, {"Ava": {"hp": 0}, "Bo": {"hp": 0, "status": "stable"}})
    assert ["Last Breath" in why_not_rest(one) for one in table.characters.values()] == [True, False]


def test_a_potion_given_away_does_not_cure_its_owner():
    owner = {"Ava": {"gear": [{"name": "Healing potion"}], "debilities": ["weak"]}}
    give = {"do": "use_item", "who": "Ava", "item": "Healing potion", "give": True, "cure": "weak"}
    assert after(GAME.id, owner, give)["Ava"]["debilities"] == ["weak"]


def test_a_precise_weapon_says_why_dex_is_rolled():
    gear = [{"name": "Rapier", "tags": "close, precise"}]
    told = [
        scenes.played("fighter", "", scenes.move("Hack and Slash", 3, 3, **chosen), gear=gear)["steps"]
        for chosen in ({}, {"stat": "str"})
    ]
    assert ["Rapier is precise: roll with DEX" in text for text in told] == [True, False]
