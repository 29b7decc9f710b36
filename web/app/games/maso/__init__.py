"""M.A.S.O: HP beside a body, over slots for Injuries and Wounds."""

from collections.abc import Sequence
from typing import ClassVar

from pyrules.engine import Offer, Table
from pyrules.games.maso.character import Combatant
from pyrules.games.maso.death import defiance

from ...state import App
from ...ui.form import Form
from ...ui.html import Node
from ...ui.widgets import gauge
from ...view import Forms, View
from . import forms
from .sheet import sheet
from .slots import slots_in_brief


class MasoView(View):
    forms: ClassVar[Forms] = {
        "take_hit": forms.take_hit,
        "attack": forms.attack,
        "check": forms.check,
        "defy_death": forms.defy_death,
        "pick_injury": forms.injury,
        "add_injury": forms.injury,
        "heal": forms.heal,
        "use_kit": forms.use_kit,
        "describe": lambda form: form.field("words"),
    }

    def sheet(self, app: App, character: Combatant) -> Node:
        return sheet(app.table, character)

    def health(self, character: Combatant) -> Node:
        return gauge("HP", character.hp, character.max_hp), slots_in_brief(character)

    def bar(self, table: Table, character: Combatant) -> Sequence[Offer | None]:
        if character.is_out():
            return ()
        who, weapon = character.id, next((one.name for one in character.weapons), "")
        attack = Offer("Attack", {"do": "attack", "who": who, "weapon": weapon})
        return (
            Offer("Take damage", {"do": "take_hit", "who": who}),
            attack if character.status == "ok" else defiance(character),
            Offer("Heal", {"do": "heal", "who": who}),
        )

    def create(self, form: Form) -> Node:
        return forms.create(form)

    def create_foe(self, form: Form) -> Node:
        return forms.create(form), form.field("notes")


VIEW = MasoView()
