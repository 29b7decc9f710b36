import pytest

from pyrules import simulate
from pyrules.games.own_game.starting_points import CAIRN, FIFTH_EDITION


def fight(game, party, foe, runs=2000):
    return simulate({"game": game, "characters": {"A": party, "B": {"foe": True, **foe}}, "seed": 1}, runs)


def test_the_save_against_critical_damage_is_made_at_once():
    # A's blow leaves B 5 STR, so B passes its save one time in four, and then kills A.
    result = fight(CAIRN, {"damage": 8}, {"damage": 99})
    assert result["party_wins"] == pytest.approx(0.75, abs=0.03)
    assert result["undecided"] == 0


def test_damage_types_count_and_the_dying_are_out():
    def party_wins(**defences):
        return fight(FIFTH_EDITION, {"damage": 4, **defences}, {"damage": 5, "damage_type": "fire"}, 5)[
            "party_wins"
        ]

    assert (party_wins(), party_wins(resists=["fire"]), party_wins(temp_hp=1)) == (0, 1, 1)


def test_a_game_with_no_triggers_ends_when_the_pools_are_empty():
    result = fight({"name": "Tiny", "pools": [{"id": "hp", "name": "HP"}]}, {"damage": 4}, {}, 5)
    assert (result["party_wins"], result["rounds"]["mean"]) == (1, 3)
    assert "No attack is listed for B" in result["warnings"][0]
