"""The forms of a hit: taken, dealt, or from a hazard."""

from typing import Any

from pyrules.games.dungeon_world.attack_lines import attack_in_brief
from pyrules.games.dungeon_world.bookkeeping import bonuses_for
from pyrules.games.dungeon_world.character import Creature, is_adventurer, is_monster
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.defences import ON_A_HIT
from pyrules.games.dungeon_world.effects import Modifier
from pyrules.games.dungeon_world.evaluator import modifiers
from pyrules.games.dungeon_world.fighting import Attack, Memory
from pyrules.games.dungeon_world.harm import NOBODY
from pyrules.games.dungeon_world.line import Line
from pyrules.games.dungeon_world.rewording import in_full, line_so_far, with_addition_switched, with_next_keep

from ...drafts.concealed import rough_state
from ...widgets.basic import chip, group, hint
from ...widgets.form import Form
from ...widgets.html import Attributes, Html, Node, h, memo
from ...widgets.keypad import keypad
from ..shared import alone, attack_chips, living, opponents, preset_chips, side_key
from .offered import Offered, action_of, choices, everyone, weapons

FIRST = ("damage", 0)
DICE = (4, 6, 8, 10, 12)
MOST_PIERCING = 4  # The book's highest. More can be typed.
LARGE_PRINT = 9  # Longer lines are shown smaller, so that they fit.
COVER = {0: "None", 1: "Partial (1)", 2: "Major (2)"}
EXTRAS = ("+1", "+1d4", "+1d6", "-1d6")
_in_brief = memo(attack_in_brief)


def _take_damage(form: Form) -> Node:
    pad = keypad(form, FIRST, "Damage", dice=DICE, side=_side_keys(form), above=_known_attacks(form))
    hold, defences = _defences(form, alone(form, Creature))
    wordy = len(str(form.value(FIRST) or "")) > LARGE_PRINT
    options = form.more(
        form.field("stun"), defences, _attackers(form), label="Cover, Defend, stun, attackers…"
    )
    return h("div", pad, class_="dw-wordy" if wordy else ""), hold, options


def _side_keys(form: Form) -> Node:
    line = line_so_far(str(form.value(FIRST)))
    piercing = form.value("piercing") or line.piercing
    ignores = bool(form.value("ignores_armor")) or line.ignores_armor
    keep = line.dice.terms[0].keep if line.dice.terms else "all"
    kept = with_next_keep(line, form.draft.form.pressed)

    def sets(tag: str, value: Any) -> Attributes:
        """A tag in the text would outlast its key, so it is taken out of the text."""
        rest = [in_full(line._replace(**{tag: getattr(Line(), tag)})), *form.listed("damage")[1:]]
        return form.sets(tag, value, {"damage": rest} if getattr(line, tag) else {})

    return (
        side_key(
            f"{piercing} piercing" if piercing else "Piercing",
            sets("piercing", piercing + 1 if piercing < MOST_PIERCING else 0),
            piercing > 0,
        ),
        side_key("Ignores armor", sets("ignores_armor", not ignores), ignores),
        side_key(
            "Best or worst" if keep == "all" else f"{keep.capitalize()} die",
            form.sets(FIRST, kept and in_full(kept)),
            keep != "all",
            disabled=kept is None,
        ),
        side_key("Hazard", form.becomes("hazard")),
    )


def _known_attacks(form: Form) -> Node:
    """Recent attacks, then those of the foes at this table."""
    state = form.table.state
    monsters = [one for one in opponents(form, Creature) if is_monster(one) and one.damage]
    known = dict.fromkeys((*(state.recent if isinstance(state, Memory) else ()), *map(_in_brief, monsters)))
    plain = {"piercing": None, "ignores_armor": None, "stun": None}
    return attack_chips(form, ((text, plain | {"damage": [text]}) for text in known))


def _attackers(form: Form) -> Node:
    count = max(len(form.listed("damage")), 1)
    rows = [
        h(
            "div.row-entry",
            form.text(("damage", index), f"Attack {index + 1}", placeholder="Such as d10+1 ignores armor"),
            form.remover(("damage", index), f"attack {index + 1}"),
        )
        for index in range(1, count)
    ]
    own_tags = rows and hint(
        "The keypad, its tags and Stun are attack 1. Type another's tags after its dice."
    )
    add = form.adder("Add a different attack", ("damage", count), None, ("damage", count))
    return form.field("others"), rows, own_tags, h("div.buttons", add)


def _defences(form: Form, victim: Creature | None) -> tuple[Node, Node]:
    """The choice to halve the hit, where someone here has Defend hold to spend, and the rarer defences."""
    outcome = form.without("halve") if form.value("halve") else form.readable
    asked = next((one for one in (outcome.questions if outcome else ()) if one.parameter == "defender"), None)
    rarer = (
        form.chips("cover", "Cover", COVER, default=0),
        victim and is_adventurer(victim) and _cancelling(form, victim),
    )
    if asked is None:
        return None, (form.field("halve"), rarer)
    ways = [
        (text, {"defender": None if id_ == NOBODY else id_, "halve": None})
        for id_, text in asked.answers.items()
    ]
    chips = preset_chips(form, [*ways, ("Someone else halves it", {"defender": None, "halve": True})])
    form.tells("defender")
    return h("div.question", group(asked.prompt, chips), id=form.id("ask defender")), rarer


def _cancelling(form: Form, victim: Creature) -> Node:
    """For a move that is only typed. One from the book offers itself beside the arithmetic."""
    ways = (
        not modifiers(victim, "dent") and _pay_with_armor(form, victim, "Pay with 1 armor of"),
        not modifiers(victim, "grit") and _pay_with_debility(form, victim, "Pay with a debility"),
    )
    return any(ways) and form.more(ways, label="Cancel the hit, if a move lets you")


def _pay_with_armor(form: Form, victim: Creature, label: str) -> Node:
    armor = {item.name: item.name for item in victim.gear if item.gives_armor}
    return bool(armor) and form.chips("cancel_armor", label, armor, clears=("cancel_debility",))


def _pay_with_debility(form: Form, victim: Creature, label: str) -> Node:
    debilities = {key: name for key, name in DEBILITIES.items() if key not in victim.debilities}
    return bool(debilities) and form.chips("cancel_debility", label, debilities, clears=("cancel_armor",))


def _ending_a_spell(form: Form, caster: Creature, key: str, sign: str) -> Node:
    spells = {one.name: f"{one.name} {sign}{one.level}" for one in caster.lasting_spells if one.ongoing}
    found = modifiers(caster, key) if spells else []
    return found and form.chips(key, f"{found[0].name}: end a spell", spells)


def _is_a_defence(found: Offered) -> bool:
    return isinstance(found.effect, Modifier) and found.effect.changes in (*ON_A_HIT, "reroll")


def _moves_against_it(form: Form) -> Node:
    """What moves can do about the hit, beside the arithmetic that shows whether it is worth it."""
    if not (form.readable or form.value("using") or form.value("without")):
        return None
    victims = form.table.named(form.listed("target") if form.do == "attack" else form.draft.who, Creature)
    rolled = bool(form.draft.faces)
    ticks = choices(
        form, lambda one: _is_a_defence(one) and (rolled or one.effect.get("changes") != "reroll")
    )
    if len(victims) != 1 or not victims[0].sources:
        return ticks
    victim = victims[0]
    return (
        ticks,
        _ending_a_spell(form, victim, "deflect", "−"),
        [
            _pay_with_armor(form, victim, f"{one.name}: negate it with")
            for one in modifiers(victim, "dent")[:1]
        ],
        [
            _pay_with_debility(form, victim, f"{one.name}: take instead")
            for one in modifiers(victim, "grit")[:1]
        ],
    )


def _hazard(form: Form) -> Node:
    hold, defences = _defences(form, alone(form, Creature))
    return form.fields("severity", "ignores_armor"), hold, form.more(defences)


def _attack(form: Form) -> Node:
    attacker, others = alone(form, Creature), living(form.table, Creature, *form.draft.who)
    targets = form.listed("target")
    victim = next((one for one in others if targets == [one.id]), None)
    hostile = [one for one in others if form.who and one.foe != form.who.foe]
    friendly = [one for one in others if one not in hostile]
    hero = attacker if attacker and is_adventurer(attacker) else None
    hold, defences = _defences(form, victim)
    spell = hero and form.value("move") and form.value("instead") and not form.value("weapon")
    form.tells("move")  # The arithmetic names it.
    return (
        not spell and (weapons(form, hero, "", "") if hero else _gang(form)),
        _targets(form, "Target, if on this table", hostile),
        choices(form, lambda found: not _is_a_defence(found)),
        hero and _ending_a_spell(form, hero, "shunt", "+"),
        hero and _extras(form, hero),
        hold,
        form.more(
            not hero and form.field("extra"),
            form.field("instead"),
            hero and _ammo(form, hero),
            _targets(form, "Target on the same side", friendly),
            defences,
        ),
    )


def _targets(form: Form, label: str, among: list[Creature]) -> Node:
    return among and form.multiple("target", label, {one.id: one.name for one in among})


def _gang(form: Form) -> Node:
    known = (one for one in living(form.table, Creature) if one.id in form.draft.who or not rough_state(one))
    monsters = [one for one in known if is_monster(one)]
    return len(monsters) + len(form.draft.who) > 2 and (
        form.people("who", "Attackers", monsters),
        hint("Only the highest attack is rolled, +1 for each attacker after the first."),
    )


def _extras(form: Form, hero: Creature) -> Node:
    action = action_of(form, Attack)
    usable = (
        bonuses_for(hero, "damage", action.but(weapon="").occasion_for(hero, everyone(form)))
        if action
        else []
    )
    on = form.value("bonuses", [bonus.name for bonus in usable if bonus.on])
    bonuses = [
        chip(
            f"{bonus.name} {bonus.damage}",
            form.sets("bonuses", sorted({*on} ^ {bonus.name})),
            pressed=bonus.name in on,
        )
        for bonus in usable
    ]
    quick = [_extra_chip(form, text) for text in EXTRAS]
    return (
        bonuses and group("Bonuses", bonuses),
        h(
            "div.dw-extra",
            form.text("extra", "Extra damage", placeholder="None, or such as +1d4-1"),
            h("div.chips", quick),
        ),
    )


def _extra_chip(form: Form, text: str) -> Html:
    """It joins what is there, which may be the price or the prize of a move."""
    changed, held = with_addition_switched(str(form.value("extra", "")), text)
    return chip(text.replace("-", "−"), form.sets("extra", changed), pressed=held)


def _ammo(form: Form, hero: Creature) -> Node:
    quivers = {item.name: f"{item.name} ({item.left})" for item in hero.gear if item.read.ammo and item.left}
    return bool(quivers) and form.chips("ammo", "Spend 1 ammo from", quivers)


FORMS = {"take_damage": _take_damage, "hazard": _hazard, "attack": _attack}
RESULTS = dict.fromkeys(FORMS, _moves_against_it)
