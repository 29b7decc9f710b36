"""M.A.S.O: HP beside a body, over slots for Injuries and Wounds."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pyrules.engine import Offer, Table
from pyrules.games.maso.character import Combatant
from pyrules.games.maso.death import defiance

from ...state import App
from ...ui.form import Form
from ...ui.html import Node
from ...view import Forms, View
from . import forms
from .sheet import hp, sheet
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
        return hp(character), slots_in_brief(character)

    def bar(self, table: Table, character: Combatant) -> Sequence[Offer | None]:
        if character.is_out():
            return ()
        who = character.id
        attack = Offer("Attack", {"do": "attack", "who": who})
        return (
            Offer("Take damage", {"do": "take_hit", "who": who}),
            attack if character.status == "ok" else defiance(character),
            Offer("Heal", {"do": "heal", "who": who}),
        )

    def prefilled(self, table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
        attacker = table.characters.get(action["who"]) if action["do"] == "attack" else None
        weapons = attacker.get("weapons") if attacker else ()
        return {"weapon": weapons[0].name, **action} if weapons else action

    def create(self, form: Form) -> Node:
        return forms.create(form)

    def create_foe(self, form: Form) -> Node:
        return forms.create(form), form.field("notes")


VIEW = MasoView()
