"""Copies of a character or a table can be told apart, on the screen and on paper."""

import asyncio
import itertools
import re
from types import SimpleNamespace

import pytest

from pyrules.formats.backup import Backup, of_characters
from pyrules.formats.link import write_fragment
from pyrules.games import BUILT_IN
from tests.page.browserless import Session, sample, tap
from tests.page.test_full_storage import edit, played, preview
from web.app.platform import device, host
from web.app.screens import links
from web.app.state import drafting, navigation
from web.app.storage import backups
from web.app.widgets.html import h


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(host, "time", SimpleNamespace(time=itertools.count(1_800_000_000).__next__))


def link_to_character(session):
    """As it is pasted, which always leads to a preview."""
    backup = of_characters(session.app.store.open_table.save, [session.app.character.id], 0)
    return f"https://scarsheet.example/#{write_fragment(backup)}"


def primary(session):
    return re.search(r"class='button primary'[^>]*>([^<]*)", session.top)[1]


@pytest.fixture
def shared():
    """A player whose character the GM has taken in."""
    player, gm = sample("roll-1"), Session()
    preview(gm, link_to_character(player))
    tap(gm, "Add ")
    return player, gm


def test_a_hit_that_was_undone_does_not_make_the_receivers_copy_newer(shared):
    player, gm = shared
    edit(player, hp=2)
    edit(gm, hp=5)
    gm = gm.reloaded()
    gm.call(navigation.undo)
    preview(gm, link_to_character(player))
    assert primary(gm).startswith("Update")
    assert f"HP</th><td>2</td><td>{gm.app.character.hp}</td>" in gm.top


def test_a_hit_that_stands_does_and_the_default_doubles_nobody(shared):
    player, gm = shared
    edit(gm, hp=5)
    gm.call(navigation.undo)
    edit(player, hp=2)
    edit(gm, hp=4)
    gm.call(navigation.undo)
    gm.call(navigation.redo)
    preview(gm, link_to_character(player))
    assert primary(gm) == "Keep mine"


def test_the_same_character_again_is_said_to_be_the_same(shared):
    player, gm = shared
    preview(gm, link_to_character(player))
    assert (primary(gm), "and the same" in gm.top) == ("Keep mine", True)


@pytest.mark.parametrize("game", BUILT_IN)
def test_two_versions_show_only_what_differs(game):
    session = sample(game)
    link = link_to_character(session)
    edit(session, notes="Owes Bo a drink")
    preview(session, link)
    assert re.findall("<th scope='row'>(.*?)<", session.top) == ["Changed", "Notes"]


def test_replaced_restored_and_shared_tables_each_have_a_name_of_their_own():
    session = played()
    for choice in ("Keep both", "Keep both", "Replace mine", "Replace mine"):
        asyncio.run(session.app.store.open("sample-roll-1"))
        session.draw()
        backup = backups.backup_text(session.app.store, ["sample-roll-1"])
        edit(session, notes=f"At {host.now()}")
        preview(session, backup)
        assert f"Not the same: {session.app.character.name}." in session.top
        tap(session, choice)
        tap(session, "Restore 1 table")
        edit(session, notes=f"At {host.now()}")
    namesake = backups.raw_save_of(played().app.store, "sample-roll-1").with_table(id="theirs")
    preview(session, f"#{write_fragment(Backup([namesake]))}")
    tap(session, "Take in 1 table")
    saved = session.app.store.saved
    labels = [
        one.name.removeprefix("Roll 1 sample") for one in saved.summaries() + saved.summaries(deleted=True)
    ]
    assert sorted(labels) == ["", " (copy 2)", " (copy 3)", " (copy)", " (replaced 2)", " (replaced)"]


def open_copy(device, text):
    session = Session(device)
    session.app.store.close()
    asyncio.run(session.app.store.start(str(hash(text))))
    session.call(links.take_in, text)
    session.tab.kill()
    return session


def test_each_offline_copy_reopens_at_its_own_table():
    files = {game: backups.backup_text(sample(game).app.store) for game in ("maso", "roll-1")}
    laptop = Session()
    laptop.tab.kill()
    for game in ("maso", "roll-1", "maso", "roll-1"):
        session = open_copy(laptop.device, files[game])
        assert (session.app.table.game.id, session.app.dialogs) == (game, [])
    session.app.store.delete("sample-roll-1")
    assert "Take in 1 table" in open_copy(laptop.device, files["roll-1"]).top


def test_an_offline_copy_with_no_tables_knows_its_site():
    text = backups.backup_text(Session().app.store, [], site="https://example.org/")
    assert open_copy(None, text).app.visit.site == "https://example.org/"


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_party_prints_with_its_other_conditions(game):
    session = sample(game)
    edit(session, effects=[{"name": "Soaked", "turns": 2}])
    session.call(drafting.perform, {"do": "duplicate", "who": session.app.character.id})
    session.app.device.printing = True
    session.call(lambda app: app.show(links.table_menu))
    tap(session, "Print the party")
    paper = session.page.partition("class='paper'")[2]
    party = [one.name for one in session.app.table.characters.values() if not one.foe]
    assert (re.findall("<h2>(.*?)</h2>", paper), paper.count("<b>Soaked</b> Turns 2")) == (party, 2)


def test_a_right_to_left_name_is_set_apart_inside_a_sentence_but_not_in_a_field():
    assert (
        h("p", "אבי כהן: 8 → 3 & \u202eon")
        == "<p><bdi dir='ltr'><bdi>אבי כהן</bdi>: 8 → 3 &amp; on</bdi></p>"
    )
    assert h("textarea", ["علي 3"], title="علي") == "<textarea title='علي'>علي 3</textarea>"


@pytest.mark.parametrize(
    ("agent", "home_screen", "offered"),
    [
        ("iPhone; CPU iPhone OS 18_3_1 like Mac OS X", True, False),
        ("Macintosh; Intel Mac OS X 10_15_7) Version/17.5", True, False),
        ("iPhone; CPU iPhone OS 18_4 like Mac OS X", True, True),
        ("iPhone; CPU iPhone OS 17_5 like Mac OS X", False, True),
    ],
)
def test_keeping_the_screen_awake_is_offered_only_where_it_works(agent, home_screen, offered, monkeypatch):
    navigator = SimpleNamespace(userAgent=agent, standalone=home_screen, wakeLock=None)
    monkeypatch.setattr(device, "js", SimpleNamespace(navigator=navigator))
    assert device.can_stay_awake() == offered
