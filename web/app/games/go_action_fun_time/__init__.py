"""Go Action Fun Time: health is a handful of dice."""

from collections.abc import Sequence
from typing import ClassVar

from pyrules.engine import Offer, Table
from pyrules.games.go_action_fun_time.character import CastMember

from ...state import App
from ...ui.form import Form
from ...ui.html import Node, h
from ...view import Forms, View
from . import combat, forms
from .sheet import core_dice, sheet


class GoActionFunTimeView(View):
    forms: ClassVar[Forms] = {
        "take_hit": combat.take_hit,
        "attack": combat.attack,
        "roll": combat.roll,
        "pass_days": forms.pass_days,
        "heal": forms.heal,
        "new_episode": forms.new_episode,
    }

    def sheet(self, app: App, character: CastMember) -> Node:
        return sheet(character)

    def health(self, character: CastMember) -> Node:
        return core_dice(character), " ", h("span.gaft-row-divisor", "Divisor ", h("b", character.divisor))

    def bar(self, table: Table, character: CastMember) -> Sequence[Offer | None]:
        who = character.id
        if character.is_out():
            return ()
        return (
            Offer("Take damage", {"do": "take_hit", "who": who}),
            Offer("Attack", {"do": "attack", "who": who}) if character.status == "ok" else None,
            Offer("Heal", {"do": "pass_days", "who": who}),
        )

    def create(self, form: Form) -> Node:
        return forms.create(form)

    def create_foe(self, form: Form) -> Node:
        return forms.create_foe(form)

    def edit(self, form: Form) -> Node:
        return forms.edit(form)


VIEW = GoActionFunTimeView()
