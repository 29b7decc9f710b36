"""An edit that is put off, or that is very long."""

import pytest

from pyrules.engine import ListOf
from tests.page.browserless import sample, tap
from web.app.state import drafting, editing
from web.app.state.app import App


def gear(session):
    return [item.name for item in session.app.character.gear]


@pytest.fixture
def overtaken():
    """An edit of the gear and the name was put off, and then an item was found."""
    session = sample("dungeon-world")
    who = session.app.character.id
    session.call(drafting.begin, {"do": "edit", "who": who, "set": {}})
    session.call(editing.change, ["set", "gear", 0, "name"], "Renamed")
    session.call(editing.change, ["set", "name"], "Newname")
    id_ = session.app.draft.id
    session.call(App.close)
    found = [*session.app.character.dump()["gear"], {"name": "Crown"}]
    session.call(drafting.perform, {"do": "edit", "who": who, "set": {"gear": found, "coins": 7}})
    session = session.reloaded()
    session.call(drafting.resume, id_)
    return session


def test_a_put_off_edit_does_not_overwrite_later_changes_unasked(overtaken):
    overtaken.call(drafting.apply)
    assert "Crown" in gear(overtaken)
    assert "Gear changed while this edit was put off" in overtaken.top


@pytest.mark.parametrize("mine", [True, False])
def test_the_player_chooses_which_stands_and_the_rest_of_the_edit_is_kept(overtaken, mine):
    tap(overtaken, "This edit" if mine else "The later change")
    overtaken.call(drafting.apply)
    assert ("Renamed" in gear(overtaken), "Crown" in gear(overtaken)) == (mine, not mine)
    assert (overtaken.app.character.name, overtaken.app.character.coins) == ("Newname", 7)


def test_the_form_of_a_long_list_does_not_dump_it_again_for_each_box(monkeypatch):
    session, dumps, dump = sample("dungeon-world"), [], ListOf.dump
    edit = {"do": "edit", "who": session.app.character.id}
    session.call(drafting.perform, edit | {"set": {"gear": [{"name": f"Coin {n}"} for n in range(60)]}})
    monkeypatch.setattr(ListOf, "dump", lambda self, value: dumps.append(len(value)) or dump(self, value))
    session.call(drafting.begin, edit, {"only": ["gear"]})
    assert "Coin 59" in session.top
    assert dumps.count(60) < 10
