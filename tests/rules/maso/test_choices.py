import pytest

from pyrules.games.maso import GAME
from pyrules.scenario import table_with
from tests.rules.engine.tiny import played
from tests.rules.support import after

DOWN = {"injuries": ["unspecified"] * 2, "status": "downed", "max_injuries": 2}
HIT = {"do": "take_hit", "who": "Ava", "damage": 10}
DEFY = {"do": "defy_death", "who": "Ava", "stat": "body", "dice": [6, 6, 6]}
RIFLES = [{"name": "Rifle", "damage": "1"}, {"name": "Rifle", "damage": "4"}]


@pytest.mark.parametrize(("answer", "statuses"), [("one", ["ok"]), ("each", ["defying", "defying", "ok"])])
def test_a_ruling_says_whether_each_injury_adds_a_defy_death_roll(answer, statuses):
    for rolls, status in enumerate(statuses, 1):
        party = after("maso", {"Ava": DOWN}, HIT, HIT, HIT, *[DEFY] * rolls, rulings={"owed_rolls": answer})
        assert party["Ava"]["status"] == status


def test_no_roll_is_owed_once_the_injuries_are_gone():
    clear = {"do": "clear_injury", "who": "Ava", "injury": "unspecified"}
    statuses = [after("maso", {"Ava": DOWN}, HIT, *[clear] * n)["Ava"]["status"] for n in (1, 2, 3)]
    assert statuses == ["defying", "ok", "ok"]
    edit = {"do": "edit", "who": "Ava", "set": {"injuries": []}}
    assert after("maso", {"Ava": DOWN}, HIT, edit)["Ava"]["status"] == "downed"


def test_each_victim_can_have_their_own_injury():
    each = {"Bo": {"injury": "gutshot", "reset_penalty": 3}}
    party = after("maso", {"Ava": {}, "Bo": {}}, HIT | {"who": ["Ava", "Bo"], "each": each})
    assert [(one["injuries"], one["hp"]) for one in party.values()] == [
        (["unspecified"], 10),
        (["gutshot"], 7),
    ]


def test_the_second_weapon_of_a_name_deals_its_own_damage():
    shot = {"do": "attack", "who": "Ava", "target": "Bo", "weapon": "Rifle (2)", "sure_hit": True}
    party = after("maso", {"Ava": {"weapons": RIFLES}, "Bo": {}}, shot)
    assert ([one["name"] for one in party["Ava"]["weapons"]], party["Bo"]["hp"]) == (
        ["Rifle", "Rifle (2)"],
        6,
    )


@pytest.mark.parametrize(("hurt", "patient"), [([], "Ava"), (["Bo", "Orc"], "Bo"), (["Bo", "Ava"], "Ava")])
def test_a_kit_starts_with_a_patient(hurt, patient):
    party = {name: {"hp": 5 if name in hurt else 10, "foe": name == "Orc"} for name in ("Orc", "Bo", "Ava")}
    assert table_with(GAME, party).prefilled({"do": "use_kit", "who": "Ava"})["target"] == patient


def test_a_kept_foe_has_its_armour_back():
    wears = {"do": "set_table", "rulings": {"armour": "wears"}}
    table = played(table_with(GAME, {"Ava": {"armour": 5}}), wears, HIT | {"damage": 3})
    table = played(table, {"do": "keep_foe", "who": "Ava"}, {"do": "reuse_foe", "name": "Ava"})
    assert [one.armour for one in table.characters.values()] == [2, 5]


@pytest.mark.parametrize("do", ["next_turn", "end_round"])
def test_bleeding_can_be_overruled(do):
    party = after("maso", {"Ava": {"conditions": ["bleeding"]}}, {"do": do, "final": 7, "dice": [1]})
    assert party["Ava"]["hp"] == 3


def test_putting_a_fight_aside_makes_nobody_bleed():
    table = table_with(GAME, {"Ava": {"conditions": ["bleeding"]}, "Orc": {"foe": True}})
    table = played(table, {"do": "set_order", "order": ["Ava", "Orc"]}, {"do": "next_turn"})
    table = played(table, {"do": "prepare_fight", "name": "Later"})
    assert (table.characters["Ava"].hp, table.setup.round) == (10, 1)
