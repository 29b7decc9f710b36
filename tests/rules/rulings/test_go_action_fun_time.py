"""Each answer of Go Action Fun Time's rulings gives its own result."""

from functools import partial

import pytest

from pyrules import RulesError, simulate
from pyrules.scenario import table_of
from tests.rules.rulings.answers import each_answer
from tests.rules.support import after, chances

GAME = "go-action-fun-time"
answers = partial(each_answer, GAME)
AVA = {"Ava": {}}
OUT_COLD = {"Ava": {"status": "unconscious", "unconscious_minutes": 5}}


def hit(dice, **more):
    return {"do": "take_hit", "who": "Ava", "difference": 1, "final": dice, **more}


def rest(days):
    return {"do": "pass_days", "who": "Ava", "days": days}


def test_death():
    blow = hit(4, permanent="st")
    assert answers("death", AVA, blow, read="status max_st") == [("dead", 0), ("unconscious", -1)]
    assert answers("death", {"Ava": {"role": "extra"}}, blow, read="status") == ["dead", "dead"]
    assert after(GAME, AVA, blow, hit(1), rulings={"death": "mortal"})["Ava"]["status"] == "dead"


def test_death_in_the_odds():
    rolled = {"do": "take_hit", "who": "Ava", "attack": "200"}
    for answer, fate in (("dead", "kill Ava"), ("mortal", "deal Ava a mortal blow")):
        table = table_of({"game": GAME, "characters": AVA, "rulings": {"death": answer}})
        assert chances(table, rolled) == {fate: 1}


def test_grace_period():
    hurt = hit(2, to_stats={"en": 1})
    assert answers("grace_period", AVA, hurt, read="grace_physical", marked=False) == [8, 10]


def test_permanent_loss():
    blow = hit(4, to_stats={"st": 2})
    assert answers("permanent_loss", AVA, blow | {"permanent": "st"}, read="st max_st") == [
        (-3, -1),
        (-2, -1),
    ]
    assert answers("permanent_loss", AVA, blow | {"permanent": "dx"}, read="dx max_dx") == [(-1, -1)] * 2


def test_realms():
    blow = hit(1, realm="mental", to_stats={"maturity": 1})
    assert after(GAME, AVA, blow, rulings={"realms": "shared"})["Ava"]["maturity"] == -1
    with pytest.raises(RulesError, match="no mental stat"):
        after(GAME, AVA, blow)
    with pytest.raises(RulesError, match="no physical stat"):
        after(GAME, AVA, blow | {"realm": "physical"}, rulings={"realms": "shared"})


def test_unconscious():
    attack = {"do": "take_hit", "who": "Ava", "attack": "8"}
    assert after(GAME, OUT_COLD, attack | {"dice": [1, 1, 1, 1]})["Ava"]["core_dice"] == 3
    assert (
        after(GAME, OUT_COLD, attack | {"dice": []}, rulings={"unconscious": "helpless"})["Ava"]["core_dice"]
        == 2
    )


def test_second_blow():
    assert answers("second_blow", OUT_COLD, hit(3), read="unconscious_minutes") == [5, 8]


def test_healing_pace():
    assert answers("healing_pace", AVA, hit(3), rest(5), read="core_dice recovery_days") == [(2, 4), (3, 1)]


def test_healing_order():
    scene = hit(2, to_stats={"st": 1}), rest(4)
    assert answers("healing_order", AVA, *scene, read="core_dice st") == [(4, -1), (3, 0)]


def test_a_simulated_fight_follows_a_ruling():
    cast = {"Ava": {"core_dice": 4}, "Ogre": {"role": "extra", "core_dice": 4}}
    rounds = [
        simulate({"game": GAME, "characters": cast, "rulings": rulings, "seed": 1}, 300)["rounds"]["mean"]
        for rulings in ({"death": "mortal"}, {"death": "mortal", "rounding": "up"})
    ]
    assert rounds[0] > 1.2 * rounds[1]
