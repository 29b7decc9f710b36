"""Actions that every game has: adding, editing and removing characters, and the table's settings."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from pyrules.engine.action import Action, who_of
from pyrules.engine.character import MAX_NAME, Character, Effect, belongings
from pyrules.engine.compound import Data, Maybe, Targets
from pyrules.engine.fields import REQUIRED, Number, Target, Text, Toggle, is_signed, whole
from pyrules.engine.play import Play
from pyrules.engine.record import Record
from pyrules.engine.table import MAX_CHARACTERS, Table, read_rulings
from pyrules.engine.turns import change_order, fill_turn, forget_turns
from pyrules.engine.wording import names
from pyrules.errors import RulesError, quoted


class Editing(Action):
    """An action whose parameter `set` holds new values for the fields of some record."""

    @classmethod
    def subject(cls, table: Table, action: Mapping[str, Any]) -> Record | type[Record]:
        """The record that `action` changes, or the type of the one that it makes."""
        return table.game.character


class Edit(Editing):
    """Set any fields of some characters."""

    do, label = "edit", "Edit"
    who = Targets("Who")
    set = Data("Changes", default=REQUIRED)

    @classmethod
    def subject(cls, table: Table, action: Mapping[str, Any]) -> Record | type[Record]:
        return next(iter(table.named(who_of(action), Character)), table.game.character)

    def run(self, play: Play[Character]) -> None:
        if "id" in self.set:
            raise RulesError("A character's id cannot be changed.")
        for before in map(play.get, self.who):
            after = play.put(before.edited({key: summed(before, key, raw) for key, raw in self.set.items()}))
            for change in _changes(before, after):
                play.step(change, after)
        who = names(map(play.get, self.who))
        brief = len(play.steps) == 1 and len(play.steps[0].text) <= 40
        play.title = f"{who}: {play.steps[0].text}" if brief else f"Edit {who}"
        _follow(play, self.who)
        fill_turn(play)


def _follow(play: Play[Character], ids: Collection[str]) -> None:
    """Let everyone drop what depended on these characters, who were edited or have left."""
    others = {id_: play.characters.get(id_) for id_ in ids}
    for before in list(play.characters.values()):
        if (after := before.after_others_change(others)) is not before:
            for badge in before.badges():
                if badge not in after.badges():
                    play.step(f"{after.name} is no longer {badge}", after)
            play.put(after)


def summed(character: Character, key: str, raw: object) -> object:
    """The new value for a field. Where a number cannot be negative, "+50" or "-5" changes it by that much."""
    field = character.fields.get(key)
    if isinstance(field, Number) and field.low >= 0 and is_signed(raw) and (change := whole(raw)) is not None:
        if character.get(key) + change < 0:
            raise RulesError(
                f"{field.label}: there is only {character.get(key)}, so {-change} cannot come off."
            )
        return character.get(key) + change
    return raw


def _changes(before: Character, after: Character) -> list[str]:
    old, new = Record.report(before), Record.report(after)
    changes = []
    for key, field in after.fields.items():
        if old[key] != new[key]:
            was, now = field.show(before.get(key)), field.show(after.get(key))
            readable = was != now and len(was) + len(now) <= 120
            changes.append(f"{field.label} {was} → {now}" if readable else f"{field.label} changed")
    return changes


class Add(Editing):
    """Add a new character, or several numbered copies."""

    do, label = "add", "Add"
    set = Data("Character", default=REQUIRED)
    count = Number("How many", low=1, high=MAX_CHARACTERS, default=1)

    def run(self, play: Play[Character]) -> None:
        character = play.game.character.create(self.set)
        add_copies(play, character, self.count)
        play.title = f"Add {character.name}" + (f" ×{self.count}" if self.count > 1 else "")


class Duplicate(Action):
    """Add a numbered copy of a character."""

    do, label = "duplicate", "Duplicate"
    who = Target("Who")

    def run(self, play: Play[Character]) -> None:
        original = play.get(self.who)
        if belongings(original, "scar_history"):
            original = original.but(scar_history=())
        add_copies(play, original.as_duplicate().but(name=unnumbered(original.name)), 1, numbered=True)
        play.title = f"Duplicate {original.name}"


def unnumbered(name: str) -> str:
    """A name without the number at its end: "Orc" for "Orc 2"."""
    return re.sub(r" [0-9]{1,4}$", "", name)


def _stem(name: str) -> str:
    return unnumbered(name)[: MAX_NAME - 5]


def add_copies(play: Play[Any], character: Character, count: int, *, numbered: bool = False) -> None:
    """Add copies of a character, numbered on from any with the same name at the table."""
    taken = {other.name for other in play.characters.values()}
    for name in _names_for(character.name, count, taken, numbered=numbered or count > 1):
        join(play, play.seat(character.but(name=name)))


def _names_for(name: str, count: int, taken: Collection[str], *, numbered: bool) -> list[str]:
    numbered = numbered or name in taken
    if not numbered and name != unnumbered(name):
        return [name]
    base = _stem(name)
    numbers = [int(other.removeprefix(unnumbered(other)) or 1) for other in taken if _stem(other) == base]
    if not (numbered or numbers):
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{base} {number}" for number in range(first, first + count)]


def join(play: Play[Character], newcomer: Character) -> None:
    """Note a newcomer's arrival, and put them last in the turn order if there is one."""
    play.step(f"{newcomer.name} joins the table")
    forget_turns(play, [newcomer.id])
    if play.setup.order:
        change_order(play, dict.fromkeys((*play.setup.order, newcomer.id)))


class Remove(Action):
    """Take characters off the table."""

    do, label = "remove", "Delete"
    who = Targets("Who")

    def run(self, play: Play[Character]) -> None:
        play.title = f"Delete {names(map(play.get, self.who))}"
        remove_from_table(play, self.who)


def remove_from_table(play: Play[Character], ids: Collection[str]) -> None:
    """Take characters off the table and out of the turn order."""
    for id_ in ids:
        play.step(f"{play.characters.pop(id_).name} leaves the table")
    _follow(play, ids)
    if play.setup.order:
        change_order(play, (id_ for id_ in play.setup.order if id_ in play.characters))


class AddEffect(Action):
    """Give a condition in the table's own words, which may run out after some turns."""

    do, label, role = "add_effect", "Other condition", "condition"
    who = Targets("Who")
    name = Text(
        "Condition", limit=60, default=REQUIRED, hint="A reminder in your own words. It changes no number."
    )
    turns = Number("Turns", high=999, hint="Counts down as their turns end. 0 lasts until it is cleared.")

    def run(self, play: Play[Character]) -> None:
        if self.turns and play.game.clock is None:
            raise RulesError(f"{play.game.title} has no turns to count, so leave Turns out.")
        effect = Effect({"name": self.name, "turns": self.turns})
        for character in map(play.get, self.who):
            play.put(character.but(effects=(*_without(character, self.name), effect)))
            play.step(f"Now {effect}", character)
        play.title = f"{names(map(play.get, self.who))}: {self.name}"


class ClearEffect(Action):
    """End a condition that is in the table's own words."""

    do, label, role = "clear_effect", "Clear a condition", "follow_up"
    who = Targets("Who")
    name = Text("Condition", default=REQUIRED)

    def run(self, play: Play[Character]) -> None:
        for character in map(play.get, self.who):
            play.put(character.but(effects=_without(character, self.name)))
            play.step(f"No longer {self.name}", character)
        play.title = f"{names(map(play.get, self.who))}: clear {self.name}"


def _without(character: Character, name: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in character.effects if effect.name.casefold() != name.casefold())


class SetTable(Action):
    """Change the table's name, its rulings, or whether it shows the odds."""

    do, label = "set_table", "Table settings"
    name = Maybe(Text("Table name", limit=MAX_NAME, default=REQUIRED))
    show_odds = Maybe(Toggle("Show the odds before a roll"))
    rulings = Data("Rulings")

    def run(self, play: Play[Character]) -> None:
        if self.name is not None:
            play.setup = play.setup.but(name=self.name)
            play.step(f"Name the table {quoted(self.name)}")
        if self.show_odds is not None:
            play.setup = play.setup.but(show_odds=self.show_odds)
            play.step("Show the odds" if self.show_odds else "Hide the odds")
        play.title = "Change a ruling" if self.rulings else play.steps[0].text if play.steps else self.label
        _set_rulings(play, self.rulings)


def _set_rulings(play: Play[Character], given: Mapping[str, Any]) -> None:
    answers = read_rulings(play.game, given)
    for ruling in play.game.rulings:
        if ruling.id in answers:
            play.setup = play.setup.but(rulings={**play.setup.rulings, ruling.id: answers[ruling.id]})
            play.step(f"{ruling.question} {ruling.answers[answers[ruling.id]]}", ruling=ruling.id)


ACTIONS = (Edit, Add, Duplicate, Remove, AddEffect, ClearEffect, SetTable)
