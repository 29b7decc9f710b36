"""The forms of a game of your own: characters, hits, healing and rolls."""

from collections.abc import Sequence

from pyrules.games.own_game.character import DEFENCES, Figure, rules_of
from pyrules.games.own_game.fields import capital
from pyrules.games.own_game.rolls import due

from ...widgets.basic import chip, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ...widgets.keypad import keypad
from ..shared import actors, alone, attack_chips, living, opponents, preset_chips, side_key, targets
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
    return pad, _types(form, victims), any(one.armor for one in victims) and form.more(form.field("piercing"))


def _attack(form: Form) -> Node:
    attacker, victims = alone(form, Figure), form.table.named(form.listed("target"), Figure)
    aim = bool(living(form.table, Figure, *form.draft.who)) and targets(form)
    usual = attacker.usual_type if attacker and not form.value("damage") else ""
    if attacker and attacker.damage:
        dice = preset_chips(
            form, [("Usual", {"damage": None}), *((f"d{n}", {"damage": f"d{n}"}) for n in DICE[:-1])]
        )
        amount: Node = (
            form.text("damage", "Damage", placeholder=attacker.attack_in_words()),
            h("div.scroller", dice),
        )
    else:
        amount = keypad(form, "damage", "Damage", dice=DICE)
    # With no target here, the options are read out along with the damage.
    armored = any(one.armor for one in victims) or not (victims or rules_of(form.table.game).armor.rare)
    options = armored and form.more(form.fields("piercing", "ignores_armor"))
    return aim, amount, _types(form, victims, usual), _is_low(victims) and form.field("critical"), options


def _is_low(victims: Sequence[Figure]) -> bool:
    """Whether the game has a rule for a critical hit on any of them."""
    return any(
        trigger.when == "critical_at_zero" and not one.get(trigger.pool)
        for one in victims
        for trigger in one.rules.triggers
    )


def _side_keys(form: Form, victims: Sequence[Figure]) -> Node:
    """Only the keys that can matter to these victims."""
    piercing, keys = form.number("piercing") or 0, []
    if any(one.armor for one in victims):
        ignores, more = bool(form.value("ignores_armor")), piercing + 1 if piercing < MOST_PIERCING else 0
        label = f"{piercing} piercing" if piercing else "Piercing"
        keys.append(side_key(label, form.sets("piercing", more), piercing > 0))
        keys.append(side_key("Ignores armor", form.sets("ignores_armor", not ignores), ignores))
    if _is_low(victims):
        critical = bool(form.value("critical"))
        keys.append(side_key("From a critical hit", form.sets("critical", not critical), critical))
    return keys


def _types(form: Form, victims: Sequence[Figure], usual: str = "") -> Node:
    """The types that a victim resists or fears come first, since only they change a number."""
    telling = {kind for one in victims for key in DEFENCES for kind in one.get(key)}
    kinds = sorted(rules_of(form.table.game).damage_types, key=lambda one: (one != usual, one not in telling))
    chosen = form.kind.completed({"damage": form.value("damage")}).get("type") or form.value("type") or usual

    def pick(kind: str) -> Html:
        held = kind == chosen
        return chip(capital(kind), form.sets("type", None if held else kind, shown=held), pressed=held)

    return kinds and h("div.scroller", map(pick, kinds), role="group", aria_label="Damage type")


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
