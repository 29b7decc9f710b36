"""Hits, healing, Tests, Rest and conditions."""

from collections.abc import Iterable

from pyrules.games.kleptonomicon.abilities import STATS
from pyrules.games.kleptonomicon.character import Adventurer
from pyrules.games.kleptonomicon.damage import Memory
from pyrules.games.kleptonomicon.kinds import MAJORS, MINORS, Attack
from pyrules.games.kleptonomicon.recovery import useless_gains

from ...widgets.basic import hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ...widgets.keypad import keypad
from ..shared import actors, attack_chips, living, opponents, side_key, signed, targets

DICE = (4, 6, 8, 10, 12, 20)
CIRCUMSTANCES = ("advantages", "disadvantages", "bonus")
MINOR_NAMES = {minor: minor.capitalize() for minor in MINORS}


def meaning(major: str) -> Html:
    """A line on what a major type covers."""
    return h("p.hint", h("b", f"{major.capitalize()}: "), MAJORS[major].lower(), ".")


def stat_names(form: Form, stats: Iterable[str] = STATS) -> dict[str, str]:
    """Labels for stats, with the character's modifiers."""
    who = form.who
    return {stat: f"{stat.capitalize()} {signed(who.get(stat)) if who else ''}" for stat in stats}


def _typed_keypad(form: Form, attacks: Iterable[Attack]) -> Node:
    picked = form.value("major") or form.kind.fields["major"].default
    majors = [side_key(major.capitalize(), form.sets("major", major), major == picked) for major in MAJORS]
    known: dict[tuple[str, ...], tuple[str, dict[str, str]]] = {}
    for one in attacks:
        fields = {key: one.get(key) for key in ("amount", "major", "minor")}
        known.setdefault(tuple(fields.values()), (f"{one.name} {one.amount}", fields))
    minors = h("div.kl-minors.kl-unlabelled", form.chips("minor", "Minor type, if any", MINOR_NAMES))
    pad = keypad(form, "amount", "Damage", dice=DICE, side=majors, above=attack_chips(form, known.values()))
    return h("div.kl-pad", pad, minors, picked in MAJORS and meaning(picked))


def _take_damage(form: Form) -> Node:
    victims = actors(form, Adventurer)
    attacks = [attack for one in opponents(form, Adventurer) for attack in one.attacks]
    attacks += form.table.state.recent if isinstance(form.table.state, Memory) else ()
    dodging = form.value("dodge") or form.listed("dodgers")
    able, label = [victim for victim in victims if victim.dodge_points], "Dodge an Ability, for a Dodge Point"
    return (
        _typed_keypad(form, attacks),
        form.people("dodgers", label, able)
        if len(victims) > 1
        else (dodging or able) and form.switch("dodge", label),
        dodging and form.more(form.fields(*CIRCUMSTANCES), label="Advantages on the Dodge"),
    )


def _deal_damage(form: Form) -> Node:
    attacks = [attack for one in actors(form, Adventurer) for attack in one.attacks]
    return _typed_keypad(form, attacks), targets(form)


def _heal(form: Form) -> Node:
    pools = [
        side_key(pool.capitalize(), form.sets("pool", pool), pool == form.record.pool)
        for pool in ("health", "vitality")
    ]
    who = form.draft.who
    resting = form.do == "heal" and len(who) == 1 and side_key("Rest", form.becomes("rest", who=who[0]))
    return keypad(form, "amount", "Amount", dice=DICE, side=(pools, resting))


def _heal_other(form: Form) -> Node:
    return _heal(form), form.people(
        "target", "Patient, if on this table", living(form.table, Adventurer, *form.draft.who)
    )


def _test(form: Form) -> Node:
    stats, chosen = stat_names(form), form.value("stat")
    form.tells("stat")
    picker = form.chips("stat", "Modifier", stats)
    folded = chosen in stats and form.more(h("div.kl-unlabelled", picker), label=f"Modifier: {stats[chosen]}")
    return folded or picker, form.fields(*CIRCUMSTANCES)


def objection(form: Form) -> str:
    """A Rest that would gain nothing is not worth its Recovery."""
    resting = actors(form, Adventurer) if form.do == "rest" else []
    reason = next((useless_gains(one).get(form.value("gain")) for one in resting), None)
    return f"{reason}, so this would gain nothing." if reason else ""


def _rest(form: Form) -> Node:
    left = sum(one.recoveries for one in actors(form, Adventurer))
    return (
        form.chips("gain", "Gain one of these", {"shield": "Shield 1", "dodge_point": "A Dodge Point"}),
        form.chips(
            "gain", f"Or spend a Recovery ({left} left)", {"health": "1d10 Health", "vitality": "1 Vitality"}
        ),
    )


def _add_condition(form: Form) -> Node:
    at_table = (name for one in living(form.table, Adventurer) for name in one.conditions)
    known = {name: name.capitalize() for name in ("slowed", "stunned", "surprised", *at_table)}
    return (
        form.chips("name", "Condition", known),
        form.text("name", "Or by name"),
        form.fields("stacks", "turns"),
        hint("Each stack of Slowed or Stunned hinders a Dodge. Other conditions are only counted."),
    )


FORMS = {
    "take_damage": _take_damage,
    "deal_damage": _deal_damage,
    "heal": _heal,
    "heal_other": _heal_other,
    "test": _test,
    "rest": _rest,
    "add_condition": _add_condition,
}
