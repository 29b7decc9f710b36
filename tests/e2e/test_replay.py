"""The log of a table played in the page replays outside it."""

import json

from pyrules import play
from tests.e2e.data_steps import downloaded, stored
from tests.e2e.taps import real_dice, says, tap


def test_a_saved_log_replays_to_the_same_table(shared_page):
    page = shared_page("sample=dungeon-world")
    tap(page, "Hack and Slash")
    real_dice(page, 6, 3, 3)
    tap(page, "Apply", "Take their attack", "d8", "Roll d8", "Apply")
    page.locator("#bar-deal").tap()
    says(page, "Long Sword")
    tap(page, "Roll d10…", "Apply", "Log")
    scenario = json.loads(downloaded(page, "Save as a scenario").path().read_bytes())
    (save,) = map(json.loads, stored(page).values())
    assert [command["action"]["do"] for command in scenario["actions"]] == ["move", "take_damage", "attack"]
    assert {command["actor"] for command in scenario["actions"]} == {save["table"]["characters"][0]["id"]}
    assert play(scenario)["table"] == save["table"]
