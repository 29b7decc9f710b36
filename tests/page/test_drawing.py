"""Drawing only reads the state, its caches change nothing, and every name in the HTML leads somewhere."""

import ast
import inspect
import random
from pathlib import Path

import pytest

from pyrules.dice import RandomDice
from pyrules.engine import Record
from pyrules.games import BUILT_IN
from tests.page.browserless import sample
from tests.page.player import random_call
from web.app.games import view_of
from web.app.games.dungeon_world import links as dungeon_world_links
from web.app.screens import links
from web.app.shell.frame import page, top_dialog
from web.app.state import drafting
from web.app.widgets import html
from web.app.widgets.events import find, name_of


def snapshot(value):
    """Everything that can be reached from a piece of state, as plain data."""
    if isinstance(value, Record):
        return repr(value.dump())
    if isinstance(value, list | tuple):
        return [snapshot(item) for item in value]
    if hasattr(value, "__dict__") and not callable(value):
        return {key: snapshot(item) for key, item in vars(value).items() if key != "store"}
    return repr(value)


def state_of(session):
    return snapshot(session.app), session.app.table.dump(), dict(session.device.data)


@pytest.mark.parametrize("game", BUILT_IN)
def test_drawing_changes_nothing_and_gives_the_same_without_its_caches(game, monkeypatch):
    chance, dice, session = random.Random(3), RandomDice(3), sample(game, wide=game != "roll-1")
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    session.draw = session.app.settle
    for _ in range(60):
        session.call(*random_call(session, chance))
        before = state_of(session)
        drawn = page(session.app), top_dialog(session.app)[1]
        assert state_of(session) == before
        assert uncached(session) == drawn
        session.top = drawn[1] or drawn[0]


def uncached(session):
    kept = [(cache, dict(cache)) for cache in html.CACHES]
    for cache in html.CACHES:
        cache.clear()
    drawn = page(session.app), top_dialog(session.app)[1]
    for cache, content in kept:
        cache.clear()
        cache.update(content)
    return drawn


def test_a_change_of_hp_alone_shows_wherever_it_should():
    session = sample("dungeon-world", wide=True)
    for who in list(session.app.table.characters):
        session.app.ui = session.app.ui.but(character=who)
        for hp in (3, 2, 1):
            session.call(drafting.perform, {"do": "edit", "who": who, "set": {"hp": hp}})
            assert uncached(session)[0] == session.page


def test_every_link_in_a_view_names_a_function():
    views = [view_of(game) for game in BUILT_IN]
    drawn = [one for view in views for one in (view.create, view.create_foe, view.edit, *view.forms.values())]
    assert all(callable(find(name_of(one))) for one in drawn if one.__name__ == "call")


def test_every_link_leads_to_a_function_that_takes_what_it_is_given():
    targets = {
        name: find(name_of(link))
        for name, link in (vars(links) | vars(dungeon_world_links)).items()
        if getattr(link, "__name__", "") == "call"
    }
    used = set()
    for path in Path(links.__file__).parents[1].rglob("*.py"):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            for part in (call.func, *call.args[:1]):
                if isinstance(part, ast.Attribute) and getattr(part.value, "id", "") == "links":
                    drawn = getattr(call.func, "id", "") == "_guarded"  # It is given `app` itself.
                    # A tap's link stands for `app`.
                    inspect.signature(targets[part.attr]).bind(*call.args[drawn:])
                    used.add(part.attr)
    assert used == set(targets)
