"""Making a monster, and finding its treasure. The tables behind both load on first use."""

from pyrules.engine import (
    REQUIRED,
    Action,
    Character,
    Choice,
    Group,
    ListOf,
    Maybe,
    Number,
    Play,
    Prose,
    Target,
    Text,
    Toggle,
)
from pyrules.engine.fights import KeepFoe
from pyrules.engine.roster import add_copies
from pyrules.engine.table import MAX_CHARACTERS
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import Item

_ANSWER = Text("Answer", default=REQUIRED)


class MakeMonster(Action):
    """Add a monster whose figures follow from the answers to the book's questions."""

    do, label, role, lengthy = "make_monster", "Monster questions", "follow_up", True
    name = Text("Name", limit=100, default="Monster")
    count = Number("How many", low=1, high=MAX_CHARACTERS, default=1)
    organization = Text("Organization", default="group")
    size = Text("Size", default="human")
    defense = Text("Defense", default="flesh")
    known_for = ListOf("Known for", _ANSWER, once=True)
    attack = Text("Its usual attack", limit=100)
    armaments = ListOf("Armaments", _ANSWER, once=True)
    traits = ListOf("Traits", _ANSWER, once=True)
    instinct = Text("Instinct")
    monster_moves = Prose("Monster moves")
    qualities = Text("Special qualities")
    keep = Toggle("Keep for reuse", default=True)

    def run(self, play: Play[Character]) -> None:
        from pyrules.games.dungeon_world.monster_questions import monster_from, workings

        monster = monster_from(self)
        for text, ruling in workings(self):
            play.step(text, ruling=ruling)
        play.step(f"In all: {monster.damage} · {monster.max_hp} HP · {monster.armor} armor")
        add_copies(play, monster, self.count)
        if self.keep:
            KeepFoe({"who": list(play.characters)[-1]}).run(play)
        play.title = f"Make {monster.name}" + f" ×{self.count}" * (self.count > 1)


class Treasure(Action):
    """Roll on the treasure table. What is found goes to the `target`, or is offered to the party."""

    do, label, role = "treasure", "Treasure", "follow_up"
    who = Maybe(Target("Monster"))
    die = Maybe(Choice("Its damage die", {die: die for die in ("d4", "d6", "d8", "d10", "d12")}))
    traits = Maybe(ListOf("Traits", _ANSWER, once=True))
    target = Maybe(Target("Who takes it"))

    def run(self, play: Play[Creature]) -> None:
        from pyrules.games.dungeon_world import treasure

        monster = play.get(self.who) if self.who else None
        play.title = f"Treasure of {monster.name}" if monster else self.label
        haul = treasure.roll_treasure(play, monster, self.die, self.traits)
        if self.target:
            treasure.hand_over(play, play.get(self.target), haul)
        else:
            treasure.offer_to_party(play, haul)


class TakeTreasure(Action):
    """Give someone a treasure that was rolled before."""

    do, label, role = "take_treasure", "Take the treasure", "follow_up"
    target = Target("Who takes it")
    coins = Number("Coins", high=Creature.coins.high)
    items = ListOf("Items", Group("Item", Item))

    def run(self, play: Play[Creature]) -> None:
        from pyrules.games.dungeon_world import treasure

        haul = treasure.Haul(self.coins, self.items)
        taker = play.get(self.target)
        play.title, play.headline = f"{taker.name} takes the treasure", f"{taker.name}: {haul}"
        treasure.hand_over(play, taker, haul)
