"""The odds of a hit whose victims each roll."""

import pytest

from pyrules.engine.forecast import forecast
from pyrules.scenario import table_of
from tests.rules.support import spread

HITS = {
    "roll-1": (
        {"Ava": {"physical": 1}, "Bo": {"physical": 2, "hp": 2}},
        {"do": "defend", "trait": "physical", "damage": 3},
        "hp",
    ),
    "go-action-fun-time": (
        {"Ava": {"max_core_dice": 9, "max_en": 1}, "Bo": {"max_core_dice": 8}},
        {"do": "take_hit", "attack": "d4+16", "defence": "d10"},
        "core_dice",
    ),
    "kleptonomicon": (
        {"Ava": {"resist": ["solid"]}, "Bo": {"rogue": 2}},
        {"do": "take_damage", "amount": "d4+2", "major": "solid", "dodge": True},
        "health",
    ),
}


def table_with(game, characters):
    return table_of({"game": game, "characters": characters})


@pytest.mark.parametrize("game", HITS)
def test_each_victims_chart_equals_resolving_every_face_for_all(game):
    characters, hit, pool = HITS[game]
    table, action = table_with(game, characters), hit | {"who": ["Ava", "Bo"]}
    charts = {chart.who: chart.spread for chart in forecast(table, action).charts if chart.label == "Damage"}
    before = table.characters["Ava"].get(pool)
    assert charts["Ava"] == spread(table, action, lambda after: before - after.characters["Ava"].get(pool))
    assert len(charts["Bo"]) > 1


@pytest.mark.parametrize("game", HITS)
def test_every_one_of_eight_victims_has_odds(game):
    characters, hit, _ = HITS[game]
    names = [f"Foe {letter}" for letter in "ABCDEFGH"]
    table = table_with(game, dict.fromkeys(names, characters["Bo"]))
    odds = forecast(table, hit | {"who": names})
    assert [chart.who for chart in odds.charts if chart.label == "Damage"] == names
    assert not any("not counted" in text for text in odds.assumptions)
    assert len({odds.words(chance, table) for chance in odds.chances}) == len(odds.chances)


def test_a_crowd_is_cut_short_and_said_to_be():
    names = [f"Foe {number}" for number in range(100)]
    odds = forecast(
        table_with("kleptonomicon", {name: {} for name in names}), HITS["kleptonomicon"][1] | {"who": names}
    )
    assert odds.assumptions[-1] == f"The last {100 - len(odds.charts)} are not counted"
