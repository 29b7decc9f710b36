"""Foes kept for reuse, fights prepared in advance, and the end of a fight."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine.action import Action
from pyrules.engine.character import MAX_NAME, Character
from pyrules.engine.compound import Data, ListOf, Targets
from pyrules.engine.fields import REQUIRED, Number, Prose, Target, Text
from pyrules.engine.play import Play
from pyrules.engine.roster import add_copies, remove_from_table, unnumbered
from pyrules.engine.table import MAX_CHARACTERS, PreparedFight
from pyrules.engine.wording import counted
from pyrules.errors import RulesError, quoted


def _without(character: Character, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in character.dump().items() if key not in ("id", *keys)}


def _foes(play: Play[Character]) -> list[Character]:
    return [character for character in play.characters.values() if character.foe]


def unhurt(foe: Character) -> dict[str, Any]:
    """A foe's saved fields, without their id and without what a fight has done to them."""
    return _without(foe.as_kept_foe(), "effects", *foe.wear()) | {"foe": True}


def _name_to_keep(play: Play[Character], name: str, fields: Mapping[str, Any]) -> str:
    """A copy loses its number, unless it would then replace a different foe. "Unit 7" is no copy."""
    stem = unnumbered(name)
    if before := next((one for one in play.setup.kept if one.get("name") == stem), None):
        return stem if before == {**fields, "name": stem} else name
    return stem if any(one.name in (stem, f"{stem} 1") for one in play.characters.values()) else name


class KeepFoe(Action):
    """Keep an unhurt copy of a foe for later fights."""

    do, label = "keep_foe", "Keep for reuse"
    who = Target("Who")

    def run(self, play: Play[Character]) -> None:
        foe = play.get(self.who)
        fields = unhurt(foe)
        name = _name_to_keep(play, foe.name, fields)
        kept = fields | {"name": name}
        others = [one for one in play.setup.kept if one.get("name") != name]
        if len(others) < len(play.setup.kept):
            play.headline = f"Replaces the {name} kept before"
        play.setup = play.setup.but(kept=(*others, kept))
        play.title = f"Keep {name} for reuse"
        play.step("Kept unhurt, with its notes", foe)


class _OnKeptFoe(Action):
    name = Text("Name", default=REQUIRED)

    def foe(self, play: Play[Character]) -> Mapping[str, Any]:
        """The kept foe of this name. Its number may be left out if only one fits."""
        named: dict[str, Mapping[str, Any]] = {
            str(foe.get("name")).strip(): foe for foe in reversed(play.setup.kept)
        }
        numbered = [foe for name, foe in named.items() if unnumbered(name) == self.name]
        if self.name in named or len(numbered) == 1:
            return named.get(self.name) or numbered[0]
        raise RulesError(f"No foe is kept as {quoted(self.name)}.")


class ReuseFoe(_OnKeptFoe):
    """Add copies of a kept foe to the table."""

    do, label = "reuse_foe", "Add a kept foe"
    count = Number("How many", low=1, high=MAX_CHARACTERS, default=1)

    def run(self, play: Play[Character]) -> None:
        add_copies(play, play.game.character.load(self.foe(play)).edited({}), self.count)
        play.title = f"Add {self.name}" + (f" ×{self.count}" if self.count > 1 else "")


class ForgetFoe(_OnKeptFoe):
    """Drop a kept foe."""

    do, label = "forget_foe", "Forget a kept foe"

    def run(self, play: Play[Character]) -> None:
        foe = self.foe(play)
        play.setup = play.setup.but(kept=tuple(one for one in play.setup.kept if one is not foe))
        play.title = f"Forget {self.name}"
        play.step(f"{self.name} is no longer kept")


class PrepareFight(Action):
    """Take the foes off the table, and store them as a named fight."""

    do, label = "prepare_fight", "Put this fight aside"
    name = Text("Name of the fight", limit=MAX_NAME, default=REQUIRED, hint="The foes wait under this name.")
    notes = Prose("Notes")

    def run(self, play: Play[Character]) -> None:
        foes = _foes(play)
        if not foes:
            raise RulesError("Add the fight's foes to the table first.")
        if any(fight.name == self.name for fight in play.setup.prepared):
            raise RulesError(f"A fight called {quoted(self.name)} is already prepared. Choose another name.")
        fight = PreparedFight({"name": self.name, "foes": tuple(_without(foe) for foe in foes)})
        fight = fight.but(notes=self.notes) if self.notes else fight
        play.setup = play.setup.but(prepared=(*play.setup.prepared, fight))
        remove_from_table(play, [foe.id for foe in foes])
        play.title, play.headline = f"Prepare {self.name}", f"{counted(len(foes), 'foe')} put aside"


def prepared_fight(play: Play[Character], name: str) -> PreparedFight:
    """The prepared fight of this name."""
    for fight in play.setup.prepared:
        if fight.name == name:
            return fight
    raise RulesError(f"No fight is prepared as {quoted(name)}.")


class _OnPreparedFight(Action):
    name = Text("Name of the fight", default=REQUIRED)


class StartFight(_OnPreparedFight):
    """Add copies of a prepared fight's foes to the table."""

    do, label = "start_fight", "Start a prepared fight"

    def run(self, play: Play[Character]) -> None:
        for foe in prepared_fight(play, self.name).foes:
            add_copies(play, play.game.character.load(foe), 1)
        play.title = f"Start {self.name}"


class ForgetFight(_OnPreparedFight):
    """Drop a prepared fight."""

    do, label = "forget_fight", "Forget a prepared fight"

    def run(self, play: Play[Character]) -> None:
        fight = prepared_fight(play, self.name)
        play.setup = play.setup.but(prepared=tuple(one for one in play.setup.prepared if one is not fight))
        play.title = f"Forget {self.name}"
        play.step(f"{self.name} is no longer prepared")


class ReviseFight(_OnPreparedFight):
    """Give a prepared fight other foes."""

    do, label, role = "revise_fight", "Change a prepared fight", "follow_up"
    foes = ListOf("Foes", Data("Foe"), default=REQUIRED, hidden=True)

    def run(self, play: Play[Character]) -> None:
        fight, foes = prepared_fight(play, self.name), _read_foes(play, self.foes)
        revised = fight.but(foes=tuple(map(_without, foes)))
        prepared = tuple(revised if one is fight else one for one in play.setup.prepared)
        play.setup = play.setup.but(prepared=prepared)
        play.title = f"Change {self.name}"
        play.step(f"It had {counted(len(fight.foes), 'foe')}, and now has {len(foes)}")


class ChangeFoes(Action):
    """Take some foes off the table and add others, in one step."""

    do, label, role = "change_foes", "Change the foes", "follow_up"
    remove = Targets("Foes who leave", default=(), hidden=True)
    add = ListOf("Foes who join", Data("Foe"), hidden=True)

    def run(self, play: Play[Character]) -> None:
        if friends := [one for one in map(play.get, self.remove) if not one.foe]:
            raise RulesError(f"{friends[0].name} is not a foe.")
        joining = _read_foes(play, self.add)
        alike = Counter(foe.name for foe in joining)
        remove_from_table(play, self.remove)
        for foe in joining:
            add_copies(play, foe, 1, numbered=alike[foe.name] > 1)


def _read_foes(play: Play[Character], foes: Sequence[Mapping[str, Any]]) -> list[Character]:
    return [play.game.character.load({**foe, "foe": True}).edited({}) for foe in foes]


class EndFight(Action):
    """Remove the foes and the turn order, and go back to round 1."""

    do, label = "end_fight", "End the fight"

    def run(self, play: Play[Character]) -> None:
        foes = _foes(play)
        play.setup = play.setup.but(round=1, order=(), turn="", started=(), acted=())
        remove_from_table(play, [foe.id for foe in foes])
        play.headline = f"{counted(len(foes), 'foe')} cleared" if foes else ""
        play.step("The party stays as it is, wounds and all")
        for before in list(play.characters.values()):
            if (after := before.after_fight_ends()) is not before:
                play.step("What lasted only for the fight ends", play.put(after))


ACTIONS = (
    KeepFoe,
    ReuseFoe,
    ForgetFoe,
    PrepareFight,
    StartFight,
    ForgetFight,
    ReviseFight,
    ChangeFoes,
    EndFight,
)
