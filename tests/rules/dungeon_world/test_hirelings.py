"""Hirelings: their loyalty, and each skill."""

import pytest

from pyrules import RulesError
from tests.rules.support import after, steps

GAME = "dungeon-world"


def party(**bors):
    ava = {"hp": 2, "base_armor": 1, "coins": 20, "hirelings": [{"name": "Bors", **bors}]}
    return {"Ava": ava, "Cy": {"hp": 2}, "Orc": {"kind": "monster", "max_hp": 20, "damage": "d6"}}


def move(name, dice, who="Ava", **more):
    return {"do": "move", "who": who, "name": name, "dice": dice, **more}


@pytest.mark.parametrize("who", ["Ava", "Cy"])
def test_a_named_hirelings_loyalty_counts_and_its_forward_is_spent(who):
    order, hired = (
        move("order hirelings", [3, 3], who, hireling="bors"),
        party(loyalty=2, forward=2, unpaid=True),
    )
    assert after(GAME, hired, order)[who]["last_roll"] == 9
    assert after(GAME, hired, order, order)[who]["last_roll"] == 7
    assert "Bors’s loyalty +2, loyalty forward +2, cost not paid -1" in steps(GAME, hired, order)


def test_a_typed_loyalty_still_counts_and_a_stray_hireling_is_refused():
    assert after(GAME, party(loyalty=2), move("Order Hirelings", [3, 3], bonus=1))["Ava"]["last_roll"] == 7
    with pytest.raises(RulesError, match=r"no hireling called “Kay”\. It has: Bors"):
        after(GAME, party(), move("Order Hirelings", [3, 3], hireling="Kay"))
    with pytest.raises(RulesError, match="only for Order Hirelings"):
        after(GAME, party(), move("Parley", [3, 3], hireling="Bors"))


def test_a_warrior_adds_to_the_damage_of_whoever_they_aid():
    attack = {"do": "attack", "who": "Cy", "target": "Orc", "dice": [4]}
    aided = attack | {"using": "Warrior Bors"}
    assert [after(GAME, party(warrior=3), one)["Orc"]["hp"] for one in (attack, aided)] == [16, 13]
    assert "Ava’s Warrior Bors +3" in steps(GAME, party(warrior=3), aided)
    with pytest.raises(RulesError, match="offers no choice"):
        after(GAME, party(warrior=3), aided | {"who": "Orc", "target": "Cy"})


def test_a_sentry_wears_down_and_mends_in_camp():
    hired = party(protector=2)
    hired["Ava"]["hp"] = 20
    hit = {"do": "take_damage", "who": "Ava", "damage": 5, "using": "Protector Bors"}
    assert after(GAME, hired, hit)["Ava"]["hp"] == 18
    assert after(GAME, hired, hit, hit)["Ava"]["hp"] == 15
    with pytest.raises(RulesError, match="offers no choice"):
        after(GAME, hired, hit, hit, hit)
    ava = after(GAME, hired, hit, hit, {"do": "make_camp", "who": "Ava"}, hit)["Ava"]
    assert (ava["hp"], ava["armor"]) == (18, 1)


@pytest.mark.parametrize(("dice", "total"), [([3, 3], 7), ([6, 6], 9)])
def test_a_protector_who_intervenes_adds_1_and_rules_out_a_10(dice, total):
    defy = move("Defy Danger", dice, stat="dex", using="Protector Bors")
    assert after(GAME, party(protector=4), defy)["Ava"]["last_roll"] == total


def test_a_burglar_adds_to_the_roll_and_the_armor_against_a_trap():
    defy = move("Defy Danger", [3, 3], stat="dex", using="Burglar Bors")
    trap = {"do": "hazard", "who": "Ava", "severity": "blood", "dice": [5], "using": "Burglar Bors"}
    ava = after(GAME, party(burglar=3), defy, trap)["Ava"]
    assert (ava["last_roll"], ava["hp"]) == (9, 1)


def test_a_priest_heals_in_camp_and_gives_first_aid():
    camp = {"do": "make_camp", "who": ["Ava", "Cy"]}
    assert [after(GAME, party(priest=3), camp)[name]["hp"] for name in ("Ava", "Cy")] == [15, 15]
    assert after(GAME, party(priest=3), camp | {"without": "Priest Bors"})["Cy"]["hp"] == 12
    aid = {"do": "first_aid", "who": "Cy", "hireling": "Bors"}
    cy = after(GAME, party(priest=3), aid)["Cy"]
    assert (cy["hp"], cy["forward"]) == (8, -1)
    with pytest.raises(RulesError, match="no priest"):
        after(GAME, party(warrior=3), aid)


def test_a_minstrel_lowers_each_price():
    buy = {"do": "buy", "who": "Ava", "items": [{"name": "Short Sword", "quantity": 2}, {"name": "Staff"}]}
    bought = [after(GAME, party(minstrel=3), one) for one in (buy, buy | {"using": "Minstrel Bors"})]
    assert [one["Ava"]["coins"] for one in bought] == [3, 10]


def test_a_tracker_guides_and_an_adept_assists():
    journey = move("Undertake a Perilous Journey", [], using="Tracker Bors")
    assert "Tracker Bors, as on a 10+" in steps(GAME, party(tracker=3), journey)
    hired = party(adept=2)
    hired["Ava"]["spells"] = [{"name": "Spark"}]
    assert "Adept Bors: the spell does more" in steps(GAME, hired, move("Spark", [5, 5], using="Adept Bors"))
