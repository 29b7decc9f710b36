"""A game of your own as releases have stored it: in a browser, in a link and as a file."""

import json
from pathlib import Path

import pytest

from pyrules import play
from pyrules.formats.game_file import read_game_file
from tests.page.browserless import Session, tap
from tests.store.fakes import Device
from web.app.screens.data import open_file
from web.app.state import drafting, navigation

FROZEN = json.loads((Path(__file__).parents[1] / "formats/frozen/own-game-1.json").read_bytes())
GRADED = json.loads((Path(__file__).parents[1] / "formats/frozen/own-game-2.json").read_bytes())


def test_the_table_opens_with_its_unfinished_change_and_undoes_to_the_earlier_game():
    device = Device(channel=False)
    device.data |= FROZEN["localStorage"]
    session = Session(device)
    assert "value='Half typed'" in session.top
    assert "HP 10 → 3" in session.top
    tap(session, "Cancel")
    assert [session.app.character.get(key) for key in ("hp", "status", "failures")] == [0, "dying", 1]
    assert [session.call(navigation.undo) for _ in range(3)] == [None] * 3
    assert [session.app.character.get(key) for key in ("wits", "body", "status")] == [3, 8, "winded"]


def test_the_link_brings_its_game():
    session = Session()
    assert session.call(open_file.read, FROZEN["link"]) is None
    tap(session, "Add Ava")
    assert "Roll: Death save" in session.page


def test_the_file_reads_and_plays_the_same():
    assert read_game_file(json.dumps(FROZEN["file"])).definition == FROZEN["file"]
    actions = [{"do": "take_damage", "who": "A", "damage": 9}, {"do": "roll", "who": "A", "dice": [8]}]
    after = play({"game": FROZEN["file"], "characters": {"A": {"armor": 4}}, "actions": actions})[
        "characters"
    ]["A"]
    assert (after["str"], after["status"]) == (7, "critically hurt")


@pytest.mark.parametrize(("face", "grade"), [(10, "success"), (2, "mixed"), (1, "failure")])
def test_a_stored_band_keeps_its_grade(face, grade):
    device = Device(channel=False)
    device.data |= GRADED["localStorage"]
    session = Session(device)
    tap(session, "Roll: Death save")
    session.call(drafting.enter_face, face)
    assert session.outcome.grade == grade


def test_a_file_with_grades_reads_whole():
    assert read_game_file(json.dumps(GRADED["file"])).definition == GRADED["file"]
