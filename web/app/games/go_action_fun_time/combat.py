"""The forms that lead to a Difference: typed, rolled in defence, or rolled in attack."""

from pyrules.games.go_action_fun_time.character import REALMS, CastMember
from pyrules.games.go_action_fun_time.combat import adjustments

from ...ui.form import Form
from ...ui.html import Attributes, Html, Node, h
from ...ui.keypad import keypad
from ...ui.widgets import chip, hint
from .forms import cast
from .sheet import signed
from .spread import NO_CHOICES, damage_done, spreads

MOST_ATTACKERS = 8


def _side_key(label: str, action: Attributes, pressed: bool | None = None) -> Html:
    return h("button.key", label, action, aria_pressed=pressed)


def _kinds(form: Form) -> list[tuple[str, Attributes, bool]]:
    """What sort of damage it is, as things to press. Another realm has other stats, so the spread goes."""
    realm, energy = form.value("realm"), bool(form.value("energy"))
    realms = [
        (one.capitalize(), form.updates({"realm": None if one == realm else one, **NO_CHOICES}), one == realm)
        for one in REALMS[1:]
    ]
    return [("Energy", form.sets("energy", not energy), energy), *realms]


def _adjustments(form: Form) -> Node:
    roller = form.who
    known = adjustments(roller) if isinstance(roller, CastMember) and len(form.draft.who) == 1 else {}
    shown = {
        name: (name, " ", h("b", signed(amount)))
        for name, amount in known.items()
        if amount or name in form.listed("using")
    }
    return shown and form.multiple("using", "Add to the roll", shown), form.field("adjustment")


def _then_spread(form: Form, setup: Node) -> Node:
    """Once the dice have fallen, the spread matters more than how they were set up."""
    done = damage_done(form)
    return form.more(setup, label="Change the roll") if done and form.draft.faces else setup, spreads(
        form, done
    )


def take_hit(form: Form) -> Node:
    rolled = bool(form.value("_rolled"))
    other_way = form.updates({"_rolled": not rolled, "difference": None, "attack": None, **NO_CHOICES})
    side = _side_key("Type it" if rolled else "Roll it", other_way), [_side_key(*one) for one in _kinds(form)]
    if not rolled:
        return keypad(form, "difference", "Difference", side=side), spreads(form, damage_done(form))
    pad = keypad(form, "attack", "Their attack", dice=(6,), side=side, above=_attackers(form))
    defence = form.more(_adjustments(form), form.field("defence"), label="Adjust the defence")
    return _then_spread(form, (pad, defence, _dice_order(form)))


def _attackers(form: Form) -> Node:
    foe = form.who is not None and form.who.foe
    rolls = {
        one.attack_roll(): one.name for one in reversed(cast(form)) if one.foe != foe and one.status == "ok"
    }
    chips = [
        chip(f"{name} {dice}", form.sets("attack", dice), pressed=form.value("attack") == dice)
        for dice, name in [*reversed(rolls.items())][:MOST_ATTACKERS]
    ]
    return chips and h("div.scroller.gaft-attackers", chips)


def _dice_order(form: Form) -> Node:
    pending = form.outcome and form.outcome.pending
    both = pending and " and " in pending.called
    return both and hint("With real dice, enter the attack’s first, then the defence’s.")


def attack(form: Form) -> Node:
    foe = form.who is not None and form.who.foe
    others = sorted((one for one in cast(form) if one is not form.who), key=lambda one: one.foe == foe)
    kinds = h("div.chips", [chip(label, action, pressed=on) for label, action, on in _kinds(form)])
    defence = form.field("defence", "Their defence")
    options = (
        form.more(form.field("difference", "Known Difference"), defence, kinds)
        if form.listed("target")
        else form.more(
            defence,
            form.field("divisor"),
            form.field("difference", "Known Difference"),
            label="Work out the damage",
        )
    )
    targets = form.people("target", "Target, if on this table", others)
    return _then_spread(form, (_adjustments(form), targets, options, _dice_order(form)))


def roll(form: Form) -> Node:
    return _adjustments(form)
