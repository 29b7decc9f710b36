"""Rounds and the optional turn order, for games with a `Clock`."""

from typing import Any

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Targets
from pyrules.engine.game import Clock
from pyrules.engine.play import Play


def end_turn(play: Play[Any], id_: str) -> None:
    """End one character's turn. If the order stands at them it moves on, and else it will pass them by."""
    _turn_ends(play, id_)
    if play.setup.turn == id_ and id_ in play.setup.order:
        _pass_turn(play, _waiting(play))


def end_round(play: Play[Any]) -> None:
    """End the round, with every turn that is left in it."""
    for id_ in _standing(play, _waiting(play)):
        if id_ != play.setup.turn:
            _turn_starts(play, id_)
        _turn_ends(play, id_)
    _pass_turn(play, [])


def close_ranks(play: Play[Any]) -> None:
    """Take whoever has left the table out of the order. If it was their turn, it passes on."""
    waiting, order = _waiting(play), tuple(id_ for id_ in play.setup.order if id_ in play.characters)
    if order != play.setup.order:
        play.setup = play.setup.but(order=order)
        if play.setup.turn not in order:
            play.setup = play.setup.but(turn="")
            if order:
                _pass_turn(play, waiting)


def _acted(play: Play[Any]) -> tuple[str, ...]:
    """A save may name the turn alone, and then those before it have acted."""
    order, turn = play.setup.order, play.setup.turn
    return play.setup.acted or order[: order.index(turn) if turn in order else 0]


def _waiting(play: Play[Any]) -> list[str]:
    """Whose turn it is, and then those in the order who have not had theirs."""
    acted = set(_acted(play))
    return sorted((id_ for id_ in play.setup.order if id_ not in acted), key=play.setup.turn.__ne__)


def _standing(play: Play[Any], ids: list[str]) -> list[str]:
    return [id_ for id_ in ids if id_ in play.characters and not play.get(id_).is_out()]


def _unordered(play: Play[Any]) -> list[str]:
    """Whoever has no place in the order has a turn that lasts the whole round."""
    return _standing(play, [id_ for id_ in play.characters if id_ not in play.setup.order])


def _pass_turn(play: Play[Any], waiting: list[str]) -> None:
    if not _standing(play, waiting):
        _next_round(play)
        waiting = list(play.setup.order)
    for id_ in _standing(play, waiting)[:1]:
        play.setup = play.setup.but(turn=id_)
        play.step(f"It is {play.get(id_).name}'s turn")
        _turn_starts(play, id_)


def _next_round(play: Play[Any]) -> None:
    for id_ in _unordered(play):
        if id_ not in play.setup.acted:
            _turn_ends(play, id_)
    if round_ends := _clock(play).round_ends:
        round_ends(play)
    play.setup = play.setup.but(round=play.setup.round + 1, acted=())
    play.step(f"Round {play.setup.round} begins")
    for id_ in _unordered(play):
        _turn_starts(play, id_)


def _clock(play: Play[Any]) -> Clock:
    return play.game.clock or Clock()


def _turn_starts(play: Play[Any], id_: str) -> None:
    if turn_starts := _clock(play).turn_starts:
        turn_starts(play, id_)


def _turn_ends(play: Play[Character], id_: str) -> None:
    if turn_ends := _clock(play).turn_ends:
        turn_ends(play, id_)
    if id_ in play.setup.order:
        play.setup = play.setup.but(acted=tuple(dict.fromkeys((*_acted(play), id_))))
    character = play.get(id_)
    if any(effect.turns for effect in character.effects):
        for effect in character.effects:
            if effect.turns == 1:
                play.step(f"{effect.name} ends", character)
        left = (one.but(turns=max(0, one.turns - 1)) for one in character.effects if one.turns != 1)
        play.put(character.but(effects=tuple(left)))


class NextTurn(Action):
    do, label = "next_turn", "Next turn"

    def run(self, play: Play[Character]) -> None:
        if play.setup.turn in play.characters and play.setup.turn in play.setup.order:
            play.title = f"End {play.get(play.setup.turn).name}'s turn"
            end_turn(play, play.setup.turn)
        else:
            play.title = f"End round {play.setup.round}"
            end_round(play)


class SetOrder(Action):
    do, label = "set_order", "Turn order"
    order = Targets("Turn order", default=())

    def run(self, play: Play[Character]) -> None:
        is_new = self.order and not play.setup.order
        turn, acted = play.setup.turn, () if is_new else _acted(play)
        # Until somebody has acted, the turn stays at the top of the order.
        under_way = bool(self.order and acted and turn)
        waiting = [id_ for id_ in self.order if id_ not in acted]
        first = turn if under_way else next(iter(self.order), "")
        play.setup = play.setup.but(order=self.order, turn=first, acted=acted)
        play.title = "Set the turn order" if self.order else "Drop the turn order"
        play.step(", ".join(play.get(id_).name for id_ in self.order) or "Rounds go on without an order")
        if under_way and turn not in self.order:
            play.setup = play.setup.but(turn="")
            _pass_turn(play, waiting)


ACTIONS = (NextTurn, SetOrder)
