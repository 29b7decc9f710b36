"""Lantern Watch: keepers hold off the dark for as long as their nerve and their oil last."""

from collections.abc import Iterator, Sequence

from pyrules import RulesError
from pyrules.engine import (
    REQUIRED,
    Action,
    Character,
    Clock,
    Dice,
    Game,
    Hit,
    Meter,
    Number,
    Offer,
    Pips,
    Play,
    Prompt,
    Ruling,
    Stat,
    Table,
    Target,
    Targets,
    derived,
    names,
)


class Keeper(Character):
    nerve = Meter("Nerve", of="max_nerve")
    max_nerve = Number("Max Nerve", low=1, default=10)
    oil = Pips("Oil", of="max_oil")
    max_oil = Number("Max Oil", high=6, default=3)
    grit = Stat("Grit", high=3, default=1)

    @derived("Ward")
    def ward(self) -> int:
        return self.grit + (1 if self.oil else 0)

    def is_out(self) -> bool:
        return self.nerve == 0

    def badges(self) -> Sequence[str]:
        return ["Broken"] if self.is_out() else []


def frighten(hit: Hit, play: Play[Keeper], keeper: Keeper, dread: int) -> None:
    least = int(play.ruling("least"))
    through = max(dread - keeper.ward, min(dread, least), 0)
    play.step(
        f"{dread} - Ward {keeper.ward} leaves {through}",
        keeper,
        ruling="least" if dread <= keeper.ward else "",
    )
    lost = hit.after_defences(play, through, keeper)
    after = play.put(keeper.but(nerve=max(0, keeper.nerve - lost)))
    play.step(f"Nerve {keeper.nerve} → {after.nerve}", keeper)
    play.chance("break {who}", after.is_out() and not keeper.is_out(), who=keeper)


class Fright(Hit):
    do, label, role = "fright", "Take fright", "take"
    who = Targets("Who")
    dread = Dice("Dread", default=REQUIRED)

    def run(self, play: Play[Keeper]) -> None:
        play.title = f"Fright for {names(map(play.get, self.who))}"
        roll = play.roll(self.dread, "Dread")
        play.step(f"Dread: {roll}")
        for keeper in map(play.get, self.who):
            frighten(self, play, keeper, roll.total)


class Flare(Hit):
    do, label, role = "flare", "Flare", "deal"
    who = Target("Who")
    target = Targets("Target", default=())

    def run(self, play: Play[Keeper]) -> None:
        keeper = play.get(self.who)
        if not keeper.oil:
            raise RulesError(f"{keeper.name} has no Oil to flare with.")
        play.put(keeper.but(oil=keeper.oil - 1))
        roll = play.roll(f"d6+{keeper.grit}", "Flare", who=keeper)
        play.title, play.headline = f"{keeper.name} flares", f"{roll.total} dread"
        play.step(f"Burns 1 Oil: {roll}", keeper)
        for target in map(play.get, self.target):
            frighten(self, play, target, roll.total)


class Rally(Action):
    do, label, role = "rally", "Rally", "heal"
    who = Targets("Who")

    def run(self, play: Play[Keeper]) -> None:
        roll = play.roll("d4", "Rally")
        for keeper in map(play.get, self.who):
            after = play.put(keeper.but(nerve=min(keeper.max_nerve, keeper.nerve + roll.total)))
            play.chart("Nerve regained", after.nerve - keeper.nerve, keeper)
            play.step(f"{roll}, Nerve {keeper.nerve} → {after.nerve}", keeper)


def prompts(table: Table, keeper: Keeper) -> Iterator[Prompt]:
    if keeper.is_out() and not keeper.foe:
        yield Prompt(
            "Broken: rally, or flee the watch.",
            [Offer("Rally now", {"do": "rally", "who": keeper.id})],
            urgent=True,
        )


GAME = Game(
    id="lantern-watch",
    title="Lantern Watch",
    credit="Lantern Watch is Scarsheet's example game, under the MIT licence.",
    character=Keeper,
    actions=(Fright, Flare, Rally),
    rulings=(Ruling("least", "Can a Ward stop all of a fright?", {"0": "Yes", "1": "No, 1 gets through"}),),
    sample={"Wren": {"grit": 2}, "Osk": {"nerve": 4}, "The Hush": {"foe": True, "max_oil": 0}},
    prompts=prompts,
    clock=Clock(),
)
