"""The engine against a second, model-written statement of each game's rules."""

import random

import pytest

from pyrules import RulesError, play
from tests.rules.support import unordered

from .dungeon_world import DungeonWorld
from .go_action_fun_time import GoActionFunTime
from .kleptonomicon import Kleptonomicon
from .maso import Maso
from .roll_1 import Roll1


def assert_same(model):
    played = play(model.scenario)["characters"]
    for name, one in model.cast.items():
        for key, value in model.report(one).items():
            compared = list if key == "rescue_order" else unordered
            if not key.startswith("_"):
                assert compared(played[name][key]) == compared(value), (name, key, model.scenario)


@pytest.mark.parametrize("kind", [DungeonWorld, GoActionFunTime, Kleptonomicon, Maso, Roll1])
def test_random_scenarios_end_as_the_model_says(kind):
    for seed in range(40):
        model = kind(random.Random(seed))
        for _ in range(12):
            if model.step():
                assert_same(model)
                continue
            with pytest.raises(RulesError, match=f"^Action {len(model.scenario['actions'])}:"):
                play(model.scenario)
            model.scenario["actions"].pop()
