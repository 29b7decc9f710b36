"""Hits, healing, Tests, Rest, conditions and quick creation."""

from collections.abc import Iterable

from pyrules.games.kleptonomicon.character import SAVES, STATS, Adventurer
from pyrules.games.kleptonomicon.kinds import MAJORS, MINORS, Attack

from ...ui import controls
from ...ui.form import Form
from ...ui.html import Html, Node, h
from ...ui.keypad import keypad
from ...ui.widgets import chip, hint
from .perils import others
from .sheet import signed

DICE = (4, 6, 8, 10, 12, 20)
MOST_ATTACKS = 8
CIRCUMSTANCES = ("advantages", "disadvantages", "bonus")
MINOR_NAMES = {minor: minor.capitalize() for minor in MINORS}


def actors(form: Form) -> list[Adventurer]:
    found = (form.table.characters.get(id_) for id_ in form.draft.who)
    return [one for one in found if isinstance(one, Adventurer)]


def meaning(major: str) -> Html:
    return h("p.hint", h("b", f"{major.capitalize()}: "), MAJORS[major].lower(), ".")


def stat_names(form: Form, stats: Iterable[str] = STATS) -> dict[str, str]:
    who = form.who
    return {stat: f"{stat.capitalize()} {signed(who.get(stat)) if who else ''}" for stat in stats}


def _typed_keypad(form: Form, attacks: Iterable[Attack], *, minor_matters: bool) -> Node:
    picked = form.record
    majors = [
        h("button.key", major.capitalize(), form.sets("major", major), aria_pressed=major == picked.major)
        for major in MAJORS
    ]
    known = {
        str(one): chip(
            f"{one.name} {one.amount}",
            form.updates({key: one.get(key) for key in ("amount", "major", "minor")}),
        )
        for one in attacks
    }
    above = known and h("div.scroller", list(known.values())[:MOST_ATTACKS])
    minors = h(
        "details.more",
        h("summary", f"Minor type: {picked.minor.capitalize() if picked.minor else 'none'}"),
        h("div.kl-unlabelled", form.chips("minor", "Minor type", MINOR_NAMES)),
        id="minor-type",
        open=minor_matters,
    )
    pad = keypad(form, "amount", "Damage", dice=DICE, side=majors, above=above)
    return h("div.kl-pad", pad, meaning(picked.major), minors)


def _minds_minors(characters: Iterable[Adventurer]) -> bool:
    return any(kind not in MAJORS for one in characters for kind in (*one.immune, *one.resist, *one.weak))


def take_damage(form: Form) -> Node:
    victims = actors(form)
    sides = {victim.foe for victim in victims}
    attacks = [attack for one in others(form.table) if one.foe not in sides for attack in one.attacks]
    dodging = form.value("dodge")
    can_dodge = dodging or all(victim.dodge_points for victim in victims)
    return (
        _typed_keypad(form, attacks, minor_matters=_minds_minors(victims)),
        can_dodge and controls.switch(form, "dodge", "Dodge an Ability, for a Dodge Point"),
        dodging and form.more(form.fields(*CIRCUMSTANCES), label="Advantages on the Dodge"),
    )


def deal_damage(form: Form) -> Node:
    attackers = actors(form)
    among = others(form.table, *form.draft.who)
    among.sort(key=lambda one: any(one.foe == attacker.foe for attacker in attackers))
    targets = [one for one in among if one.id in form.listed("target")]
    return (
        _typed_keypad(
            form, (a for one in attackers for a in one.attacks), minor_matters=_minds_minors(targets)
        ),
        form.people("target", "Target, if on this table", among),
    )


def heal(form: Form) -> Node:
    pools = [
        h("button.key", pool.capitalize(), form.sets("pool", pool), aria_pressed=pool == form.record.pool)
        for pool in ("health", "vitality")
    ]
    who = form.draft.who
    resting = (
        form.draft.do == "heal" and len(who) == 1 and h("button.key", "Rest", form.becomes("rest", "who"))
    )
    return keypad(form, "amount", "Amount", dice=DICE, side=(pools, resting))


def heal_other(form: Form) -> Node:
    return heal(form), form.people("target", "Patient, if on this table", others(form.table, *form.draft.who))


def test(form: Form) -> Node:
    stat = form.value("stat")
    picker = form.chips("stat", "Modifier", stat_names(form))
    chosen = f"Modifier: {stat_names(form)[stat]}" if stat in STATS else ""
    return form.more(h("div.kl-unlabelled", picker), label=chosen) if chosen else picker, form.fields(
        *CIRCUMSTANCES
    )


def rest(form: Form) -> Node:
    left = sum(one.recoveries for one in actors(form))
    return (
        form.chips("gain", "Gain one of these", {"shield": "Shield 1", "dodge_point": "A Dodge Point"}),
        form.chips(
            "gain", f"Or spend a Recovery ({left} left)", {"health": "1d10 Health", "vitality": "1 Vitality"}
        ),
    )


def add_condition(form: Form) -> Node:
    at_table = (name for one in others(form.table) for name in one.conditions)
    known = {name: name.capitalize() for name in ("slowed", "stunned", "surprised", *at_table)}
    return (
        form.chips("name", "Condition", known),
        controls.text(form, "name", "Or by name"),
        form.fields("stacks", "turns"),
        hint("Each stack of Slowed or Stunned hinders a Dodge. Other conditions are only counted."),
    )


def create(form: Form) -> Node:
    return (
        form.fields("name", "max_health", "max_vitality", "max_recoveries"),
        form.more(form.fields(*STATS), label="Saves and modifiers"),
        form.more(form.fields("immune", "resist", "weak"), label="Defenses"),
        form.more(form.field("attacks"), label="Attacks"),
    )


def create_foe(form: Form) -> Node:
    return (
        form.fields("name", "max_health", "max_vitality", "shield", "attacks"),
        form.more(form.fields("immune", "resist", "weak"), label="Defenses"),
        form.more(form.fields(*SAVES, "rogue", "max_dodge_points"), label="Saves and Dodge"),
        form.field("notes"),
    )
