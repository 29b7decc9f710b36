"""What the GM has not revealed is in no message, and no key leaves the device."""

import itertools
import json
import os
import random
import time

import pytest

from pyrules.dice import RandomDice
from pyrules.formats.link import read_link
from tests.live.group import Group, playing
from web.app.live import unasked
from web.app.screens import links
from web.app.screens.data.share import Shared
from web.app.state import drafting
from web.app.state.navigation import go, undo
from web.app.storage import backups

# For each game: two foes that look alike, a hit that hurts either and fells neither, and a player's attack.
FOES = {
    "dungeon-world": (
        [{"max_hp": 40, "base_armor": 1, "tags": "Huge"}, {"max_hp": 77, "base_armor": 3, "tags": "Tiny"}],
        {"do": "take_damage", "damage": "9"},
        {"do": "attack", "instead": "8"},
    ),
    "kleptonomicon": (
        [{"max_health": 60, "resist": ["solid"]}, {"max_health": 95, "resist": [], "max_vitality": 7}],
        {"do": "take_damage", "amount": "4", "major": "solid"},
        {"do": "deal_damage", "amount": "4", "major": "solid"},
    ),
    "go-action-fun-time": (
        [{"max_en": 4, "defence_bonus": 1}, {"max_en": 3, "defence_bonus": 5}],
        {"do": "take_hit", "difference": 1, "final": 1},
        {"do": "attack", "difference": 1, "final": 0},
    ),
    "maso": (
        [{"max_hp": 60, "armour": 1}, {"max_hp": 95, "armour": 3}],
        {"do": "take_hit", "damage": "6"},
        {"do": "attack", "damage": "6"},
    ),
    "roll-1": ([{"max_hp": 60}, {"max_hp": 95}], {"do": "harm", "damage": 4}, {"do": "attack"}),
    "lantern-watch": (
        [{"max_nerve": 60, "nerve": 60, "grit": 0}, {"max_nerve": 95, "nerve": 95, "grit": 2}],
        {"do": "fright", "dread": "6"},
        {"do": "flare"},
    ),
}


def finish(phone):
    """Roll and apply the open form, if there is one."""
    if phone.app.open_forms:
        assert phone.call(drafting.roll) is None
        assert phone.call(drafting.apply) is None


def all_that_is_published(game, which, monkeypatch):
    foes, hit, attack = FOES[game]
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000)
    for module in drafting, unasked:
        monkeypatch.setattr(module, "RandomDice", lambda: RandomDice(1))
    group = Group(game)
    gm = group.gm
    hero = next(iter(gm.app.table.characters.values()))
    foe = next(one.id for one in gm.app.table.characters.values() if one.foe)
    gm.do("edit", who=foe, set={**foes[which], "notes": f"Plan {which}"})
    gm.do("edit", who=hero.id, set={"notes": f"Traitor {which}"})
    player = group.start().join(f"Play {hero.name}")
    for phone, action in [
        (gm, {**hit, "who": [foe]}),
        (gm, {**hit, "who": [foe, hero.id]}),
        (player, {**attack, "who": hero.id, "target": [foe]}),
        (player, {**hit, "who": [foe], "final": 0}),
        (gm, {"do": "edit", "who": foe, "set": {"notes": f"New plan {which}"}}),
        (gm, {"do": "add_effect", "who": foe, "name": f"Cursed {which}"}),
        (gm, {"do": "keep_foe", "who": foe}),
        (gm, {"do": "prepare_fight", "name": f"Ambush {which}"}),
        (gm, {"do": "start_fight", "name": f"Ambush {which}"}),
        (gm, {"do": "forget_fight", "name": f"Ambush {which}"}),
        (gm, {"do": "end_fight"}),
    ]:
        phone.begin(**action)
        for one in phone, *itertools.islice(itertools.cycle(group.phones), 4):
            finish(one)
            group.settle()
    gm.call(undo)
    group.settle()
    return group.relay.published


@pytest.mark.parametrize("game", FOES)
def test_tables_that_differ_only_in_their_secrets_publish_the_very_same(game, monkeypatch):
    first, second = (all_that_is_published(game, which, monkeypatch) for which in (0, 1))
    assert any(" is hurt" in text for _, _, text in first)
    assert first == second


def test_a_foes_attack_gives_away_only_what_it_attacks_with():
    group, gm, wren = playing("dungeon-world", "Wren")
    hound = gm.get("Barrow Hound").id
    gm.do("edit", who=hound, set={"hp": 7, "notes": "Fears fire"})
    gm.do("attack", who=hound, target=gm.get("Wren").id)
    group.settle()
    shown = wren.app.draft.context[hound]
    blank = wren.get("Barrow Hound").dump()
    assert {key for key in shown if shown[key] != blank.get(key)} == {"attack", "damage", "attack_tags"}
    assert "Bite" not in json.dumps(wren.get("Barrow Hound").dump())


def test_the_gm_reveals_a_foes_numbers_but_never_its_notes():
    group, gm, wren = playing("dungeon-world", "Wren")
    hound = gm.get("Barrow Hound").id
    gm.do("edit", who=hound, set={"hp": 7, "notes": "Fears fire"})
    group.settle()
    wren.call(go, "sheet", hound)
    assert "Barrow Hound Hurt The GM keeps its numbers" in wren.text
    gm.call(go, "sheet", hound)
    gm.tap("More for this character", "Reveal its numbers")
    group.settle()
    assert "HP 7 / 10" in wren.text
    assert not any("Fears fire" in text for _, _, text in group.relay.published)
    gm.tap("Reveal its numbers")
    group.settle()
    assert "HP 7" not in wren.text


def test_the_gms_notes_on_a_claimed_character_stay_with_the_gm():
    group = Group()
    group.gm.do("edit", who=group.gm.get("Wren").id, set={"notes": "A changeling"})
    wren = group.start().join("Play Wren")
    wren.do("edit", who=wren.get("Wren").id, set={"notes": "Owes Bo 5", "coins": 1})
    group.settle()
    assert (group.gm.get("Wren").notes, group.gm.get("Wren").coins) == ("A changeling", 1)
    assert not any("changeling" in text for _, _, text in group.relay.published)


def test_no_backup_or_link_holds_a_key_or_the_ledger():
    _, gm, wren = playing("dungeon-world", "Wren")
    for phone in gm, wren:
        identity, invitation, _ = phone.live.keys
        backup = backups.backup_text(phone.app.store)
        phone.call(links.share_table, phone.app.table.id)
        link = read_link(phone.app.dialog_state(Shared).link).tables[0].text()
        for text in backup, link:
            assert "Barrow Hound" in text
            assert not any(secret in text for secret in (*identity, invitation.room, invitation.key))


def test_a_restored_backup_is_not_live():
    _, gm, _ = playing("dungeon-world", "Wren")
    raw = backups.raw_save_of(gm.app.store, gm.app.table.id)
    (id_,) = backups.restore(gm.app.store, [(raw, "replace")])
    gm.call(links.open_table, id_)
    assert gm.live is None
    assert not any(key.startswith("scarsheet:live") for key in gm.device.data)


def test_a_foe_shows_only_the_weapon_that_it_uses():
    group, gm, doc = playing("maso", "Doc Halloran")
    raider = gm.get("Dock Raider").id
    gm.do(
        "edit",
        who=raider,
        set={"weapons": [{"name": "Grenade", "damage": "6d6"}, {"name": "Knife", "damage": "d6"}]},
    )
    gm.do("attack", who=raider, target=gm.get("Doc Halloran").id, weapon="Knife")
    group.settle()
    assert "Knife" in doc.text
    assert not any(
        "Grenade" in text or "armour" in text.partition('"requests"')[2]
        for _, _, text in group.relay.published
    )


@pytest.mark.parametrize("more", [{}, {"coins": 3}])
def test_the_gm_adds_to_their_notes_on_a_claimed_character_and_they_stay_secret(more):
    group = Group()
    gm, id_ = group.gm, group.gm.get("Wren").id
    gm.do("edit", who=id_, set={"notes": "A changeling"})
    wren = group.start().join("Play Wren")
    gm.begin("edit", who=id_, set={"notes": "A changeling, and a spy", **more})
    gm.tap("Send to Wren" if more else "Save")
    group.settle()
    wren.tap(*["Apply"] * bool(more))
    wren.do("edit", who=id_, set={"notes": "Owes Bo 5"})
    group.settle()
    assert not any("changeling" in text for _, _, text in group.relay.published)
    assert (gm.get("Wren").notes, gm.get("Wren").coins) == ("A changeling, and a spy", more.get("coins", 9))
    assert gm.app.dialogs == []
