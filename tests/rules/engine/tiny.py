"""A game with one of everything that the engine offers."""

from pyrules.dice import RandomDice
from pyrules.engine import (
    REQUIRED,
    Action,
    Character,
    Clock,
    Dice,
    Game,
    Hit,
    ListOf,
    MapOf,
    Maybe,
    Meter,
    Number,
    Record,
    Ruling,
    Target,
    Targets,
    Text,
    derived,
)
from pyrules.scenario import perform, table_with


class Brawler(Character):
    hp = Meter("HP", of="max_hp")
    max_hp = Number("Max HP", low=1, default=10)
    armor = Number("Armor")
    gear = ListOf("Gear", Text("Item"))
    skills = MapOf("Skills", Number("Rank"))

    @derived("Wounds")
    def wounds(self):
        return self.max_hp - self.hp

    def is_out(self):
        return self.hp == 0


class Ticks(Record):
    seen = ListOf("Seen", Text("Event"))


class Punch(Hit):
    do, label = "punch", "Punch"
    who = Targets("Who")
    damage = Dice("Damage", default=REQUIRED)
    then = Dice("A second roll")
    fall = Maybe(Text("Fall"), hidden=True)

    def run(self, play):
        total = play.roll(self.damage, "Damage").total
        total += play.roll(self.then, "More").total if self.then else 0
        for victim in map(play.get, self.who):
            damage = self.after_defences(play, max(0, total - victim.armor), victim)
            after = play.put(victim.but(hp=max(0, victim.hp - damage)))
            play.step(f"HP {victim.hp} → {after.hp}", victim, ruling="floor")
            play.chance(f"floor {victim.name}", after.is_out())
            if after.is_out():
                play.choose("fall", self.fall, "Which way?", {"left": "Left", "right": "Right"})
                play.offer("Gloat", "doubles", who=victim.id)


class Doubles(Action):
    do, label = "doubles", "Doubles"
    who = Target("Who")

    def run(self, play):
        first, second = play.roll("2d6", "Doubles", by_faces=True).faces
        play.chance("roll doubles", first == second)
        play.chance("roll a 7", max(first, second) == 7, never="A d6 has no 7")


def tick(play, event):
    ticks = play.state(Ticks)
    play.put_state(ticks.but(seen=(*ticks.seen, event)))


GAME = Game(
    id="tiny",
    title="Tiny",
    credit="",
    character=Brawler,
    actions=(Punch, Doubles),
    rulings=(
        Ruling("halves", "Round how?", {"down": "Down", "up": "Up"}),
        Ruling.fixed("floor", "Floor?", "0"),
    ),
    state=Ticks,
    clock=Clock(
        turn_starts=lambda play, id_: tick(play, f"+{id_}"),
        turn_ends=lambda play, id_: tick(play, f"-{id_}"),
        round_ends=lambda play: tick(play, "round"),
    ),
)


def table(**party):
    return table_with(GAME, party or {"Ava": {}, "Bo": {}, "Cyr": {}})


def played(start, *actions):
    for action in actions:
        start = perform(start, action, RandomDice(0)).table
    return start


def names(at):
    return [character.name for character in at.characters.values()]
