"""Hirelings: their rows on the sheet, their form, and the choice of one to order or to be tended by."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import SKILLS, Hireling
from pyrules.games.dungeon_world.hireling_skills import COSTS, POINTS
from pyrules.games.dungeon_world.hirelings import ORDER_HIRELINGS, hired

from ...widgets.basic import button, chip, hint
from ...widgets.events import begins
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import alone, living, signed
from .entries import switches
from .offered import choices, everyone

_USES = {
    "adept": "strengthens a spell of a level below the skill",
    "burglar": "adds to your roll and armor against a trap",
    "minstrel": "a warm welcome, and lower prices in town",
    "priest": "first aid, and more healing in camp",
    "protector": "adds to your armor, or helps you Defy Danger",
    "tracker": "follows a trail, and guides a short journey",
    "warrior": "adds to your damage",
}


def _loyalty(hireling: Hireling) -> str:
    return signed(sum(amount for _, amount in hireling.loyalty_parts()))


def hireling_rows(employer: Creature) -> Html:
    """Each hireling's figures, and what can be done with them."""
    return h("ul.dw-entries", [_row(employer, one) for one in employer.hirelings])


def _row(employer: Creature, hireling: Hireling) -> Html:
    who, name = employer.id, hireling.name
    skills = (
        f"{skill.capitalize()} {hireling.get(skill)}"
        + f" (-{hireling.worn})" * (skill == "protector" and hireling.worn > 0)
        for skill in filter(hireling.get, SKILLS)
    )
    figures = (f"Loyalty {_loyalty(hireling)}", *skills, hireling.cost and f"Cost: {hireling.cost}")
    opener = h(
        "button.dw-entry",
        h("span.unseen", "Edit "),
        h("b", name),
        " ",
        h("small", " · ".join(filter(None, figures))),
        begins("set_entry", name, who=who, list="hirelings", name=name),
    )
    order = begins("move", ORDER_HIRELINGS, who=who, name=ORDER_HIRELINGS, hireling=name)
    paid, aid = "Unpaid" if hireling.unpaid else "Paid", begins("first_aid", who=who, hireling=name)
    pays = switches(employer, "hirelings", hireling, "unpaid")
    controls = (
        chip(paid, pays, pressed=not hireling.unpaid, aria_label=f"{name}: {paid}"),
        hireling.priest > 0 and button("First Aid", aid, aria_label=f"First Aid: {name}"),
        button("Order", order, aria_label=f"Order: {name}"),
    )
    return h("li", opener, h("span.chips", controls))


def hireling_form(form: Form) -> Node:
    """The fields of a hireling, and where one with that many points is found."""
    hireling: Hireling = form.record
    points = hireling.loyalty + sum(map(hireling.get, SKILLS))
    places = ", ".join(f"{place} {low}–{high}" for place, (low, high) in POINTS.items())
    cost = form.value("cost")
    costs = [chip(one, form.sets("cost", one, shown=False), pressed=one == cost) for one in COSTS]
    return (
        form.fields("name", "loyalty"),
        [(form.field(skill), hint(f"{skill.capitalize()}: {_USES[skill]}.")) for skill in SKILLS],
        hint(f"Points in loyalty and skills: {points}. A new hireling has: {places}."),
        form.field("cost"),
        h("div.chips", costs, role="group", aria_label="Usual costs"),
        form.more(form.fields("forward", "unpaid", "worn"), label="For now"),
    )


def whom_to_order(form: Form, hero: Creature) -> Node:
    """The party's hirelings, each with the loyalty that will count."""
    party = reversed(hired(everyone(form), hero))  # Of two with one name, the first counts.
    labels = {one.name: (one.name, " ", h("b", _loyalty(one))) for _, one in party}
    return bool(labels) and form.chips(
        "hireling", "Hireling, with their loyalty", dict(reversed(labels.items()))
    )


def first_aid_form(form: Form) -> Node:
    """Whom the priest tends."""
    patient = alone(form, Creature)
    form.tells("hireling")
    friends = [one for one in living(form.table, Creature) if one.foe == bool(patient and patient.foe)]
    return len(friends) > 1 and form.people("who", "Patient", friends), choices(form)
