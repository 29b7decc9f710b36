"""Each fault alone, on a relay in memory. The simulation mixes them."""

import asyncio
import contextlib
import json
import random

import pytest

from tests.live.group import playing
from tests.store.fakes import Killed
from web.app.live import session
from web.app.screens import links
from web.app.state import drafting
from web.app.state.app import App
from web.app.state.navigation import go


def hit(sender, name, damage):
    sender.do("take_damage", who=sender.get(name).id, damage=str(damage), ignores_armor=True)


def apply_all(phone):
    while phone.app.open_forms:
        phone.tap("Apply")


def last_report(group, phone):
    me = phone.live.keys.identity.public
    return json.loads(
        [text for by, topic, text in group.relay.published if (by, topic) == (me, "report")][-1]
    )


def say(group, phone, message, topic="report"):
    """Publish anything at all under this phone's signature."""
    phone.live.link.connection.publish(
        topic, message if isinstance(message, str) else json.dumps(message), False
    )
    group.settle()


def test_a_sleeping_phone_gets_every_hit_in_order_even_after_a_restart():
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.sleep()
    for damage in 1, 2, 4:
        hit(gm, "Wren", damage)
    group.settle()
    assert "Wren Away, as of" in gm.text
    assert "3 waiting" in gm.text
    assert "Not live" in wren.text
    group.relay.restart()
    wren.wake()
    group.settle()
    apply_all(wren)
    group.settle()
    assert [entry.headline for entry in wren.app.store.history.done] == ["1 damage", "2 damage", "4 damage"]
    assert gm.get("Wren").hp == 14


def test_players_carry_on_while_the_host_is_away_however_much_waits():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    hound, me = gm.get("Barrow Hound").id, wren.get("Wren").id
    gm.do("edit", who=hound, set={"max_hp": 100})
    wren.do("edit", who=me, set={"look": "Weathered. " * 1500})
    gm.sleep()
    group.settle()
    assert "GM away" in wren.text
    for _ in range(15):
        wren.do("attack", who=me, target=hound, instead="3")
    wren.do("heal", who=wren.get("Isaude").id, amount="3")
    group.settle()
    isaude.tap("Apply")
    gm.wake()
    group.settle()
    assert (gm.get("Barrow Hound").hp, gm.get("Isaude").hp, wren.live.trouble) == (70, 9, "")


@pytest.mark.parametrize("writes", range(3))
def test_a_tab_that_dies_while_it_applies_a_hit_applies_it_once(writes):
    group, gm, wren = playing("dungeon-world", "Wren")
    hit(gm, "Wren", 5)
    group.settle()
    wren.device.writes_left = writes
    with contextlib.suppress(Killed):
        wren.call(drafting.apply)
    wren.device.writes_left = None
    wren.reload()
    group.settle()
    apply_all(wren)
    group.settle()
    assert gm.get("Wren").hp == wren.get("Wren").hp == 16


def test_a_hit_that_full_storage_lost_is_asked_again():
    group, gm, wren = playing("dungeon-world", "Wren")
    hit(gm, "Wren", 5)
    group.settle()
    wren.device.blocked = True
    wren.tap("Apply", "Take damage", "1", "Apply")
    group.settle()
    wren.device.blocked = False
    wren.reload()
    group.settle()
    group.beat()
    assert gm.get("Wren").hp == 21
    apply_all(wren)
    group.settle()
    assert gm.get("Wren").hp == wren.get("Wren").hp == 16


def test_a_lost_phone_is_replaced_and_keeps_its_own_changes_when_it_returns():
    group, gm, old = playing("dungeon-world", "Wren")
    hit(gm, "Wren", 1)
    group.settle()
    old.tap("Apply")
    hit(gm, "Wren", 2)
    group.settle()
    old.sleep()
    old.tap("Apply")
    old.do("edit", who=old.get("Wren").id, set={"coins": 99})
    new = group.join("Ask for Wren")
    assert "Waiting for the GM to hand you Wren" in new.text
    gm.tap("Hand over")
    group.settle()
    apply_all(new)
    old.wake()
    group.settle()
    assert [(one.get("Wren").hp, one.get("Wren").coins) for one in group.phones] == [(18, 9)] * 3
    assert "Your own changes are kept in the table “Wren (own copy)”" in old.text
    (kept,) = [one for one in old.app.store.tables() if one.name == "Wren (own copy)"]
    assert old.app.store.saved.read(kept.id).characters[0]["coins"] == 99


def test_the_gm_takes_over_with_the_hits_that_wait_and_can_refuse_to_hand_over():
    group, gm, wren = playing("dungeon-world", "Wren")
    other = group.join("Ask for Wren")
    gm.tap("Refuse")
    group.settle()
    assert "You have no character" in other.text
    wren.sleep()
    hit(gm, "Wren", 3)
    gm.call(go, "sheet", gm.get("Wren").id)
    gm.tap("More for this character", "Take over", "Apply")
    wren.wake()
    group.settle()
    assert wren.get("Wren").hp == 18
    assert len(wren.app.store.tables()) == 1
    assert "The GM has taken Wren over" in wren.text


def test_a_removed_player_hears_no_more_and_a_sleeper_follows_to_the_new_room():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    old_link = group.link
    isaude.sleep()
    gm.tap("Live. Playing together", "Remove Wren", "Remove", "Done")
    group.settle()
    group.relay.restart()
    isaude.wake()
    hit(gm, "Wren", 4)
    group.settle()
    assert (wren.live, wren.get("Wren").hp, isaude.get("Wren").hp) == (None, 21, 17)
    assert "The GM has removed this device" in wren.text
    assert isaude.live.keys.invitation == gm.live.keys.invitation
    wren.call(links.read, old_link)
    group.settle()
    assert "This invitation has been replaced" in wren.text


def test_a_wrong_key_is_named():
    group, gm = playing()
    phone = group.phone()
    phone.call(links.read, "#" + gm.live.keys.invitation._replace(key="A" * 43).fragment())
    group.settle()
    assert "key does not fit" in phone.text
    assert phone.app.store.table is None
    phone.tap("Cancel")
    gm.reload()
    group.settle()
    assert "wrong key" not in gm.text  # Nothing of the stranger's stays in the room.


def test_an_old_or_wrong_link_unseats_nobody_and_a_new_one_leads_to_the_same_table():
    group, gm, wren, _ = playing("dungeon-world", "Wren", "Isaude")
    old = gm.live.keys.invitation
    gm.tap("Live. Playing together", "Remove Isaude", "Remove", "Done")
    group.settle()
    late, new = group.join("Play Brannoc"), gm.live.keys.invitation
    for invitation, words in (old, "has been replaced"), (new._replace(key="A" * 43), "key does not fit"):
        late.call(links.read, "#" + invitation.fragment())
        group.settle()
        assert words in late.text
        assert late.live.keys.invitation == new
    wren.live.move(wren.live.keys._replace(invitation=old._replace(room="A" * 22)))
    group.join(phone=wren)
    assert (wren.live.keys.invitation, wren.app.dialogs, len(wren.app.store.tables())) == (new, [], 1)


def test_a_device_that_is_silent_is_away_though_the_relay_says_otherwise(monkeypatch):
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    gm.live.close(quietly=True)
    start = session.now()
    for seconds in (session.HEARTBEAT, 3 * session.HEARTBEAT, session.SILENCE):
        assert "GM away" not in wren.text
        monkeypatch.setattr(session, "now", lambda time=start + seconds: time)
        for phone in wren, isaude:
            asyncio.run(phone.live.beat())
        group.relay.settle()
        wren.draw()
    assert "GM away" in wren.text
    assert wren.live.present == {isaude.live.keys.identity.public}


def test_a_player_cannot_speak_for_the_host_or_for_another():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    before = [one.app.table.dump() for one in (gm, isaude)]
    forged = last_report(group, gm) | {"revision": 2 * 10**12, "roster": [], "setup": {"round": 9}}
    for epoch in 0, 1, 2:
        forged["sheets"] = {
            one.id: {"epoch": epoch, "character": {**one.dump(), "hp": 1}}
            for one in (gm.get("Isaude"), gm.get("Barrow Hound"))
        }
        say(group, wren, forged | {"revision": forged["revision"] + epoch})
    say(group, wren, {"version": 1, "invitations": {}}, "moved")
    assert [one.app.table.dump() for one in (gm, isaude)] == before
    assert isaude.live is not None


def test_a_newer_message_asks_for_an_update_and_unknown_parts_of_a_known_one_are_borne():
    group, gm, wren = playing("dungeon-world", "Wren")
    report = last_report(group, wren)
    say(group, wren, report | {"version": 2})
    assert "Update Scarsheet" in gm.text
    report["revision"] += 5
    next(iter(report["sheets"].values()))["character"] |= {"hp": 2, "wings": 2}
    request = {"id": f"{wren.live.keys.identity.public[:10]}.{report['revision']}", "action": {"do": "fly"}}
    say(group, wren, report | {"weather": "rain", "requests": [request]})
    assert (gm.get("Wren").hp, gm.get("Wren").unknown) == (2, {"wings": 2})
    assert "a request that cannot be read" in gm.text
    gm.tap("Decline")
    assert "a request that cannot be read" not in gm.text


JUNK = [None, True, -1, 10**15, 1.5, "", "<img src=x>", "x" * 3000, [], [[]], [1], {}, {"a": {}}, {"": 1}]


def damaged(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damaged(value[key], chance)
        return value
    return chance.choice(JUNK)


@pytest.mark.slow
@pytest.mark.parametrize("liar", [0, 1], ids=["host", "player"])
def test_no_malformed_report_breaks_a_page_or_changes_anothers_character(liar, capsys):
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    gm.do("attack", who=gm.get("Barrow Hound").id, target=gm.get("Isaude").id)
    hit(gm, "Brannoc", 1)
    wren.do("use_item", who=wren.get("Wren").id, item="Bandages", target=wren.get("Isaude").id)
    wren.do("attack", who=wren.get("Wren").id, target=wren.get("Barrow Hound").id, instead="1")
    sender, chance, own = group.phones[liar], random.Random(liar), isaude.get("Isaude").dump()
    report = last_report(group, sender)
    group.settle()
    group.phones.remove(sender)
    sender.live.link.connection.on_message = lambda *_: None
    for phone in group.phones:
        phone.app.device.wide = True
    for text in "", "[]", "{", '{"version": "1"}', "[" * 5000:
        say(group, sender, text)
        assert "A message could not be read" in isaude.text
    for step in range(1, 250):
        fresh = json.loads(json.dumps(report).replace(f'.{report["requests"][0]["id"][11:]}"', f'.{step}"'))
        message = {key: value for key, value in fresh.items() if key not in ("version", "revision")}
        message = damaged(message, chance)
        head = {"version": 1, "revision": report["revision"] + step}
        say(group, sender, message | head if isinstance(message, dict) else message)
        for phone in group.phones:
            assert "<img" not in phone.page + phone.top
            phone.call(App.close)
        assert capsys.readouterr().err == ""
    isaude.reload()
    assert isaude.live is not None
    assert liar == 0 or isaude.get("Isaude").dump() == own


def test_a_heal_and_a_rest_wait_behind_the_hits_that_a_sleeper_has_yet_to_apply():
    group, gm, sable = playing("roll-1", "Sable")
    me, full = sable.app.character.id, sable.app.character.max_hp
    gm.do("long_rest")
    group.settle()
    sable.sleep()
    gm.do("harm", who=me, damage=3)
    gm.do("be_healed", who=list(gm.app.table.characters)[:3], amount=1)
    gm.do("harm", who=me, damage=1)
    gm.do("long_rest")
    sable.wake()
    group.settle()
    seen = []
    while sable.app.open_forms:
        sable.tap("Apply")
        seen.append(full - sable.app.character.hp)
    assert seen == [3, 2, 0]
