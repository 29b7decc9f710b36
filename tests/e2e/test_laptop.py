"""A laptop's screen holds a whole fight."""

import pytest
from playwright.sync_api import expect

from pyrules.formats.backup import Backup
from pyrules.formats.link import write_fragment
from pyrules.formats.save import RawSave
from pyrules.games import load_game
from pyrules.scenario import table_with
from tests.e2e.taps import tap

ATTACKS = {
    "dungeon-world": "Sword of Flames (b[2d10]+4, ignores armor)",
    "kleptonomicon": "d10+3",
    "go-action-fun-time": "5d6+4",
    "maso": "3d6",
    "roll-1": "2 damage",
}
OVERFLOW = """() => [document.documentElement, document.querySelector(".pane.table")].map(
    (box) => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth])"""


def link_to_a_fight(game):
    """Five heroes and ten foes from the game's sample, in turn order where it has rounds."""
    sample = table_with(game, game.sample).characters
    heroes = [game.sample[name] for name, one in sample.items() if not one.foe]
    longest = max(game.bestiary(), key=lambda one: len(one.summary)).fields if game.bestiary else None
    foe = longest or next(game.sample[name] for name, one in sample.items() if one.foe)
    everyone = {f"Adventurer {at}": heroes[at % len(heroes)] for at in range(5)}
    everyone |= {f"Vault Guard {at}": {**foe, "name": f"Vault Guard {at}"} for at in range(10)}
    turns = {"order": list(everyone), "turn": "Vault Guard 8"} if game.clock else {}
    return write_fragment(Backup([RawSave.of(table_with(game, everyone).dump() | turns | {"id": "fight"})]))


@pytest.mark.parametrize("game", ATTACKS)
def test_five_heroes_and_ten_foes_fit_with_their_attacks(game, shared_page, axe):
    page = shared_page(link_to_a_fight(load_game(game)), laptop=True)
    page.set_viewport_size({"width": 1366, "height": 768})
    tap(page, "Take in 1 table", "Roll dice", "d6", "d6 shows 3", "Apply")
    rows = page.get_by_role("list", name="Foes").get_by_role("listitem").all_inner_texts()
    assert [ATTACKS[game] in row for row in rows] == [True] * 10
    assert page.evaluate(OVERFLOW) == [[0, 0], [0, 0]]
    # The browser's own bars take about this much of such a screen.
    page.set_viewport_size({"width": 1366, "height": 650})
    expect(page.get_by_role("list", name="Foes")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("list", name="Party")).to_be_in_viewport(ratio=1)
    assert axe(page, "target-size") == []
