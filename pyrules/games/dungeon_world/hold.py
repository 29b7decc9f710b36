"""Spending the hold that a move gave."""

from pyrules.engine import REQUIRED, Action, Maybe, Number, Play, Target, Targets, Text
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.basic_moves import DEFEND, basic_move
from pyrules.games.dungeon_world.bookkeeping import hold_of, set_hold
from pyrules.games.dungeon_world.character import Creature, check_can_act
from pyrules.games.dungeon_world.effects import SPENDING
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.evaluator import Occasion
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.giving import Details
from pyrules.games.dungeon_world.move_options import options_named


def holding(hero: Creature) -> list[tuple[Move, int]]:
    """Each move that they have hold for, with how much."""
    moves = {move.name: move for move in (*hero.sources, *hero.moves, *hero.spells)}
    held = [(moves.get(name) or Move({"name": name}), hold) for name, hold in hero.holds.items()]
    return [(move, hold) for move, hold in ((DEFEND, hero.hold), *held) if hold]


def spending_options(move: Move) -> tuple[str, ...]:
    """What a move's hold can be spent on. Options that its roll lets the player choose are not these."""
    return () if move.choose_strong else move.options


class SpendHold(Action):
    """Spend a move's hold, and get what it buys."""

    do, label, role = "spend_hold", "Spend hold", "follow_up"
    who = Target("Who")
    name = Text("Move", default=REQUIRED)
    amount = Number("Hold to spend", low=1, high=99, default=1)
    option = Text("On what", limit=500)
    target = Targets("Target", default=())
    ally = Maybe(Target("Ally"))

    def move_for(self, hero: Creature) -> Move:
        """The move whose hold is spent. Raises RulesError if they have none for it."""
        name = DEFEND.name if basic_move(self.name) is DEFEND else hero.holder(self.name)
        held = holding(hero)
        for move, _ in held:
            if move.name == name:
                return move
        others = ", ".join(f"{move.name} {hold}" for move, hold in held) or "none"
        raise RulesError(f"{hero.name} has no hold for {quoted(self.name)}. They have: {others}.")

    def run(self, play: Play[Creature]) -> None:
        hero = check_can_act(play.get(self.who))
        move = self.move_for(hero)
        had = hold_of(hero, move.name)
        if self.amount > had:
            raise RulesError(f"{hero.name} has only {had} hold for {move.name}.")
        play.title, play.headline = f"{hero.name} spends {move.name} hold", f"{had - self.amount} left"
        play.step(f"{move.name} hold {had} → {had - self.amount}", hero)
        options = options_named(move.but(options=spending_options(move)), (self.option,) * bool(self.option))
        for option in options:
            play.step(f"Chosen: {option}", hero)
        occasion = Occasion([SPENDING], move, targets=self.target, options=options)
        give(play, hero, occasion, Details(self.ally or "", times=self.amount), only=move)
        set_hold(play, play.get(hero.id), move.name, had - self.amount)
