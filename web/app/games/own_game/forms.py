"""The forms of a game of your own: characters, hits, healing and rolls."""

from collections.abc import Sequence

from pyrules.games.own_game.character import DEFENCES, Figure, rules_of
from pyrules.games.own_game.fields import capital
from pyrules.games.own_game.rolls import due

from ...widgets.basic import chip, hint
from ...widgets.form import Form
from ...widgets.html import Node, h
from ...widgets.keypad import keypad
from ..shared import actors, alone, attack_chips, living, opponents, side_key, targets
from .sheet import rolled_with, shown_number

DICE = (4, 6, 8, 10, 12, 20)
MOST_PIERCING = 4  # More can be typed under the other options.


def character(form: Form) -> Node:
    """A new character, a new foe, or all of a sheet."""
    rules, editing = rules_of(form.table.game), form.do == "edit"
    pools = []
    for pool in rules.pools:
        if editing:
            pools.append(form.field(pool.id))
        if not pool.temporary:
            pools.append(form.field(f"max_{pool.id}", "" if editing else pool.name))
    kinds = {kind: capital(kind) for kind in rules.damage_types}
    armor = form.text("armor", form.kind.fields["armor"].label, placeholder="0, or dice such as d4")
    shown = ["name", "armor", "damage", "damage_type", "status", *DEFENCES, *rules.numbers]
    return (
        form.field("name"),
        pools,
        form.fields(*(stat.id for stat in rules.stats)),
        not rules.armor.rare and armor,
        form.field("damage"),
        kinds
        and form.more(
            form.chips("damage_type", "Their attack's type", kinds),
            [form.multiple(key, label, kinds) for key, label in DEFENCES.items()],
            label="Damage types",
        ),
        rules.armor.rare and form.more(armor, label=form.kind.fields["armor"].label),
        editing and form.field("status"),
        form.rest(*shown, *(f"max_{pool.id}" for pool in rules.pools), *([] if editing else ["foe"])),
    )


def _take_damage(form: Form) -> Node:
    victims = actors(form, Figure)
    known = {
        one.attack_in_words(): {"damage": one.damage, "type": one.usual_type or None}
        for one in opponents(form, Figure)
        if one.damage
    }
    pad = keypad(
        form,
        "damage",
        "Damage",
        dice=DICE,
        side=_side_keys(form, victims),
        above=attack_chips(form, known.items()),
    )
    return pad, _types(form, victims), _options(form, victims)


def _attack(form: Form) -> Node:
    victims = form.table.named(form.listed("target"), Figure)
    pad = keypad(form, "damage", "Damage", dice=DICE, side=_side_keys(form, victims))
    aim = bool(living(form.table, Figure, *form.draft.who)) and targets(form)
    return aim, pad, _types(form, victims), _options(form, victims or living(form.table, Figure))


def _side_keys(form: Form, victims: Sequence[Figure]) -> Node:
    """Only the keys that can matter to these victims."""
    piercing, keys = form.number("piercing") or 0, []
    if any(one.armor for one in victims):
        ignores, more = bool(form.value("ignores_armor")), piercing + 1 if piercing < MOST_PIERCING else 0
        label = f"{piercing} piercing" if piercing else "Piercing"
        keys.append(side_key(label, form.sets("piercing", more), piercing > 0))
        keys.append(side_key("Ignores armor", form.sets("ignores_armor", not ignores), ignores))
    pools = [one.pool for one in rules_of(form.table.game).triggers if one.when == "critical_at_zero"]
    if any(not victim.get(pool) for victim in victims for pool in pools):
        critical = bool(form.value("critical"))
        keys.append(side_key("From a critical hit", form.sets("critical", not critical), critical))
    return keys


def _types(form: Form, victims: Sequence[Figure]) -> Node:
    """The types that a victim resists or fears come first, since only they change a number."""
    telling = {kind for one in victims for key in DEFENCES for kind in one.get(key)}
    chosen = form.kind.completed({"damage": form.value("damage")}).get("type") or form.value("type")
    first = form.draft.origin.get("type") or (
        form.do == "attack" and form.who and form.who.get("damage_type")
    )
    chips = [
        chip(
            capital(kind),
            form.sets("type", None if kind == chosen else kind, shown=kind == chosen),
            pressed=kind == chosen,
        )
        for kind in sorted(
            rules_of(form.table.game).damage_types, key=lambda one: (one != first, one not in telling)
        )
    ]
    return chips and h("div.scroller", chips, role="group", aria_label="Damage type")


def _options(form: Form, victims: Sequence[Figure]) -> Node:
    told = form.control_of(("ignores_armor",)) is not None
    armored = any(one.armor for one in victims) or (
        form.do == "attack" and not rules_of(form.table.game).armor.rare
    )
    return armored and form.more(form.field("piercing"), not told and form.field("ignores_armor"))


def _heal(form: Form) -> Node:
    pools = rules_of(form.table.game).pools
    choices = {pool.id: pool.name for pool in pools}
    which = len(pools) > 1 and form.chips("pool", "Pool", choices, default=pools[-1].id)
    return keypad(form, "amount", "Amount", dice=DICE), which


def _rest(form: Form) -> Node:
    rests = {rest.name: rest.name for rest in rules_of(form.table.game).rests}
    if not rests:
        return hint("This game has no rests. Add one under “Change the game” in the menu.")
    many = len(form.table.characters) > 1
    return form.chips("name", "Rest", rests), many and form.people("who", "Who", living(form.table, Figure))


def _check(form: Form) -> Node:
    figure = alone(form, Figure)
    if figure is None:
        return form.rest()
    stats = {one.id: f"{one.name} {shown_number(figure, one.id)}" for one in rolled_with(figure)}
    return bool(stats) and form.chips("stat", "With", stats), form.field("bonus")


def _roll(form: Form) -> Node:
    figure = alone(form, Figure)
    roll = next(
        (one for one in (due(figure) if figure else ()) if form.value("name") in (None, one.id)), None
    )
    form.tells("name")
    once = figure and roll and roll.id in figure.asked
    return roll and h("h3", roll.name), form.more(form.field("bonus"), once and form.field("skip"))


FORMS = {
    "take_damage": _take_damage,
    "attack": _attack,
    "heal": _heal,
    "rest": _rest,
    "check": _check,
    "roll": _roll,
}
