import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import RulesError, play
from pyrules.engine.resolve import actions_of
from pyrules.games import load_game
from tests.rules.support import cases

HARM = {"do": "harm", "who": "Ava", "damage": 1}
SCENARIO = {"game": "roll-1", "characters": {"Ava": {}}, "actions": [HARM]}
DEFEND = HARM | {"do": "defend", "trait": "physical"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": None}, "needs “game”"),
        ({"game": "chess"}, "no game “chess”.*roll-1"),
        ({"action": []}, "no key “action”"),
        ({"characters": []}, "“characters” must be an object"),
        ({"characters": {"Ava": 3}}, "Character “Ava”"),
        ({"characters": {" ": {}}}, "Name is needed"),
        ({"characters": {str(n): {} for n in range(501)}}, "500 characters"),
        ({"rulings": {"halves": "up"}}, "no ruling “halves”"),
        ({"rulings": {"heal_limit": "never"}}, "per_patient, per_healer"),
        ({"rulings": {"group_defence": "fixed"}}, "no ruling “group_defence”"),
        ({"seed": 1.5}, "“seed”"),
        ({"actions": HARM}, "must be a list"),
        ({"actions": [HARM, {}]}, "Action 2: An action needs “do”"),
        ({"actions": [{"do": "fly"}]}, "no action “fly”"),
        ({"actions": [HARM | {"who": "Bo"}]}, "no character “Bo”"),
        ({"actions": [HARM | {"damage": -1}]}, "Damage must be"),
        ({"actions": [HARM | {"dmg": 1}]}, "no field “dmg”"),
        ({"actions": [HARM | {"dice": [1]}]}, "Too many dice"),
        ({"actions": [DEFEND | {"dice": []}]}, "Too few dice"),
        ({"actions": [DEFEND | {"dice": "12"}]}, "list of faces"),
        ({"actions": [{"do": "next_turn"}]}, "no action “next_turn”"),
    ],
)
def test_a_malformed_scenario_is_refused_with_its_cause(changes, message):
    with pytest.raises(RulesError, match=message):
        play(SCENARIO | changes)


def test_the_result_is_plain_data_in_order_and_the_scenario_is_untouched():
    scenario = SCENARIO | {"characters": {"Zed": {"skills": {"Boxing": 1}}, "Ava": {}}}
    before, result = copy.deepcopy(scenario), play(scenario)
    assert scenario == before
    assert json.loads(json.dumps(result)) == result
    assert list(result["characters"]) == ["Zed", "Ava"]
    assert result["log"][0]["steps"] == ["1 damage, HP 8 → 7"]


def test_a_seed_makes_a_scenario_repeat():
    first, again, other = (play(SCENARIO | {"actions": [DEFEND] * 5, "seed": seed}) for seed in (1, 1, 2))
    assert first == again != other


ATOMS = st.sampled_from([None, True, 0, -1, 3, 10**30, 1.5, float("inf"), "", "Ava", "d6", "-3", "\ud800"])
JSON = st.recursive(
    ATOMS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "do", ""]), inner),
    max_leaves=5,
)


def places(value):
    """Each container of some JSON, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def assert_plays_or_refuses(scenario):
    with suppress(RulesError):
        result = play(scenario)
        assert len(result["log"]) == len(scenario.get("actions", []))
        json.dumps(result, allow_nan=False)


@given(JSON)
def test_any_json_plays_or_is_refused(value):
    assert_plays_or_refuses(value)


@settings(max_examples=400)
@given(st.sampled_from(cases()), st.data())
def test_a_case_with_any_value_replaced_plays_or_is_refused(case, data):
    scenario = copy.deepcopy({key: value for key, value in case.items() if key != "expect"})
    found = list(places(scenario))
    container, key = found[data.draw(st.integers(0, len(found) - 1))]
    container[key] = data.draw(JSON)
    assert_plays_or_refuses(scenario)


@settings(max_examples=300)
@given(st.sampled_from(list(actions_of(load_game("roll-1")).values())), st.data())
def test_an_action_with_any_parameters_plays_or_is_refused(action, data):
    optional = dict.fromkeys(action.fields, st.just("Ava") | JSON)
    given_ = data.draw(st.fixed_dictionaries({"do": st.just(action.do)}, optional=optional))
    assert_plays_or_refuses(SCENARIO | {"actions": [given_]})
