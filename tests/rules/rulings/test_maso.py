"""Each answer of M.A.S.O's rulings gives its own result."""

from fractions import Fraction
from functools import partial

from pyrules import simulate
from pyrules.scenario import table_of
from tests.rules.rulings.answers import REFUSED, each_answer
from tests.rules.support import after, chances

answers = partial(each_answer, "maso")
DOWN = {"Ava": {"status": "downed", "injuries": ["fracture_legs", "gutshot"], "conditions": ["bleeding"]}}


def test_bleeding():
    cast = {"Ava": {"armour": 2, "injuries": ["bleeding", "gutshot"], "conditions": ["bleeding"]}}
    left = [
        after("maso", cast, {"do": "end_round", "dice": dice}, rulings={"bleeding": answer})["Ava"]["hp"]
        for answer, dice in (("passes", [3]), ("blocked", [3]), ("stacks", [3, 2]))
    ]
    assert left == [7, 9, 5]


def test_meeting_in_the_odds_and_in_a_simulated_fight():
    check = {"do": "check", "who": "Ava", "stat": "body", "against": 18}
    duel = {name: {"weapons": [{"name": "Gun", "damage": "99"}], "max_injuries": 1} for name in ("Ava", "Bo")}
    duel["Bo"]["foe"], rounds = True, []
    for answer, odds in (("meets", {"succeed": Fraction(1, 216)}), ("beats", {"succeed": 0})):
        scenario = {"game": "maso", "characters": duel, "rulings": {"meeting": answer}, "seed": 1}
        assert odds.items() <= chances(table_of(scenario), check).items()
        rounds.append(simulate(scenario, 300)["rounds"]["mean"])
    assert rounds[1] > 1.5 * rounds[0]


def test_curses():
    cursed, hold = {"Ava": {"wounds": 1, "curses": 1}}, {"do": "curse_takes_hold", "who": "Ava"}
    assert answers("curses", cursed, hold, read="status") == ["ok", "dead"]
    wound = {"do": "inflict", "who": "Ava"}
    assert answers("curses", {"Ava": {"curses": 1}}, hold, wound, read="status") == ["ok", "dead"]
    assert answers("curses", {"Ava": {"curses": 1}}, wound, read="status", marked=False) == ["ok", "ok"]


def test_downed():
    attack = {"do": "attack", "who": "Ava", "damage": "3", "sure_hit": True}
    assert answers("downed", DOWN, attack, read="status") == [REFUSED, "downed"]
    assert answers("downed", {"Ava": {"status": "defying"}}, attack, read="status") == [REFUSED] * 2


def test_vehicle_round():
    hit, read = (
        {"do": "vehicle_round", "who": "Ava"},
        lambda all_: (all_["Ava"]["status"], len(all_["Ava"]["injuries"])),
    )
    assert answers("vehicle_round", {"Ava": {}}, hit, read=read) == [("downed", 0), ("downed", 2)]
    assert answers("vehicle_round", DOWN, hit, read=read) == [("defying", 2), ("defying", 3)]


def test_healing():
    assert answers("healing", DOWN, {"do": "heal", "who": "Ava", "amount": 1}, read="status") == [
        "downed",
        "ok",
    ]


def test_clearing():
    clear = {"do": "clear_injury", "who": "Ava", "injury": "gutshot"}
    assert answers("clearing", DOWN, clear, read="status conditions") == [("ok", []), ("ok", ["bleeding"])]


def test_full_auto():
    cast = {"Ava": {"armour": 2}, "Bo": {"weapons": [{"name": "SMG", "damage": "3", "kind": "smg"}]}}
    spray = {"do": "attack", "who": "Bo", "target": "Ava", "weapon": "SMG", "fire": "full_auto"}
    assert answers("full_auto", cast, spray | {"sure_hit": True, "over": 2}, read="hp") == [7, 3]


def test_the_downed_fight_on_in_a_simulated_fight():
    armed = {"nerves": 5, "weapons": [{"name": "Gun", "damage": "99"}]}
    cast = {"Ava": armed | {"status": "downed"}, "Bo": {}, "Raider": {"foe": True}}
    fights = (
        {"game": "maso", "characters": cast, "rulings": {"downed": one}, "seed": 1} for one in ("no", "yes")
    )
    assert [simulate(one, 5)["party_wins"] for one in fights] == [0, 1]
