"""Adding, changing and removing one item, move, spell, bonus or hireling."""

from collections.abc import Iterator, Mapping
from typing import Any

from pyrules.engine import REQUIRED, Choice, Play, Record, Table, Target, Text, Toggle
from pyrules.engine.action import who_of
from pyrules.engine.compound import MAX_ITEMS, Data, named_apart
from pyrules.engine.roster import Editing
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.bookkeeping import tell_armor_and_weight
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import LISTS, E, Entry, Item, find, swapped

_SWITCHES = {
    "equipped": ("put away", "equip"),
    "prepared": ("unprepare", "prepare"),
    "on": ("switch off", "switch on"),
}


def with_entry(entries: tuple[E, ...], new: E) -> tuple[E, ...]:
    """The entries with one more. An item that is like a held one only raises its quantity."""
    held = find(entries, new.name)
    if held and isinstance(new, Item) and isinstance(held, Item) and new.stacks_on(held):
        return swapped(entries, held, held.but(quantity=held.quantity + new.quantity))
    if len(entries) >= MAX_ITEMS:
        raise RulesError(f"A list holds {MAX_ITEMS} entries at most.")
    return named_apart((*entries, new))


class SetEntry(Editing):
    """Add, change or remove one entry of a character's gear, moves, spells, bonuses or hirelings."""

    do, label, role = "set_entry", "Change a list", "follow_up"
    who = Target("Who")
    list = Choice("List", LISTS.keys(), default=REQUIRED)
    name = Text("Entry", hint="Left out, a new one is added")
    set = Data("Changes")
    remove = Toggle("Remove it")

    @classmethod
    def subject(cls, table: Table, action: Mapping[str, Any]) -> Record | type[Record]:
        key = cls.list.read(action.get("list"))
        entries = [entry for owner in table.named(who_of(action), Creature) for entry in owner.get(key)]
        return find(entries, action.get("name") or "") or LISTS[key]

    def run(self, play: Play[Creature]) -> None:
        owner = play.get(self.who)
        change = self._change if self.name else self._add
        what, entries = change(play, owner, owner.get(self.list))
        after = play.put(owner.but(**{self.list: named_apart(entries)}))
        play.title = f"{owner.name}: {what}"
        tell_armor_and_weight(play, owner, after)

    def _add(
        self, play: Play[Creature], owner: Creature, entries: tuple[Entry, ...]
    ) -> tuple[str, tuple[Entry, ...]]:
        new = LISTS[self.list].create(self.set)
        after = with_entry(entries, new)
        held = len(after) == len(entries) and find(entries, new.name)
        if isinstance(new, Item) and isinstance(held, Item):
            play.step(f"{held.name}: {held.quantity} → {held.quantity + new.quantity}", owner)
        else:
            play.step(f"Adds {new.name}", owner)
        return f"add {new.name}", after

    def _change(
        self, play: Play[Creature], owner: Creature, entries: tuple[Entry, ...]
    ) -> tuple[str, tuple[Entry, ...]]:
        old = find(entries, self.name)
        if old is None:
            raise RulesError(f"{owner.name} has no {quoted(self.name)} among their {self.list}.")
        if self.remove:
            play.step(f"Removes {old.name}", owner)
            return f"remove {old.name}", tuple(entry for entry in entries if entry is not old)
        new = old.edited(self.set)
        play.step(f"{old.name}: {'; '.join(_differences(old, new)) or 'no change'}", owner)
        only = next(iter(self.set)) if len(self.set) == 1 else ""
        verb = _SWITCHES[only][new.get(only)] if only in _SWITCHES else "change"
        return f"{verb} {old.name}", swapped(entries, old, new)


def _differences(old: Entry, new: Entry) -> Iterator[str]:
    for key, field in new.fields.items():
        if old.get(key) != new.get(key):
            yield f"{field.label.lower()} {field.show(old.get(key))} → {field.show(new.get(key))}"
