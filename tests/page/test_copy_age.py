"""A shared character shows the age of their copy, and a new link renews it where nothing can be lost."""

import re
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from pyrules.formats.backup import of_characters
from pyrules.formats.link import write_fragment
from pyrules.games import BUILT_IN
from tests.page.browserless import Session, sample, tap
from tests.page.test_full_storage import edit, preview
from web.app.platform import host
from web.app.state import drafting, navigation

EVENING = int(time.mktime((2027, 3, 5, 19, 42, 0, 0, 0, -1)))
DAY = 86_400


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=EVENING, time=lambda: clock.now)
    monkeypatch.setattr(host, "time", clock)
    return clock


def link_from(session):
    backup = of_characters(session.app.store.open_table.save, [session.app.character.id], host.now())
    return f"#{write_fragment(backup)}"


def ages(session):
    return re.findall(r">Copy from (.*?)<", session.page)


def shared(game="roll-1"):
    player, gm = sample(game), Session()
    preview(gm, link_from(player))
    tap(gm, "Add ")
    return player, gm


def test_a_copy_shows_its_age_on_the_sheet_and_in_the_table(clock):
    player, gm = shared()
    assert (ages(player), ages(gm)) == ([], ["19:42 today"])
    clock.now += DAY
    edit(gm, hp=1)
    gm.call(navigation.go, "table")
    assert ages(gm) == ["yesterday"]
    clock.now += 6 * DAY
    assert ages(gm.reloaded()) == ["7 days ago"]


@pytest.mark.parametrize("game", BUILT_IN)
def test_sharing_again_updates_it_with_no_tap_and_undo_brings_back_its_age(clock, game):
    player, gm = shared(game)
    clock.now += 3 * DAY
    edit(player, notes="Owes Bo a drink")
    gm = gm.reloaded()
    preview(gm, link_from(player))
    assert (gm.app.dialogs, gm.app.character.notes, ages(gm)) == ([], "Owes Bo a drink", ["19:42 today"])
    assert len(gm.app.table.characters) == 1
    gm.call(navigation.undo)
    assert ("Owes" in gm.app.character.notes, ages(gm)) == (False, ["3 days ago"])


def test_a_character_who_has_not_changed_is_renewed_too(clock):
    player, gm = shared()
    clock.now += 3 * DAY
    preview(gm, link_from(player))
    assert (gm.app.dialogs, ages(gm)) == ([], ["19:42 today"])


@pytest.mark.parametrize("case", ["changed here", "older link", "adopted", "pasted", "the original"])
def test_it_asks_first_whenever_something_could_be_lost(clock, case):
    player, gm = shared()
    clock.now += -60 if case == "older link" else 60
    edit(player, hp=2)
    link = link_from(player)
    if case == "changed here":
        edit(gm, notes="Cursed")
    elif case == "adopted":
        tap(gm, "More for this character")
        tap(gm, "Make this the original")
        assert ages(gm) == []
    elif case == "pasted":
        link = f"https://scarsheet.example/{link}"
    elif case == "the original":
        link, gm = link_from(gm), player
    before = gm.app.table
    preview(gm, link)
    assert "Already at this table" in gm.top
    assert gm.app.table is before


def test_only_the_character_who_came_is_marked():
    player, gm = shared()
    gm.call(drafting.perform, {"do": "duplicate", "who": gm.app.character.id})
    preview(gm, f"Here: {link_from(player)}".replace("#", "scarsheet.html#"))
    tap(gm, "Keep both")
    gm.call(navigation.go, "table")
    assert (len(gm.app.table.characters), len(ages(gm))) == (3, 1)


def test_a_stored_copy_keeps_its_age_and_is_still_renewed(clock):
    frozen = Path(__file__).parents[1] / "formats/frozen/shared-copy-1.json"
    gm = Session()
    preview(gm, frozen.read_text("utf-8"))
    tap(gm, "Restore 1 table")
    clock.now = gm.app.table.setup.copies[gm.app.character.id].time + 30 * DAY
    gm.draw()
    assert ages(gm) == ["30 days ago"]
    preview(gm, link_from(gm))
    assert (gm.app.dialogs, len(ages(gm)), "today" in ages(gm)[0]) == ([], 1, True)
