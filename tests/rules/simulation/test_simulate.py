"""`pyrules.simulate`: what it gives, what it refuses, and fights that go nowhere."""

import doctest
import json
import re
import runpy

import pytest

import pyrules
from pyrules import RulesError
from pyrules.cli import main
from pyrules.engine import Tactics
from pyrules.games import BUILT_IN, load_game
from pyrules.scenario import table_of, table_with
from pyrules.simulation import NumberSearch, Simulation, Spread, kinds_of, margin, with_foes
from tests.rules.simulation.exact import dungeon_world
from web.site.tools import ROOT

ORC = {"kind": "monster", "max_hp": 6, "damage": "d6"}
WALL = {"kind": "monster", "max_hp": 6, "base_armor": 20, "damage": "d4"}


def fight(game="dungeon-world", **characters):
    return {"game": game, "characters": characters, "seed": 1}


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_game_gives_plain_data_that_a_seed_repeats(game):
    scenario = fight(game, **load_game(game).sample)
    result = pyrules.simulate(scenario, 50)
    assert json.loads(json.dumps(result)) == result == pyrules.simulate(scenario, runs=50)
    assert result != pyrules.simulate(scenario | {"seed": "other"}, 50)
    assert result["runs"] == 50
    assert result["party_wins"] + result["foes_win"] + result["undecided"] == pytest.approx(1)
    assert list(result["characters"]) == list(scenario["characters"])


def test_the_actions_are_played_first():
    hit = {"do": "take_damage", "who": "Bo", "damage": ["99"]}
    result = pyrules.simulate(fight(Ava={}, Bo={}, Rat={**ORC, "damage": ""}) | {"actions": [hit]}, 20)
    assert (result["characters"]["Bo"]["down"], result["someone_down"], result["party_wins"]) == (1, 0, 1)
    assert result["characters"]["Ava"]["health"] == {"mean": 20, "low": 20, "median": 20, "high": 20}
    assert result["warnings"] == ["No attack is listed for Rat, so they deal no damage."]


@pytest.mark.parametrize(
    ("scenario", "runs", "words"),
    [
        (fight(Ava={}), 10, "no foes"),
        (fight(Orc=ORC), 10, "no party"),
        (fight(Ava={}, Orc={**ORC, "hp": 0}), 10, "none of the foes is standing"),
        (fight(Ava={}, God={"kind": "monster", "no_statistics": True}), 10, "no HP for God"),
        *((fight(Ava={}, Orc=ORC), runs, "from 1 to 100,000") for runs in (100_001, 0, -1, 2.5, "9", True)),
        (fight(Ava={}, Orc=ORC) | {"tactics": {"ranged": ["Eve"]}}, 10, "“Eve”, who is not in the party"),
        (fight(Ava={}, Orc=ORC) | {"tactics": {"sneaky": True}}, 10, "ranged, fierce"),
        (fight(Ava={}, Orc=ORC) | {"tactics": 3}, 10, "tactics"),
    ],
)
def test_refusals(scenario, runs, words):
    with pytest.raises(RulesError, match=words):
        pyrules.simulate(scenario, runs)


def test_a_game_without_tactics_has_no_simulation():
    table = table_with(load_game("roll-1")._replace(tactics=None), load_game("roll-1").sample)
    with pytest.raises(RulesError, match="states no tactics"):
        Simulation(table)


def test_a_game_needs_only_its_usual_attack():
    class Shoves(Tactics):
        def attack(self, attacker, target):
            return {"do": "harm", "who": target.id, "damage": attacker.physical}

    game = load_game("roll-1")._replace(tactics=Shoves)
    simulation = Simulation(table_with(game, {"Ava": {"physical": 3}, "Bo": {"foe": True}}))
    list(simulation.steps(3))
    result = simulation.report()
    assert (result["party_wins"], result["rounds"]["mean"]) == (1, 3)
    assert result["characters"]["Ava"]["health"]["mean"] == 8 - 2 * 2


def test_the_tables_turn_order_decides_who_strikes_first():
    killer = {"max_vitality": 1, "attacks": [{"name": "Doom", "amount": "50", "major": "true"}]}
    scenario = fight("kleptonomicon", Ava=killer, Bo={**killer, "foe": True})
    assert pyrules.simulate(scenario, 5)["party_wins"] == 1
    order = {"do": "set_order", "order": ["Bo", "Ava"]}
    assert pyrules.simulate(scenario | {"actions": [order]}, 5)["foes_win"] == 1


def test_the_clock_runs_so_the_bleeding_can_lose_to_the_unarmed():
    result = pyrules.simulate(fight("maso", Ava={"conditions": ["bleeding"]}, Bo={"foe": True}), 300)
    assert result["foes_win"] == 1
    assert result["rounds"]["mean"] == pytest.approx(10.7, abs=0.3)  # Twice 10 HP, at 1d3 a round.


def test_a_wizard_at_range_casts_and_one_without_a_spell_is_named():
    missile = {"class": "wizard", "int": 18, "str": 3, "prepared": ["Magic Missile"]}
    scenario = fight(Ava=missile, Orc=ORC)
    close, far = (pyrules.simulate(scenario | {"tactics": {"ranged": who}}, 300) for who in ([], ["Ava"]))
    assert close["party_wins"] < 0.4 < 0.95 < far["party_wins"]
    unready = pyrules.simulate(fight(Ava={}, Orc=ORC) | {"tactics": {"ranged": ["Ava"]}}, 5)
    assert "Ava, so they fight in melee" in unready["warnings"][0]


def test_a_monster_on_the_partys_side_and_an_adventurer_against_it_both_fight():
    dog, rival = {**ORC, "foe": False, "damage": "2"}, {"foe": True, "max_hp": 5, "damage": "1"}
    result = pyrules.simulate(fight(Dog=dog, Rival=rival), 5)
    assert (result["rounds"]["mean"], result["characters"]["Dog"]["health"]["mean"]) == (3, 3)


@pytest.mark.parametrize(
    "scenario",
    [
        fight(Ava={"base_armor": 9}, Bo={"base_armor": 9, "class_moves": ["Scent of Blood"]}, Wall=WALL),
        fight("roll-1", Ava={"kind": "opponent", "foe": False}, Wall={"kind": "opponent"}),
        fight("maso", Ava={"weapons": [{"name": "Pin", "damage": "d4"}]}, Wall={"foe": True, "armour": 9}),
        fight("go-action-fun-time", Ava={"size": 50}, Wall={"role": "extra", "size": 50}),
        fight(
            "kleptonomicon",
            Ava={"attacks": [{"name": "A", "amount": "d6"}]},
            Wall={"foe": True, "immune": ["solid"]},
        ),
    ],
    ids=lambda scenario: scenario["game"],
)
def test_a_fight_that_nobody_can_win_is_given_up_within_a_few_rounds(scenario):
    simulation = Simulation(table_of(scenario), seed=1)
    turns = sum(1 for _ in simulation.steps(100))
    result = simulation.report()
    assert (result["runs"], result["undecided"]) == (100, 1)
    assert result["why_undecided"] == [
        "No roll lets the party hurt Wall, and none lets the foes hurt the party."
    ]
    assert turns < 100 * 5 * 3


def test_a_rare_hit_is_no_stalemate():
    """Only a 10 on Ava's d10 gets through, so most rounds are quiet."""
    result = pyrules.simulate(fight(Ava={"base_armor": 9}, Wall={**WALL, "max_hp": 1, "base_armor": 9}), 400)
    assert result["party_wins"] > 0.98


def test_a_fight_that_is_far_too_slow_says_so_and_is_not_played_again_and_again():
    result = pyrules.simulate(fight(Ava={"base_armor": 9}, Hill={**ORC, "max_hp": 5000}), 100_000)
    assert (result["runs"], result["undecided"], result["rounds"]["median"]) == (25, 1, 100)
    assert "after 100 rounds" in result["why_undecided"][0]


def test_dice_that_are_too_many_for_exact_odds_are_still_rolled():
    titan = {**ORC, "base_armor": 20, "damage": "50d100kh20+50d100kl20"}
    assert pyrules.simulate(fight(Ava={}, Titan=titan), 5)["foes_win"] == 1


def test_the_margin_and_the_spread():
    assert margin(500, 1000) == pytest.approx(0.0309, abs=1e-4)
    assert margin(0, 10) == pytest.approx(0.2775, abs=1e-4)
    assert Spread.of({1: 1, 2: 8, 3: 10, 9: 1}) == (2.8, 2, 3, 3)


def test_the_number_that_is_found_is_the_exact_one():
    rat = {"kind": "monster", "max_hp": 2, "damage": "d4"}
    table = table_of(fight(Ava={"str": 16, "hp": 9}, Rat=rat))
    (kind,) = kinds_of([table.characters["Rat"]])
    found = NumberSearch(lambda n: Simulation(with_foes(table, kind.numbering(n)), seed=1), 0.25)
    list(found.steps(1000))
    ava = {"hp": 9, "armor": 0, "dice": (10,), "plus": 0, "modifier": 2}
    exact_rat = {"hp": 2, "armor": 0, "dice": (4,), "plus": 0}
    below, enough = (
        dungeon_world([ava, *[exact_rat] * n], 1)["down"][0] for n in (found.enough - 1, found.enough)
    )
    assert below < 0.25 <= enough
    assert found.tally(found.enough).runs == 1000


def test_the_command(tmp_path, capsys):
    path = tmp_path / "fight.json"
    path.write_text(json.dumps(fight(Ava={}, Orc=ORC)))
    assert main(["simulate", str(path), "--runs", "40", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result == pyrules.simulate(fight(Ava={}, Orc=ORC), 40)
    assert main(["simulate", str(path)]) == 0
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("1000 fights", "The party wins", "Ava: down in", "do better"))
    assert main(["simulate", str(path), "--runs", "100001"]) == 2
    assert "100,000" in capsys.readouterr().err


def test_the_docs_example_runs():
    result = doctest.testfile(str(ROOT / "docs/simulation.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_tactics_in_the_add_on_guide_work_with_the_example_game():
    guide, defined = (ROOT / "docs/add-ons.md").read_text("utf-8"), {}
    exec(re.search(r"## State its tactics.*?```python(.*?)```", guide, re.DOTALL)[1], defined)
    game = runpy.run_path(ROOT / "examples/lantern-watch/lantern_watch.py")["GAME"]
    party = {"Wren": {"max_oil": 1}, "Hush": {"foe": True, "max_oil": 0, "max_nerve": 5}}
    simulation = Simulation(table_with(game._replace(tactics=defined["Flares"]), party), seed=1)
    list(simulation.steps(600))
    # Her one flare is d6+1 against a Ward of 1, and then nobody has any Oil.
    assert simulation.report()["party_wins"] == pytest.approx(1 / 3, abs=0.06)
    assert simulation.report()["undecided"] == pytest.approx(2 / 3, abs=0.06)
