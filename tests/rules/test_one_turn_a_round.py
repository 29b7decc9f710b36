"""However a fight is rearranged, everyone has one turn a round."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Table
from pyrules.engine.history import History
from pyrules.engine.turns import turn_record
from pyrules.games import BUILT_IN, load_game
from pyrules.scenario import table_with
from tests.rules.support import submitted

CLOCKED = [id_ for id_ in BUILT_IN if load_game(id_).clock]
LONG = 90
TIMED = {"effects": [{"name": "Timed", "turns": LONG}]}
# What each game counts by itself: a timed condition, or Bleeding with HP to spare.
EXTRA = {
    "kleptonomicon": {"conditions": {"slowed": 1}, "timers": [{"name": "slowed", "turns": LONG}]},
    "maso": {"conditions": ["bleeding"], "max_hp": 999},
}


def watched(game, seen):
    """The game with a clock that also notes each start and end of a turn in `seen`."""

    def noting(kind, hook):
        def note(play, id_, **hit):
            seen.append((kind, play.setup.round, id_))
            return hook and hook(play, id_, **hit)

        return note

    starts, ends, round_ends = game.clock
    return game._replace(clock=type(game.clock)(noting("start", starts), noting("end", ends), round_ends))


def any_action(rng, table, fields, number):
    ids = list(table.characters)
    one = rng.choice(ids or ["nobody"])
    moved = [id_ for id_ in table.setup.order if id_ != one]
    moved.insert(rng.randint(0, len(moved)), one)
    # With no order, a second End Turn is that player's next Turn, and the table counts no rounds.
    own_end = table.setup.order or one not in turn_record(table).acted
    return rng.choice(
        [
            *[{"do": "next_turn"}] * 6,
            *[{"do": "end_turn", "who": one} if own_end else {"do": "next_turn"}] * 3,
            *[{"do": "set_order", "order": moved}] * 3,
            *[{"do": "add", "set": fields | {"name": f"New{number}", "foe": number % 2 == 0}}] * 2,
            {"do": "end_round"},
            {"do": "set_order", "order": rng.sample(ids, rng.randint(0, len(ids)))},
            {"do": "set_order"},
            {"do": "duplicate", "who": one},
            {"do": "remove", "who": one},
            {"do": "edit", "who": one, "set": {"status": "dead"}},
            {"do": "edit", "who": one, "set": {"status": "ok"}},
            {"do": "prepare_fight", "name": "Later"},
            {"do": "start_fight", "name": "Later"},
            {"do": "end_fight"},
        ]
    )


def timers(character):
    return [one.turns for one in (*character.effects, *getattr(character, "timers", ()))]


def check_step(action, before, after, seen, so_far):
    """Gives the starts and ends of the round that the table is in afterwards."""
    events = Counter([*so_far, *seen])
    assert max(events.values(), default=1) == 1
    assert all(("start", round_, id_) in events for _, round_, id_ in events)
    stayed = [
        (one, after.characters[id_]) for id_, one in before.characters.items() if id_ in after.characters
    ]
    new_round = after.setup.round > before.setup.round
    if new_round:
        assert action["do"] in ("next_turn", "end_turn", "end_round")
        assert after.setup.round == before.setup.round + 1
    for was, now in stayed:
        ended = ("end", before.setup.round, was.id)
        assert ended in events or was.is_out() or not new_round
        if not was.is_out():
            assert timers(now) == [turns - (ended in seen) for turns in timers(was)]
        if before.game.id == "maso":
            assert (now.hp < was.hp) == (new_round and not was.is_out())
    current = [event for event in events if event[1] == after.setup.round and action["do"] != "end_fight"]
    return [event for event in current if event[2] in after.characters]


def check_record(table, so_far):
    record, setup = turn_record(table), table.setup
    for kind, ids in zip(("start", "end"), record, strict=True):
        assert set(ids) & set(table.characters) == {id_ for what, _, id_ in so_far if what == kind}
    waiting = [id_ for id_ in setup.order if id_ not in record.acted]
    if setup.turn:
        assert setup.turn in waiting
        assert setup.turn in record.started
    else:
        assert all(table.characters[id_].is_out() for id_ in waiting)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game_id", CLOCKED)
def test_nobody_acts_twice_or_is_skipped_and_each_timer_counts_once(game_id, seed):
    rng, seen, fields = random.Random(seed), [], TIMED | EXTRA.get(game_id, {})
    game = watched(load_game(game_id), seen)
    table = table_with(game, {"Ava": fields, "Bo": fields, "Orc": fields | {"foe": True}})
    history, rounds, ends = History(), [[]], 0
    for number in range(80):
        if history.done and rng.random() < 0.1:
            table, history = history.undo(table)
            rounds.pop()
        else:
            action = any_action(rng, table, fields, number)
            with suppress(RulesError):
                seen.clear()
                after, history, _ = submitted(table, history, action, RandomDice(number))
                once = seen[len(seen) // 2 :]  # `submitted` resolves the action twice.
                rounds.append(check_step(action, table, after, once, rounds[-1]))
                table, ends = Table.load(game, after.dump()), ends + len(once)
        check_record(table, rounds[-1])
    assert ends > 10
