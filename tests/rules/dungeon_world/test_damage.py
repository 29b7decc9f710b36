from fractions import Fraction

import pytest

from pyrules import RulesError, play
from pyrules.games.dungeon_world.book import bestiary
from pyrules.scenario import table_of
from tests.rules import support

GAME = "dungeon-world"
SCALE = {"name": "Scale", "tags": "2 armor"}
ORC = {"kind": "monster", "max_hp": 12, "base_armor": 2, "damage": "d6 damage"}


def ava(fields, *actions, **scenario):
    return support.after(GAME, {"Ava": fields}, *({"who": "Ava"} | one for one in actions), **scenario)["Ava"]


def hit(damage, **options):
    return {"do": "take_damage", "who": "Ava", "damage": damage, **options}


def test_the_arithmetic_is_shown():
    party = {"Ava": {"con": 15, "gear": [SCALE]}}
    assert support.steps(GAME, party, hit("d8+1, 1 piercing", dice=[5])).splitlines() == [
        "d8 (5) + 1 = 6",
        "Armor 2 - 1 piercing = 1",
        "6 - 1 armor = 5",
        "5 damage, HP 25 → 20",
    ]


def test_an_unknown_word_is_shown():
    assert "not counted: fire" in support.steps(GAME, {"Ava": {}}, hit("3 fire damage"))


@pytest.mark.parametrize(
    ("options", "rulings", "hp"),
    [
        ({"halve": True}, {"halves": "up"}, 18),
        ({"cover": 1}, {}, 15),
        ({"cover": 1}, {"cover": "adds"}, 16),
        ({"others": 3}, {}, 12),
        ({"final": 1}, {}, 19),
    ],
)
def test_options(options, rulings, hp):
    assert ava({"gear": [SCALE]}, hit(7, **options), rulings=rulings)["hp"] == hp


@pytest.mark.parametrize(
    ("lines", "chosen"),
    [
        (["d8", "d6+2"], "d6+2"),
        (["d6, 3 piercing", "d6, ignores armor"], "d6, ignores armor"),
        (["d6, 1 piercing", "d6, 2 piercing"], "d6, 2 piercing"),
        (["d6", "d6, stun"], "d6"),
    ],
)
def test_ties_between_attacks(lines, chosen):
    assert f"attacks is {chosen} (ruling: highest)" in support.steps(GAME, {"Ava": {}}, hit(lines))


def test_monsters_attack_together_and_the_steps_say_whose_attack_counts():
    party = {
        "Ava": {"gear": [SCALE]},
        "Orc": ORC,
        "Mage": ORC | {"attack": "Orb", "damage": "d10 ignores armor"},
    }
    gang = {"do": "attack", "who": ["Orc", "Mage"], "target": "Ava", "dice": [9]}
    assert support.after(GAME, party, gang)["Ava"]["hp"] == 10
    assert "The highest attack is Mage’s Orb: d10, ignores armor" in support.steps(GAME, party, gang)
    with pytest.raises(RulesError, match="Only monsters"):
        support.after(GAME, party, gang | {"who": ["Orc", "Ava"]})


def test_an_attack_without_a_target_is_read_out():
    party = {"Ava": {"gear": [{"name": "Rapier", "tags": "close, 1 piercing"}]}}
    attack = {"do": "attack", "who": "Ava", "weapon": "rapier", "extra": "+1d4-1", "dice": [7, 3]}
    assert "Read out: 9 damage, 1 piercing" in support.steps(GAME, party, attack)


def test_a_second_weapon_lends_nothing():
    gear = [{"name": "Sword", "tags": "close, +1 damage"}, {"name": "Rapier", "tags": "close, 1 piercing"}]
    for weapon, told in (("Sword", "7 damage."), ("Rapier", "6 damage, 1 piercing."), ("", "6 damage.")):
        attack = {"do": "attack", "who": "Ava", "weapon": weapon, "dice": [6]}
        assert f"Read out: {told}" in support.steps(GAME, {"Ava": {"gear": gear}}, attack)


def test_chainmail_plate_a_shield_and_a_move_make_5():
    tags = {"Chainmail": "1 armor, worn", "Plate": "3 armor, worn, clumsy", "Shield": "+1 armor"}
    gear = [{"name": name, "tags": printed} for name, printed in tags.items()]
    assert ava({"gear": gear, "moves": [{"name": "Iron Hide", "armor": 1}]})["armor"] == 5
    assert ava({"gear": gear, "bonuses": [{"name": "Iron Hide", "armor": 1}]})["armor"] == 5
    assert ava({"gear": [item | {"equipped": False} for item in gear]})["armor"] == 0


def test_one_use_bonuses_count_once():
    bonuses = [{"name": "Rage", "damage": "+2", "once": True}, {"name": "Merciless", "damage": "+1"}]
    attack = {"do": "attack", "who": "Ava", "target": "Orc", "dice": [3]}
    assert support.after(GAME, {"Ava": {"bonuses": bonuses}, "Orc": ORC}, attack, attack)["Orc"]["hp"] == 6
    ward = {"bonuses": [{"name": "Ward", "armor": 2, "once": True}]}
    assert ava(ward, hit("1, ignores armor"), hit(3), hit(3))["hp"] == 15


def test_a_hit_is_cancelled_at_a_price():
    dented = ava({"gear": [SCALE]}, hit(9, cancel_armor="Scale"), hit(1, cancel_armor="Scale"))
    assert (dented["hp"], dented["armor"]) == (20, 1)
    bloodied = ava({}, hit(9, cancel_debility="weak"))
    assert (bloodied["hp"], bloodied["debilities"]) == (20, ["weak"])
    with pytest.raises(RulesError, match="cannot become weak"):
        ava({"debilities": ["weak"]}, hit(9, cancel_debility="weak"))
    with pytest.raises(RulesError, match="gives no armor"):
        ava({"gear": [SCALE]}, *[hit(9, cancel_armor="Scale")] * 3)


def test_defend_hold_is_spent_only_when_chosen():
    party = {"Ava": {}, "Bo": {"hold": 3}}
    result = support.after(GAME, party, hit(8), hit(8, defender="Bo"))
    assert (result["Ava"]["hp"], result["Bo"]["hold"]) == (8, 2)


def test_stun_that_armor_stops_does_nothing():
    assert not ava({"gear": [SCALE]}, hit("2 stun"))["stunned"]
    assert not ava({}, hit("2 stun"), {"do": "condition", "name": "stun", "clear": True})["stunned"]


@pytest.mark.parametrize(("dice", "status"), [([4, 6], "stable"), ([3, 4], "bargain"), ([3, 3], "doomed")])
def test_last_breath_is_a_plain_roll(dice, status):
    result = ava({"hp": 0, "forward": 3, "ongoing": 2}, {"do": "last_breath", "dice": dice})
    assert (result["status"], result["hp"], result["xp"], result["forward"]) == (status, 0, 0, 3)


@pytest.mark.parametrize(
    ("before", "hurt", "healed"),
    [("dying", "dying", "ok"), ("stable", "dying", "ok"), ("bargain",) * 3, ("doomed",) * 3],
)
def test_what_damage_and_healing_do_to_each_status(before, hurt, healed):
    down = {"hp": 0, "status": before}
    assert ava(down, hit(1))["status"] == hurt
    assert ava(down, {"do": "heal", "amount": 1})["status"] == healed
    assert ava(down, hit(0), {"do": "heal", "amount": 0})["status"] == before


def test_the_dead():
    dead = {"hp": 0, "status": "dead"}
    assert ava(dead, hit("5 stun")) == ava(dead)
    assert ava({"hp": 0, "status": "bargain"}, {"do": "bargain", "accept": False}) == ava(dead)
    assert ava({"hp": 0, "status": "doomed"}, {"do": "die"}) == ava(dead)
    for action in (
        {"do": "heal", "amount": 1},
        {"do": "make_camp"},
        {"do": "attack"},
        {"do": "move", "stat": "str"},
    ):
        with pytest.raises(RulesError, match="is dead"):
            ava(dead, action)


def test_a_monster_without_statistics_gets_none_until_it_is_edited():
    fields = next(listing.fields for listing in bestiary() if listing.name == "The Tarrasque")
    assert ava(fields, hit(50))["status"] == "ok"
    assert ava(fields, {"do": "edit", "set": {"max_hp": 60}}, hit(50))["hp"] == 10
    with pytest.raises(RulesError, match="no damage listed"):
        ava(fields, {"do": "attack"})


def test_the_odds_of_last_breath():
    table = table_of({"game": GAME, "characters": {"Ava": {"hp": 6, "gear": [SCALE]}}})
    assert support.chances(table, hit("d10")) == {
        "drop Ava to Last Breath": Fraction(3, 10),
        "leave Ava unhurt": Fraction(2, 10),
    }


def test_tags_can_be_given_beside_the_line():
    hero = {"gear": [SCALE]}
    assert [ava(hero, hit(5, **tag))["hp"] for tag in ({"piercing": 1}, {"ignores_armor": True})] == [16, 15]
    assert ava(hero, hit(5, stun=True))["stunned"]


@pytest.mark.parametrize(
    ("damage", "tags", "lost"),
    [
        ("d6", "Close, Ignores Armor", 5),
        ("d6", "Near, 1 Piercing", 4),
        ("d6, 1 piercing", "1 piercing", 4),
        ("d6", "Close, Messy, Corrosive", 3),
    ],
)
def test_a_monsters_attack_tags_count(damage, tags, lost):
    party = {"Ava": {"gear": [SCALE]}, "Orc": ORC | {"damage": damage, "attack_tags": tags}}
    bite = {"do": "attack", "who": "Orc", "target": "Ava", "dice": [5]}
    assert support.after(GAME, party, bite)["Ava"]["hp"] == 20 - lost


def test_a_misspelt_attack_tag_is_named():
    with pytest.raises(RulesError, match="Ava’s attack tags: Cannot read “peircing”"):
        ava(ORC | {"attack_tags": "1 peircing"}, {"do": "attack"})


def test_a_penalty_can_be_a_number():
    assert ava({}, {"do": "attack", "target": "Ava", "extra": -2, "dice": [5]})["hp"] == 17


def test_hold_that_is_not_there_cannot_be_spent():
    with pytest.raises(RulesError, match="Ava has no Defend hold"):
        ava({}, hit(6, defender="Ava"))


def test_no_monster_of_the_book_has_a_tag_counted_twice():
    for listing in bestiary():
        if line := listing.fields.get("damage"):
            party = {"Ava": {"gear": [SCALE]}, "It": dict(listing.fields)}
            actions = {"do": "attack", "who": "It", "target": "Ava"}, hit(line)
            dealt, taken = (support.after(GAME, party, action, seed=1)["Ava"] for action in actions)
            assert dealt == taken, line


def test_a_gang_with_no_target_gives_the_line_to_roll():
    party = {"Orc": ORC | {"damage": "d6+1, 1 piercing"}, "Rat": ORC}
    assert "to roll: d6+2, 1 piercing" in support.steps(GAME, party, {"do": "attack", "who": list(party)})


def test_the_result_names_a_fall():
    log = play({"game": GAME, "characters": {"Ava": {}}, "actions": [hit(19), hit(1)]})["log"]
    assert [entry["result"] for entry in log] == ["19 damage", "1 damage: dying"]
