"""The forms that lead to a Difference: typed, rolled in defence, or rolled in attack."""

from pyrules.games.go_action_fun_time.character import REALMS, CastMember
from pyrules.games.go_action_fun_time.combat import adjustments
from pyrules.games.go_action_fun_time.spread import NO_CHOICES

from ...widgets.basic import chip, hint
from ...widgets.form import Form
from ...widgets.html import Attributes, Node, h
from ...widgets.keypad import keypad
from ..shared import after_the_roll, alone, attack_chips, opponents, side_key, signed, targets
from .spread import spread_pickers


def _kinds(form: Form) -> list[tuple[str, Attributes, bool]]:
    """What sort of damage it is, as things to press. Another realm has other stats, so the spread goes."""
    realm, energy = form.value("realm"), bool(form.value("energy"))
    realms = [
        (one.capitalize(), form.sets("realm", None if one == realm else one, NO_CHOICES), one == realm)
        for one in REALMS[1:]
    ]
    return [("Energy", form.sets("energy", not energy), energy), *realms]


def _adjustments(form: Form) -> Node:
    roller = alone(form, CastMember)
    known = adjustments(roller) if roller else {}
    shown = {
        name: (name, " ", h("b", signed(amount)))
        for name, amount in known.items()
        if amount or name in form.listed("using")
    }
    return shown and form.multiple("using", "Add to the roll", shown), form.field("adjustment")


def _take_hit(form: Form) -> Node:
    rolled = form.draft.form.variant == "rolled" or bool(form.value("attack"))
    other_way = form.updates({"difference": None, "attack": None, **NO_CHOICES}, "" if rolled else "rolled")
    side = side_key("Type it" if rolled else "Roll it", other_way), [side_key(*one) for one in _kinds(form)]
    spread = spread_pickers(form)
    if not rolled:
        return keypad(form, "difference", "Difference", side=side), spread
    pad = keypad(form, "attack", "Their attack", dice=(6,), side=side, above=_attackers(form))
    defence = form.more(_adjustments(form), form.field("defence"), label="Adjust the defence")
    return after_the_roll(form, (pad, defence, _dice_order(form)), spread)


def _attackers(form: Form) -> Node:
    rolls: dict[str, str] = {}
    for one in opponents(form, CastMember):
        if one.status == "ok":
            rolls.setdefault(one.attack_roll(), one.name)
    return attack_chips(form, ((f"{name} {dice}", {"attack": dice}) for dice, name in rolls.items()))


def _dice_order(form: Form) -> Node:
    pending = form.outcome and form.outcome.pending
    both = pending and " and " in pending.called
    return both and hint("With real dice, enter the attack’s first, then the defence’s.")


def _attack(form: Form) -> Node:
    known = form.field("difference", "Known Difference"), form.field("defence", "Their defence")
    if form.listed("target"):
        options = form.more(
            known, h("div.chips", [chip(text, tap, pressed=on) for text, tap, on in _kinds(form)])
        )
    else:
        options = form.more(known, form.field("divisor"), label="Work out the damage")
    setup = _adjustments(form), targets(form), options, _dice_order(form)
    return after_the_roll(form, setup, spread_pickers(form))


FORMS = {"take_hit": _take_hit, "attack": _attack, "roll": _adjustments}
