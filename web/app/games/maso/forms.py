"""The forms of a hit and of an Injury, and links to the others."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.dice import parse
from pyrules.games.maso.character import Combatant
from pyrules.games.maso.damage import InjuryChoice, Memory, TakeHit

from ...widgets.basic import button
from ...widgets.events import link
from ...widgets.form import Form
from ...widgets.html import Node
from ...widgets.keypad import keypad
from ..shared import (
    MOST_ASKED_APART,
    after_the_roll,
    attack_chips,
    living,
    opponents,
)
from .body import injury_picker

DICE = (4, 6, 8, 10, 12)


def new_injuries(form: Form) -> Node:
    """A picker for each victim to whom the outcome gives an Injury."""
    after = (form.readable.table if form.readable else form.table).characters
    injured = [one for one in living(form.table, Combatant) if after[one.id].get("injuries") != one.injuries]
    asked = [(form.at(("each", one.id), InjuryChoice), one.name) for one in injured]
    return [
        (injury_picker(own, f"Which Injury for {name}?"), own.field("reset_penalty"))
        for own, name in (asked if len(asked) <= MOST_ASKED_APART else [(form, "them all")])
    ]


def _known_attacks(form: Form) -> Node:
    """The other side's weapons, then recent hits that none of them explains."""
    state = form.table.state
    weapons = [weapon for one in opponents(form, Combatant) for weapon in one.weapons]
    known: dict[tuple[str, int], str] = {}
    for one in (*weapons, *(state.recent if isinstance(state, Memory) else ())):
        with suppress(RulesError):  # One that cannot be read gets no chip, and must not lock the form.
            dice = TakeHit.damage.read(str(parse(one.damage)))
            known.setdefault((dice, one.penetration), f"{one.name} {dice}" if one in weapons else one.name)
    return attack_chips(
        form, ((label, {"damage": dice, "penetration": depth}) for (dice, depth), label in known.items())
    )


def _take_hit(form: Form) -> Node:
    pad = keypad(form, "damage", "Damage", dice=DICE, above=_known_attacks(form))
    vehicle = button("A vehicle-scale round instead", form.becomes("vehicle_round"), "quiet")
    return after_the_roll(form, (pad, form.field("penetration"), vehicle), new_injuries(form))


def _injury(form: Form) -> Node:
    return injury_picker(form, "Injury"), form.rest("who", "injury")


create = link("games.maso.other_forms", "create")
FORMS = {
    "take_hit": _take_hit,
    "attack": link("games.maso.attack_form", "attack_form"),
    "check": link("games.maso.other_forms", "check_form"),
    "defy_death": link("games.maso.other_forms", "defy_death_form"),
    "pick_injury": _injury,
    "add_injury": _injury,
    "heal": link("games.maso.other_forms", "heal_form"),
    "use_kit": link("games.maso.other_forms", "use_kit_form"),
    "describe": link("games.maso.other_forms", "describe_form"),
}
