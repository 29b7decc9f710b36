"""What happens as Turns and Rounds pass."""

from pyrules.engine import Hit, Play, Target, end_turn
from pyrules.engine.turns import DamagingClock, EndsTurn, turn_record
from pyrules.games.kleptonomicon.character import Adventurer, living
from pyrules.games.kleptonomicon.conditions import count_down, expire
from pyrules.games.kleptonomicon.falls import add_to_headline, drop
from pyrules.games.kleptonomicon.rescues import owed_rescues, use_rescue_turn
from pyrules.games.kleptonomicon.traps import set_stage


def _announce(play: Play[Adventurer], text: str, who: Adventurer) -> None:
    """A step that must not pass unseen, so it joins the headline."""
    play.step(text, who)
    add_to_headline(play, text)


def _close(play: Play[Adventurer], victim: Adventurer) -> None:
    set_stage(play, victim.id, "closing")
    _announce(play, f"The trap closes on {victim.name}: a Save is due", victim)


def _turn_starts(play: Play[Adventurer], id_: str) -> None:
    character = play.get(id_)
    if character.turn != "due":
        play.put(character.but(turn="due"))
    if character.trap and character.trap.stage == "delayed":
        _close(play, character)


def _turn_ends(play: Play[Adventurer], id_: str, hit: Hit | None = None) -> None:
    character = play.get(id_)
    if character.is_out():
        return
    if character.trap and character.trap.stage == "ultimatum":
        _delay(
            play, character, chosen=id_ == play.setup.turn or (isinstance(hit, EndTurn) and hit.who == id_)
        )
    for victim in owed_rescues(play.characters, id_):
        _announce(play, f"{character.name} gives up their Turn to rescue {victim.name}", character)
        use_rescue_turn(play, id_, victim.id)
    if character.falling:
        drop(play, hit or Hit(), play.get(id_))
    count_down(play, id_)


def _delay(play: Play[Adventurer], victim: Adventurer, *, chosen: bool) -> None:
    """Delaying a trap is the victim's choice, so the end of a Round does not make it for them."""
    if chosen:
        set_stage(play, victim.id, "delayed")
        play.step("The trap waits for the start of their next Turn. Others can try a rescue", victim)
    else:
        _announce(play, f"{victim.name} has still to answer the ultimatum", victim)


def _round_ends(play: Play[Adventurer], hit: Hit | None = None) -> None:
    for id_, character in list(play.characters.items()):
        if character.trap and character.trap.stage == "rescue":
            _close(play, character)
        expire(play, id_, lambda timer: not timer.turns)


class EndTurn(EndsTurn):
    """End one character's Turn, whether or not the order stands at them."""

    do, label = "end_turn", "End Turn"
    who = Target("Who")

    def run(self, play: Play[Adventurer]) -> None:
        self.check_current(play)
        character = living(play.get(self.who))
        play.title = f"End {character.name}’s Turn"
        if self.who in turn_record(play.table()).acted:
            play.step("Their last Turn was over, so this is their next one", character)
        elif self.who in play.setup.order and self.who != play.setup.turn:
            play.step("Out of turn: their one Turn this Round", character)
        play.step("The Turn ends", character)
        end_turn(play, self.who, self)
        if self.who not in play.setup.order:
            play.put(play.get(self.who).but(turn="over"))


CLOCK = DamagingClock(_turn_starts, _turn_ends, _round_ends)
