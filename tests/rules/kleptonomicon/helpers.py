from functools import partial

from pyrules.scenario import table_of
from tests.rules import support

GAME = "kleptonomicon"
TOUGH = {"max_health": 300, "max_vitality": 50}
after = partial(support.after, GAME)
steps = partial(support.steps, GAME)


def do(action, who="Ava", **parameters):
    return {"do": action, "who": who, **parameters}


def ava(fields, *actions, **scenario):
    return after({"Ava": fields}, *actions, **scenario)["Ava"]


def layers(character):
    return character["shield"], character["health"], character["vitality"]


def table(**characters):
    return table_of({"game": GAME, "characters": characters})
