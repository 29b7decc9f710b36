"""Changes that several devices make to a game's table-wide state at one moment."""

import random

import pytest

from pyrules import games
from pyrules.engine import Action, ListOf, MapOf, Number, Record, Target, Text
from tests.live.conftest import EXAMPLE
from tests.live.group import Group, playing
from tests.live.test_faults import last_report, say
from web.app.live.game_state import CHANGES_KEPT


class Night(Record):
    doom = Number("Doom", high=500)
    weather = Text("Weather")
    clues = ListOf("Clues", Text("Clue"))
    lamps = MapOf("Lamps", Number("Oil"))


class Watch(Action):
    do, label = "watch", "Watch"
    who = Target("Who")
    doom = Number("Doom")
    weather = Text("Weather")
    clue = Text("Clue")
    lamp = Text("Lamp")

    def run(self, play):
        night = play.state(Night)
        night = night.but(doom=night.doom + self.doom, weather=self.weather or night.weather)
        night = night.but(clues=(*night.clues, self.clue)) if self.clue else night
        play.put_state(night.but(lamps={**night.lamps, self.lamp: 1}) if self.lamp else night)


@pytest.fixture
def group(monkeypatch):
    game = EXAMPLE._replace(state=Night, actions=(*EXAMPLE.actions, Watch))
    monkeypatch.setitem(games._loaded, game.id, game)
    group = Group(game.id)
    for _ in range(2):
        group.gm.do("duplicate", who=group.gm.app.character.id)
    party = [one.name for one in group.gm.app.table.characters.values() if not one.foe]
    group.start()
    for name in party[:3]:
        group.join(f"Play {name}")
    return group


def watch(phone, **changes):
    phone.do("watch", who=phone.app.character.id, **changes)


def state(group):
    group.settle()
    first, *rest = (phone.app.table.state for phone in group.phones)
    assert all(one.dump() == first.dump() for one in rest)
    return first


def test_two_hits_at_once_are_both_recent():
    group, _, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    for phone, die in (wren, "d4"), (isaude, "d6"):
        phone.tap("Take damage", die, f"{die} shows 1", "Apply")
    assert sorted(state(group).recent) == ["d4", "d6"]


def test_changes_that_do_not_conflict_are_all_kept(group):
    for at, phone in enumerate(group.phones[1:]):
        watch(phone, doom=1, clue=f"Clue {at}", lamp=f"Lamp {at}", weather="Fog" * (at > 0))
    night = state(group)
    assert (night.doom, night.weather, len(set(night.clues)), len(night.lamps)) == (3, "Fog", 3, 3)
    assert not any("crossed yours" in phone.text for phone in group.phones)


def test_the_very_same_step_on_two_devices_counts_twice(group):
    for phone in group.phones[1:3]:
        watch(phone, doom=1)
    assert state(group).doom == 2


def test_the_device_whose_change_is_lost_is_told(group):
    phones = dict(zip(("Fog", "Rain"), group.phones[1:], strict=False))
    for weather, phone in phones.items():
        watch(phone, weather=weather, doom=1)
    night = state(group)
    assert night.doom == 2
    for weather, phone in phones.items():
        assert ("a change to Weather crossed yours" in phone.text) == (weather != night.weather)


def test_more_changes_than_are_kept_are_not_lost_silently(group):
    _, first, second, _ = group.phones
    first.sleep()
    for phone, count in (first, CHANGES_KEPT + 1), (second, CHANGES_KEPT + 2):
        for _ in range(count):
            watch(phone, doom=1)
    first.wake()
    assert state(group).doom == 2 * CHANGES_KEPT + 2
    assert "a change to Doom crossed yours" in first.text


def test_a_state_from_the_first_release_is_taken_whole_and_nothing_is_made_twice(group):
    _, first, old, third = group.phones
    watch(first, doom=1)
    state(group)
    group.phones.remove(old)
    report, stamp = last_report(group, old), first.live.peer.ledger.state_stamp
    say(
        group,
        old,
        report | {"revision": report["revision"] + 1, "state": {"stamp": stamp + 1, "data": {"doom": 2}}},
    )
    watch(third, doom=1)
    assert state(group).doom == 3


@pytest.mark.parametrize("seed", range(3))
def test_on_a_bad_network_each_change_counts_once(group, seed):
    chance, relay = random.Random(seed), group.relay
    relay.delay, relay.loss, relay.duplication = 8, 0.2, 0.2
    for _ in range(40):
        phone = chance.choice(group.phones[1:])
        watch(phone, doom=1)
        for _ in range(chance.randrange(4)):
            relay.tick()
        if chance.random() < 0.1:
            phone.reload()
    relay.loss = 0
    group.settle()
    group.beat()
    assert state(group).doom == 40
