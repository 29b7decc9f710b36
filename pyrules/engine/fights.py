"""Foes kept for reuse, fights prepared in advance, and the end of a fight."""

from typing import Any

from pyrules.engine.action import Action
from pyrules.engine.character import MAX_NAME, Character
from pyrules.engine.fields import REQUIRED, Target, Text
from pyrules.engine.play import Play
from pyrules.engine.roster import seat_copies, unnumbered, unseat
from pyrules.engine.table import PreparedFight
from pyrules.engine.wording import counted
from pyrules.errors import RulesError, quoted


def _without(character: Character, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in character.dump().items() if key not in ("id", *keys)}


def _foes(play: Play[Character]) -> list[Character]:
    return [character for character in play.characters.values() if character.foe]


class KeepFoe(Action):
    do, label = "keep_foe", "Keep for reuse"
    who = Target("Who")

    def run(self, play: Play[Character]) -> None:
        foe = play.get(self.who)
        name = unnumbered(foe.name)
        kept = _without(foe, "effects", *foe.wear()) | {"name": name, "foe": True}
        play.setup = play.setup.but(kept=(*(one for one in play.setup.kept if one.get("name") != name), kept))
        play.title = f"Keep {name} for reuse"
        play.step("Kept unhurt, with its notes", foe)


class ForgetFoe(Action):
    do, label = "forget_foe", "Forget a kept foe"
    name = Text("Name", default=REQUIRED)

    def run(self, play: Play[Character]) -> None:
        rest = tuple(one for one in play.setup.kept if one.get("name") != self.name)
        if len(rest) == len(play.setup.kept):
            raise RulesError(f"No foe is kept as {quoted(self.name)}.")
        play.setup = play.setup.but(kept=rest)
        play.title = f"Forget {self.name}"
        play.step(f"{self.name} is no longer kept")


class PrepareFight(Action):
    do, label = "prepare_fight", "Put this fight aside"
    name = Text("Name of the fight", limit=MAX_NAME, default=REQUIRED, hint="The foes wait under this name.")

    def run(self, play: Play[Character]) -> None:
        foes = _foes(play)
        if not foes:
            raise RulesError("Add the fight's foes to the table first.")
        if any(fight.name == self.name for fight in play.setup.prepared):
            raise RulesError(f"A fight called {quoted(self.name)} is already prepared. Choose another name.")
        fight = PreparedFight({"name": self.name, "foes": tuple(_without(foe) for foe in foes)})
        play.setup = play.setup.but(prepared=(*play.setup.prepared, fight))
        unseat(play, [foe.id for foe in foes])
        play.title, play.headline = f"Prepare {self.name}", f"{counted(len(foes), 'foe')} put aside"


class _OnPreparedFight(Action):
    name = Text("Name of the fight", default=REQUIRED)

    def fight(self, play: Play[Character]) -> PreparedFight:
        for fight in play.setup.prepared:
            if fight.name == self.name:
                return fight
        raise RulesError(f"No fight is prepared as {quoted(self.name)}.")


class StartFight(_OnPreparedFight):
    do, label = "start_fight", "Start a prepared fight"

    def run(self, play: Play[Character]) -> None:
        for foe in self.fight(play).foes:
            seat_copies(play, play.game.character.load(foe), 1)
        play.title = f"Start {self.name}"


class ForgetFight(_OnPreparedFight):
    do, label = "forget_fight", "Forget a prepared fight"

    def run(self, play: Play[Character]) -> None:
        fight = self.fight(play)
        play.setup = play.setup.but(prepared=tuple(one for one in play.setup.prepared if one is not fight))
        play.title = f"Forget {self.name}"
        play.step(f"{self.name} is no longer prepared")


class EndFight(Action):
    do, label = "end_fight", "End the fight"

    def run(self, play: Play[Character]) -> None:
        foes = _foes(play)
        play.setup = play.setup.but(round=1, order=(), turn="")
        unseat(play, [foe.id for foe in foes])
        play.headline = f"{counted(len(foes), 'foe')} cleared"
        play.step("The party stays as it is, wounds and all")


ACTIONS = (KeepFoe, ForgetFoe, PrepareFight, StartFight, ForgetFight, EndFight)
