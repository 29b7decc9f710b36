"""An action that needs a hidden foe's numbers arrives as its result, which adds to the sheet as it is."""

import pytest

from pyrules.dice import RandomDice
from pyrules.frontend import resolve
from tests.live.group import playing
from tests.page.browserless import sample
from web.app.live.messages import Request
from web.app.live.results import differences, fitted, result_of
from web.app.state import drafting


def hand_over_treasure(gm, seed, monkeypatch):
    """Gives what Wren is to get: the coins, and the names of the items."""
    monkeypatch.setattr(drafting, "RandomDice", lambda: RandomDice(seed))
    old = gm.get("Wren")
    gm.begin("treasure", who=gm.get("Barrow Hound").id, target=old.id)
    assert gm.call(drafting.roll) is None
    new = gm.outcome.table.characters[old.id]
    assert gm.call(drafting.apply) is None
    return new.coins - old.coins, [item.name for item in new.gear[len(old.gear) :]]


@pytest.mark.parametrize("put_off", [False, True])
def test_treasures_that_wait_add_up_and_keep_what_the_player_did_meanwhile(put_off, monkeypatch):
    group, gm, wren = playing("dungeon-world", "Wren")
    start = wren.get("Wren")
    hauls = [hand_over_treasure(gm, seed, monkeypatch) for seed in range(8)]
    coins, items = sum(haul[0] for haul in hauls), [name for haul in hauls for name in haul[1]]
    assert coins
    assert len(items) > 1
    if put_off:
        group.settle()
        while wren.app.dialogs:
            wren.app.dialogs = []
            wren.draw()
    wren.do("edit", who=start.id, set={"coins": 500, "gear": [{"name": "Rope"}]})
    group.settle()
    seen = ""
    for one in wren.live.inbox.waiting():
        if put_off:
            assert wren.call("screens.live.forms:open_request", one.request.id) is None
        assert "Max HP" not in wren.top
        assert "Also set" not in wren.top
        seen += wren.text
        wren.tap("Apply")
    group.settle()
    assert f"Gear gained: {items[0]}" in seen
    assert gm.get("Wren").coins == 500 + coins
    assert [item.name.partition(" (")[0] for item in gm.get("Wren").gear] == ["Rope", *items]


def test_a_stack_that_both_sides_changed_adds_up():
    wren = sample("dungeon-world").app.character.edited({"gear": [{"name": "Gem"}]})
    result = result_of(wren, wren.edited({"gear": [{"name": "Gem", "quantity": 2}]}))
    now = wren.edited({"gear": [{"name": "Gem", "tags": "cursed", "quantity": 3}, {"name": "Rope"}]})
    assert fitted(Request(result), now).action["set"]["gear"] == [
        {"name": "Gem", "tags": "cursed", "quantity": 4},
        {"name": "Rope"},
    ]
    assert differences(now.fields["gear"], wren.gear, now.gear) == {
        "gained": ["Rope"],
        "lost": [],
        "changed": ["Gem"],
    }


def test_a_phone_does_not_count_the_foes_that_the_gm_has_cleared():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("end_fight")
    group.settle()
    assert "1 foe cleared" in gm.text
    assert resolve(wren.app.table, {"do": "end_fight"}, None).headline == ""
