"""Every field, action, parameter and ruling is in its game's page, and copes with any value."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

from pyrules import RulesError, play
from pyrules.engine import REQUIRED, Action, Character
from pyrules.engine.compound import Group
from pyrules.games import load_game

GAMES = ("dungeon-world", "kleptonomicon", "go-action-fun-time", "maso", "roll-1")
DOCS = Path(__file__).parents[2] / "docs" / "games"
ODD = (True, -1, 0, 1.5, 10**30, float("nan"), "", "?", "-3", "x" * 999, [], [[]], [None], {}, {"x": None})


def page_of(game):
    return (DOCS / f"{game}.md").read_text("utf-8")


def keys_in(field):
    """A field's key, and those of any record inside it."""
    inner = getattr(field, "item", None) or getattr(field, "inner", None) or getattr(field, "value", None)
    nested = inner.record.fields.values() if isinstance(inner, Group) else ()
    return {field.key}.union(*map(keys_in, nested))


@pytest.mark.parametrize("id_", GAMES)
def test_the_page_names_the_whole_vocabulary(id_):
    game = load_game(id_)
    fields = [field for key, field in game.character.fields.items() if key not in Character.fields]
    fields += [field for action in game.actions for field in action.fields.values()]
    fields = [field for field in fields if field not in Action.fields.values()]
    words = set().union(*map(keys_in, fields), (action.do for action in game.actions))
    words |= {ruling.id for ruling in game.rulings}
    assert words - set(re.findall(r"`(\w+)`", page_of(id_))) == set()


@pytest.mark.parametrize("id_", GAMES)
def test_the_page_gives_an_action_no_parameter_that_it_lacks(id_):
    rows = re.findall(r"^\| `(\w+)`[^|]*\|([^|]*)\|", page_of(id_).partition("## Actions")[2], re.MULTILINE)
    listed = {do: re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", cell)) for do, cell in rows[::-1]}
    actions = [action for action in load_game(id_).actions if action.do in listed]
    assert actions
    for action in actions:
        assert set(listed[action.do]) <= set(action.fields), action.do


def plausible(field, name):
    item = getattr(field, "item", field)
    if field.key == "who":
        return name
    if hasattr(item, "choices"):
        return next(iter(item.choices))
    return {"Toggle": True, "Text": "x", "ConditionName": "x"}.get(type(item).__name__, 3)


@pytest.mark.parametrize("id_", GAMES)
def test_any_value_is_played_or_refused(id_):
    game = load_game(id_)
    name = next(iter(game.sample))
    scenario = {"game": id_, "characters": {name: game.sample[name]}, "seed": 1}
    tries = [{"do": "edit", "who": name, "set": {key: odd}} for key in game.character.fields for odd in ODD]
    for action in game.actions:
        needed = {key: plausible(f, name) for key, f in action.fields.items() if f.default is REQUIRED}
        tries += [{"do": action.do, **needed, key: odd} for key in (*action.fields, "dice") for odd in ODD]
    refused = len(tries)
    for action in tries:
        with suppress(RulesError):
            play(scenario | {"actions": [action]})
            refused -= 1
    assert 0 < refused < len(tries)
