"""Dungeon World: what a fight needs on top, and the rest of the character a tap away."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pyrules.engine import Offer, Table
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import STATS

from ...state import App
from ...ui.form import Form
from ...ui.html import Node
from ...view import Forms, View
from .. import signed
from . import care, creation, entries, hits, rolls
from .sheet import row_health, sheet


class DungeonWorldView(View):
    forms: ClassVar[Forms] = {
        "take_damage": hits.take_damage,
        "hazard": hits.hazard,
        "attack": hits.attack,
        "move": rolls.move,
        "last_breath": rolls.last_breath,
        "heal": care.heal,
        "give_healing": care.give_healing,
        "use_item": care.use_item,
        "coins": entries.coins_form,
        "recover": care.recover,
        "level_up": care.level_up,
        "set_entry": entries.entry_form,
    }
    put_off = ("set_entry",)

    def sheet(self, app: App, character: Creature) -> Node:
        return sheet(character)

    def health(self, character: Creature) -> Node:
        return row_health(character)

    def bar(self, table: Table, character: Creature) -> Sequence[Offer | None]:
        return () if character.is_out() else super().bar(table, character)

    def printed(self, character: Creature, key: str) -> str:
        number = super().printed(character, key)
        return f"{number} ({signed(character.modifier(key))})" if key in STATS else number

    def prefilled(self, table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
        return hits.armed(table, action) if action["do"] == "attack" else action

    def create(self, form: Form) -> Node:
        return creation.adventurer(form)

    def create_foe(self, form: Form) -> Node:
        return creation.monster(form)

    def edit(self, form: Form) -> Node:
        return creation.edit(form)


VIEW = DungeonWorldView()
