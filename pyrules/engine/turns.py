"""Rounds and the optional turn order, for games with a `Clock`.

`Setup.started` and `Setup.acted` record whose turn has started and ended this round, in the order or not.
Only the end of a turn or of the round moves the round on: a change of order or of company never does.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Maybe, Targets
from pyrules.engine.counters import refill
from pyrules.engine.fields import Number, Target, Text
from pyrules.engine.game import Clock
from pyrules.engine.hit import Hit
from pyrules.engine.play import Play
from pyrules.engine.table import Table
from pyrules.errors import RulesError


class DamagingClock(Clock):
    """A clock that can deal damage. `turn_ends` and `round_ends` also get the action, as `hit`."""


class TurnRecord(NamedTuple):
    """The ids of those whose turn has started this round, and of those whose turn has also ended."""

    started: tuple[str, ...]
    acted: tuple[str, ...]


def turn_record(table: Table) -> TurnRecord:
    """Who has started and who has had this round's turn."""
    setup = table.setup
    if "started" in setup.given:
        return TurnRecord(setup.started, setup.acted)
    # A save from the first release has no `started`, and may name only the turn.
    order, turn = setup.order, setup.turn
    outside = [one for one in table.characters.values() if one.id not in order]
    acted = setup.acted or order[: order.index(turn) if turn in order else 0]
    acted += tuple(one.id for one in outside if one.saved_as_having_acted() and one.id not in acted)
    started = (*acted, turn, *(one.id for one in outside if setup.round > 1))
    return TurnRecord(tuple(filter(None, dict.fromkeys(started))), acted)


def may_end_turn(table: Table, id_: str) -> bool:
    """Whether they have a turn to end. A table with no order may not count rounds, so there it is true."""
    return not table.setup.order or id_ not in turn_record(table).acted


def end_turn(play: Play[Any], id_: str, hit: Hit | None = None) -> None:
    """End one character's turn. If it was theirs in the order, the turn passes on."""
    if not may_end_turn(play.table(), id_):
        raise RulesError(f"{play.get(id_).name} has already had a turn in round {play.setup.round}.")
    clock = _clock(play, hit)
    if id_ in _record(play).acted:
        forget_turns(play, [id_])
    _finish(play, clock, id_)
    if play.setup.turn == id_ and id_ in play.setup.order:
        fill_turn(play)
        if not play.setup.turn:
            end_round(play, hit)


def end_round(play: Play[Any], hit: Hit | None = None) -> None:
    """End the round, with every turn that is left in it."""
    clock, outside = _clock(play, hit), [id_ for id_ in play.characters if id_ not in play.setup.order]
    _record(play)
    for id_ in _waiting(play, (play.setup.turn, *play.setup.order, *outside)):
        _finish(play, clock, id_)
    if clock.round_ends:
        clock.round_ends(play)
    refill(play, "end_round", [id_ for id_, one in play.characters.items() if not one.is_out()])
    play.setup = play.setup.but(round=play.setup.round + 1, turn="", started=(), acted=())
    play.step(f"Round {play.setup.round} begins")
    for id_ in _waiting(play, outside):  # Outside the order, a turn lasts the whole round.
        _start(play, clock, id_)
    fill_turn(play)


def fill_turn(play: Play[Any]) -> None:
    """If nobody holds the turn, give it to the first in the order who is still waiting for theirs."""
    order, turn = play.setup.order, play.setup.turn
    if not (order or turn):
        return
    if turn in _record(play).acted or turn not in order:
        _give_turn(play, next(_waiting(play, order), ""))


def forget_turns(play: Play[Any], ids: Collection[str]) -> None:
    """Strike these characters from the round's record, so that each has a turn to come."""
    if play.game.clock and any(id_ in turn_record(play.table()).started for id_ in ids):
        started, acted = (tuple(id_ for id_ in listed if id_ not in ids) for listed in _record(play))
        play.setup = play.setup.but(started=started, acted=acted)


def change_order(play: Play[Any], order: Iterable[str]) -> None:
    """Replace the order. Whoever holds the turn keeps it while they have a place."""
    _record(play)
    play.setup = play.setup.but(order=tuple(order))
    fill_turn(play)


def _record(play: Play[Any]) -> TurnRecord:
    """The record, written into the setup if the save had none."""
    record = turn_record(play.table())
    if "started" not in play.setup.given:
        play.setup = play.setup.but(**record._asdict())
    return record


def _waiting(play: Play[Any], ids: Iterable[str]) -> Iterator[str]:
    """Lazy, since one turn's end can put the next character out."""
    for id_ in ids:
        if id_ in play.characters and id_ not in play.setup.acted and not play.get(id_).is_out():
            yield id_


def _clock(play: Play[Any], hit: Hit | None = None) -> Clock:
    clock = play.game.clock or Clock()
    if hit is None or not isinstance(clock, DamagingClock):
        return clock
    hooks: Iterable[Any] = (clock.turn_ends, clock.round_ends)
    return Clock(clock.turn_starts, *(hook and partial(hook, hit=hit) for hook in hooks))


def _give_turn(play: Play[Any], id_: str) -> None:
    if id_ != play.setup.turn:
        play.setup = play.setup.but(turn=id_)
        if id_:
            play.step(f"It is {play.get(id_).name}'s turn")
            _start(play, _clock(play), id_)


def _start(play: Play[Any], clock: Clock, id_: str) -> None:
    if id_ not in play.setup.started:
        play.setup = play.setup.but(started=(*play.setup.started, id_))
        if clock.turn_starts:
            clock.turn_starts(play, id_)


def _finish(play: Play[Character], clock: Clock, id_: str) -> None:
    _start(play, clock, id_)
    if clock.turn_ends:
        clock.turn_ends(play, id_)
    refill(play, "end_turn", [id_])
    play.setup = play.setup.but(acted=(*play.setup.acted, id_))
    character = play.get(id_)
    if any(effect.turns for effect in character.effects):
        for effect in character.effects:
            if effect.turns == 1:
                play.step(f"{effect.name} ends", character)
        left = (one.but(turns=max(0, one.turns - 1)) for one in character.effects if one.turns != 1)
        play.put(character.but(effects=tuple(left)))


class EndsTurn(Hit):
    """An action that ends a turn or a round. `round` and `turn` say which, so that a repeat is refused."""

    round = Maybe(Number("Round to end"), hidden=True)
    turn = Maybe(Text("Turn to end"), hidden=True)

    def check_current(self, play: Play[Any]) -> None:
        """Refuse the action if the round or the turn that it names is not the current one."""
        setup = play.setup
        if self.round not in (None, setup.round) or self.turn not in (None, setup.turn):
            holder = play.characters.get(setup.turn)
            whose = f", and {holder.name}'s turn" if holder else ""
            raise RulesError(f"The turn has moved on: it is now round {setup.round}{whose}.")


class NextTurn(EndsTurn):
    """End the current turn, or the round if it is nobody's turn."""

    do, label = "next_turn", "Next turn"

    def run(self, play: Play[Character]) -> None:
        self.check_current(play)
        turn = play.setup.turn
        if turn in play.characters and turn in play.setup.order and may_end_turn(play.table(), turn):
            play.title = f"End {play.get(turn).name}'s turn"
            end_turn(play, turn, self)
            return
        play.setup = play.setup.but(**_record(play)._asdict(), turn="")
        fill_turn(play)  # Someone in the order may be back on their feet.
        if not play.setup.turn:
            play.title = f"End round {play.setup.round}"
            end_round(play, self)


class EndRound(EndsTurn):
    """End the round at once. A game that wants it lists it among its actions."""

    do, label = "end_round", "End the round"

    def run(self, play: Play[Character]) -> None:
        self.check_current(play)
        play.title = f"End round {play.setup.round}"
        end_round(play, self)


class SetOrder(Action):
    """Set, change or drop the turn order."""

    do, label = "set_order", "Turn order"
    order = Targets("Turn order", default=())
    turn = Maybe(Target("Whose turn"), hidden=True)

    def run(self, play: Play[Character]) -> None:
        play.title = "Set the turn order" if self.order else "Drop the turn order"
        play.step(", ".join(play.get(id_).name for id_ in self.order) or "Rounds go on without an order")
        # Until a fight's first turn has ended, the order is still being drawn up.
        under_way = bool(_record(play).acted) or play.setup.round > 1
        waiting = list(_waiting(play, self.order))
        if self.turn and self.turn not in waiting:
            raise RulesError(f"{play.get(self.turn).name} has no turn to come in this order.")
        held = play.setup.turn if under_way and play.setup.turn in waiting else ""
        play.setup = play.setup.but(order=self.order)
        _give_turn(play, self.turn or held or next(iter(waiting), ""))


ACTIONS = (NextTurn, SetOrder)
