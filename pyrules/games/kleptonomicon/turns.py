"""What happens as Turns and Rounds pass."""

from pyrules.engine import Clock, Hit, Play, Target, end_turn
from pyrules.games.kleptonomicon.character import Adventurer, living
from pyrules.games.kleptonomicon.conditions import count_down, expire
from pyrules.games.kleptonomicon.falls import drop
from pyrules.games.kleptonomicon.rescues import use_rescue_turn
from pyrules.games.kleptonomicon.traps import set_stage


def _finish_turn(play: Play[Adventurer], id_: str, hit: Hit) -> None:
    character = play.get(id_)
    if character.trap and character.trap.stage == "ultimatum":
        set_stage(play, id_, "delayed")
        play.step("The trap waits for the start of their next Turn. Others can try a rescue", character)
    elif character.trap and character.trap.stage == "delayed":
        _close(play, character)  # Without a turn order, nothing marked this Turn's start.
    for other in list(play.characters.values()):
        if (
            other.trap
            and other.trap.stage == "rescue"
            and id_ in set(other.rescue_order) - set(other.trap.tried)
        ):
            use_rescue_turn(play, id_, other.id)
    if character.falling:
        drop(play, hit, play.get(id_))
    count_down(play, id_)


def _close(play: Play[Adventurer], victim: Adventurer) -> None:
    set_stage(play, victim.id, "closing")
    play.step("The trap closes: a Save is due", victim)


def _turn_starts(play: Play[Adventurer], id_: str) -> None:
    character = play.get(id_)
    if character.turn != "due":
        play.put(character.but(turn="due"))
    if character.trap and character.trap.stage == "delayed":
        _close(play, character)


def _turn_ends(play: Play[Adventurer], id_: str) -> None:
    character = play.get(id_)
    # Outside the order a Turn ends with the Round, and nobody may fall twice in one Round.
    if character.turn == "over" and id_ not in play.setup.order:
        if character.falling:
            play.step("Has had this Round's Turn, and falls on after the next", character)
    elif character.turn != "ending" and not character.is_out():
        _finish_turn(play, id_, Hit())


def _round_ends(play: Play[Adventurer]) -> None:
    for id_, character in list(play.characters.items()):
        if character.trap and character.trap.stage == "rescue":
            _close(play, character)
        expire(play, id_, lambda timer: not timer.turns)


class EndTurn(Hit):
    do, label = "end_turn", "End Turn"
    who = Target("Who")

    def run(self, play: Play[Adventurer]) -> None:
        character = living(play.get(self.who))
        play.title = f"End {character.name}’s Turn"
        if self.who in play.setup.order and self.who != play.setup.turn:
            again = self.who in play.setup.acted
            play.step(f"Out of turn: {'a second Turn' if again else 'their one Turn'} this Round", character)
        play.step("The Turn ends", character)
        _finish_turn(play, self.who, self)  # Here and not in the clock, so that `final` reaches a landing.
        play.put(play.get(self.who).but(turn="ending"))
        end_turn(play, self.who)
        play.put(play.get(self.who).but(turn="due" if self.who in play.setup.order else "over"))


CLOCK = Clock(_turn_starts, _turn_ends, _round_ends)
