"""Two devices in the middle of a fight, as earlier releases stored them. The files never change."""

import json
from pathlib import Path

from pyrules.engine import Record
from tests.live.group import Group
from tests.page.fake_relay import FakeRelay
from web.app.live import messages
from web.app.screens import links
from web.app.state.navigation import undo

FOLDER = Path(__file__).parents[1] / "formats/frozen"
FROZEN, CROSSED = (json.loads((FOLDER / f"live-{n}.json").read_text("utf-8")) for n in (1, 2))
KINDS = {"report": messages.Report, "presence": messages.Presence, "moved": messages.Moved}


def woken(group, name, frozen=FROZEN):
    phone = group.phone()
    phone.device.data.update(frozen[name])
    phone.reload()
    return phone


def unknown_keys(value):
    if isinstance(value, Record):
        return [*value.unknown, *unknown_keys(tuple(value.given.values()))]
    items = value.values() if hasattr(value, "values") else value if isinstance(value, tuple) else ()
    return [key for item in items for key in unknown_keys(item)]


def test_both_devices_go_live_again_and_finish_what_was_waiting():
    group = Group()
    gm, wren = woken(group, "gm"), woken(group, "player")
    assert [unknown_keys(one.live.peer.ledger) for one in (gm, wren)] == [[], []]
    assert (gm.get("Wren").hp, gm.get("Barrow Hound").hp, len(gm.live.keys.former)) == (19, 8, 1)
    group.settle()
    wren.tap("Apply")
    group.settle()
    assert (gm.get("Wren").hp, gm.get("Barrow Hound").hp) == (14, 7)
    assert "Wren declined “Hit on Wren”" in gm.text


def test_stored_changes_to_the_games_state_are_merged_and_undo_reaches_each_answer():
    group = Group()
    gm, wren = woken(group, "gm", CROSSED), woken(group, "player", CROSSED)
    assert [unknown_keys(one.live.peer.ledger) for one in (gm, wren)] == [[], []]
    group.settle()
    assert gm.app.table.state.recent == wren.app.table.state.recent == ("d6", "d4")
    wren.tap("Change what was sent", "Decline")
    for _ in range(4):
        wren.call(undo)
    group.settle()
    assert (wren.get("Wren").hp, len(wren.live.inbox.waiting())) == (21, 1)


def test_the_first_releases_messages_are_understood():
    for sent in FROZEN["messages"]:
        kind = KINDS[sent["topic"]]
        assert json.loads(messages.encode(messages.decode(kind, sent["text"]))) == json.loads(sent["text"])
    group = Group(relay=FakeRelay(1))  # The first seed would give the watcher the frozen GM's identity.
    room = woken(Group(), "gm").live.keys.invitation
    for sent in FROZEN["messages"]:
        if sent["topic"] != "moved":
            group.relay.send(room.room, room.key, **sent)
    watcher = group.phone()
    watcher.call(links.read, f"#{room.fragment()}")
    group.settle()
    watcher.tap("Just watch")
    assert "Wren HP 19 / 21" in watcher.text
    assert "Barrow Hound Hurt" in watcher.text
