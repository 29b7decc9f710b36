"""A small played table, and ways to spoil its data."""

import copy

from hypothesis import strategies as st

from pyrules.formats.save import Save
from pyrules.games import load_game
from pyrules.scenario import table_with
from tests.rules.support import submitted

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def act(save, time, **action):
    table, history, _ = submitted(save.table, save.history, action, id_=f"new{time}", time=time)
    return save.after(table, history, time, writer="w")


def played():
    party = {"Ava": {"skills": {"Boxing": 2}}, "Zoë 🎲": {"notes": 'a "quote", a \\ and\n[[[ brackets'}}
    save = Save.new(table_with(load_game("roll-1"), party)._replace(id="crew"), 1000, writer="w")
    return act(save, 2000, do="edit", who="Ava", set={"hp": 3})


def _places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


@st.composite
def spoilt(draw, original):
    """The data with one value anywhere in it replaced or removed."""
    data = copy.deepcopy(original)
    places = list(_places(data))
    parent, key = places[draw(st.integers(0, len(places) - 1))]
    if draw(st.booleans()):
        parent[key] = draw(ANY_JSON)
    else:
        del parent[key]
    return data
