"""The GM's screens, with tables that are large or came from elsewhere."""

import json

import pytest

from pyrules.games import BUILT_IN
from tests.page.browserless import sample, tap
from web.app.screens import foes, home, order
from web.app.state import drafting

BLUNT = {"major": "solid", "minor": "blunt"}


def altered(session, change):
    key = f"scarsheet:table:{session.app.table.id}"
    save = json.loads(session.device.data[key])
    change(save)
    session.device.data[key] = json.dumps(save)
    return session.reloaded()


def add_foes(session, count=1, **fields):
    foe = {**session.app.table.game.foe, **fields, "foe": True}
    assert session.call(drafting.perform, {"do": "add", "set": foe, "count": count}) is None


def newest(session):
    return list(session.app.table.characters.values())[-1]


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_kept_foe_comes_back_as_it_was_kept(game):
    session = sample(game)
    add_foes(session, name="Zed", notes="Sly")
    session.call(drafting.perform, {"do": "keep_foe", "who": newest(session).id})
    original = newest(session).report()
    session = altered(session, lambda save: save["table"]["kept"][0].update(rune="ash"))
    session.call(foes.open_foes)
    assert tap(session, "Zed") is None
    assert newest(session).report() == original | {"id": newest(session).id, "name": "Zed 2"}
    assert newest(session).dump()["rune"] == "ash"


def add_foes_at_a_new_table(session, game):
    session.call(lambda app: app.show(home._start_menu, game))
    tap(session, "Run a table as GM")
    session.call(foes.open_foes)


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_kept_foe_is_offered_at_the_other_tables_of_its_game_only(game, reload):
    session = sample(game)
    add_foes(session, name="Zed", notes="Sly")
    session.call(drafting.perform, {"do": "keep_foe", "who": newest(session).id})
    original = newest(session).report()
    session = session.reloaded() if reload else session
    add_foes_at_a_new_table(session, game)
    assert tap(session, "Zed") is None
    assert newest(session).report() == original | {"id": newest(session).id}
    add_foes_at_a_new_table(session, next(other for other in BUILT_IN if other != game))
    assert "Zed" not in session.top


def test_a_turn_order_that_names_a_stranger_can_be_rearranged():
    session = sample("maso")
    first, second = list(session.app.table.characters.values())[:2]
    session = altered(session, lambda save: save["table"].update(order=[first.id, "gone", second.id]))
    session.call(lambda app: app.show(order.order_dialog))
    assert tap(session, f"Move {second.name} earlier") is None
    assert session.app.table.setup.order == (second.id, first.id)


def test_the_order_and_the_pickers_of_a_crowd_do_not_list_it_on_every_button():
    session = sample("maso")
    add_foes(session, 200, name="Rat")
    everyone, last = list(session.app.table.characters), newest(session).id
    session.call(drafting.perform, {"do": "set_order", "order": everyone})
    session.call(lambda app: app.show(order.order_dialog))
    assert 0 < session.top.count(last) < 10
    session.call(drafting.begin, {"do": "set_order", "order": everyone})
    assert 0 < session.top.count(last) < 10


@pytest.mark.parametrize(
    ("game", "fields", "text"),
    [
        ("maso", {"weapons": [{"name": "Gun", "damage": "2d6", "penetration": 2}]}, "Gun (2d6, pen 2)"),
        ("maso", {"weapons": [{"name": name, "damage": "d4"} for name in "ABC"]}, "A (d4) and 2 more"),
        ("kleptonomicon", {"attacks": [{"name": "Nip", "amount": "d6", **BLUNT}]}, "Nip (d6 Solid/Blunt)"),
        (
            "kleptonomicon",
            {"abilities": [{"name": "Ram", "stat": "fighter", "high": "3", **BLUNT}]},
            "Ram (0/0/3/3)",
        ),
    ],
)
def test_a_foes_row_on_a_laptop_has_its_attack_in_brief(game, fields, text):
    session = sample(game, wide=True)
    assert (
        session.call(drafting.perform, {"do": "add", "set": {"name": "Foe", "foe": True, **fields}}) is None
    )
    assert f"<small>{text}</small>" in session.page
