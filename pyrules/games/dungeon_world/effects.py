"""What a move does, as data. Book moves and typed moves are written with the same two records."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Self

from pyrules.dice import Expression, parse, plain
from pyrules.engine import REQUIRED, Choice, ListOf, Maybe, Record, Text, Toggle
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.line import Line, read_bonus, read_line
from pyrules.games.dungeon_world.rulings import RULINGS

STRONG, WEAK, MISS, GREAT = "10+", "7-9", "6-", "12+"
RESULTS = {"any": "Any", "7+": "7+", STRONG: STRONG, WEAK: WEAK, "9-": "9 or less", MISS: MISS, GREAT: GREAT}

# What happens in play besides moves. An effect names these as it names a move.
CASTING, DEALING, HURT, HEALING = "Cast a Spell", "Dealing damage", "Taking damage", "Healing someone"
SLASHING, DEBILITY, SPENDING = "Hack and Slash damage", "Suffering a debility", "Spending hold"
DENTING, SUFFERING, TARGET_HURT = "Giving up armor", "Embracing pain", "Its target is hurt"
AIDING, INTERFERING, BEING_AIDED = "Aid", "Interfere", "Being aided"
TARGET_ATTACKS = "Its target attacks"

NAMED_AMOUNTS = re.compile(r"(?i)\b(?:level|max hp|ferocity|cunning|instinct|companion armou?r)\b")

WHEN = {
    "always": "Always",
    "unarmored": "Wearing no armor or shield",
    "spell_prepared": "With a spell of level 1 or more prepared",
    "ranged_weapon": "Using a ranged weapon",
    "precise_or_hand": "Using a precise or hand weapon",
    "chosen_weapon": "Using the weapon that was picked or enchanted",
    "someone_else": "Aimed at someone else",
    "aimed_at_you": "Someone else aims it at you",
}
PRICES = {
    "free": "Nothing",
    "hold": "1 hold",
    "all_hold": "All Shapeshifter hold",
    "battle": "Once per battle",
    "rest": "Once per rest",
    "companion": "The companion’s ferocity, until a rest",
}


def _whole(text: str) -> None:
    if parse(text).terms:
        raise RulesError(f"This takes a whole number, such as +1, and not {quoted(text)}.")


def _stat(text: str) -> None:
    if text.lower() not in STATS:
        raise RulesError(f"This takes a stat ({', '.join(STATS)}), and not {quoted(text)}.")


def _boost(text: str) -> None:
    if text.lower() not in ("doubled", "maximized"):
        raise RulesError(f"This takes doubled or maximized, and not {quoted(text)}.")


def is_addition(damage: str) -> bool:
    """Whether a move's damage adds to the character's own, instead of replacing it."""
    return plain(damage).lstrip().startswith(("+", "-"))


def read_damage(text: str) -> Line:
    """A move's damage: an addition such as +1d4, or a whole line."""
    return read_bonus(text) if is_addition(text) else read_line(text)


def _count(text: str) -> None:
    parse(text.partition(" ")[0])


def boosted(dice: Expression, boost: str, times: int = 1) -> Expression:
    """The dice "doubled", "maximized" or as they are, and that many times over."""
    if boost == "maximized":
        return Expression((), dice.maximum * times)
    times *= 2 if boost == "doubled" else 1
    terms = [
        term._replace(number=term.number * times) if term.keep == "all" else term  # type: ignore[call-arg]
        for term in dice.terms
        for _ in range(1 if term.keep == "all" else times)
    ]
    return Expression(tuple(terms), dice.constant * times).within_limits()


def signed(amount: Expression) -> str:
    """An amount with its sign, such as +1d4."""
    return str(amount) if str(amount).startswith("-") else f"+{amount}"


_Kinds = Mapping[str, tuple[str, Callable[[str], object] | None]]
# Under its heading, each kind's label and the check of its amount. None means that it needs no amount.
_MODIFIER_GROUPS: Mapping[str, _Kinds] = {
    "Rolls and their results": {
        "roll": ("A move’s roll: +1", parse),
        "stat": ("A move’s stat becomes: con", _stat),
        "dice": ("A move’s dice become: d6+d8", parse),
        "twice": ("Roll twice, and keep the better", None),
        "success": ("Succeed with no roll", None),
        "cap": ("The total counts as no more than: 9", _whole),
        "price": ("Each price that you pay: -2", _whole),
        "options": ("More options to choose: +1", _whole),
        "double_option": ("Double one option", None),
    },
    "Attacks": {
        "damage": ("Damage dealt: +1d4, 2 piercing", read_bonus),
        "die": ("Your damage die becomes: d8", parse),
        "reroll": ("Roll damage again", None),
        "precise": ("The weapon is precise", None),
        "throw": ("Volley with a melee weapon", None),
        "more_targets": ("Spend ammo on more targets", None),
    },
    "Armor and damage taken": {
        "armor": ("Armor: +1 adds, 2 counts as a suit", _whole),
        "clumsy": ("Ignore the clumsy tag", None),
        "negate": ("Negate damage taken", None),
        "dent": ("Negate damage for a point of armor", None),
        "grit": ("Negate damage for a debility", None),
        "decoy": ("An attack misses on a d6 of: 4", _whole),
        "exposed": ("Damage taken is rolled twice, at its best", None),
        "taken": ("Damage taken, before armor: +1d10", parse),
        "seared": ("Damage taken, past armor: +1d6", parse),
        "pain": ("Embrace the pain for: +1d4", parse),
    },
    "Healing and rest": {
        "healing": ("Healing given: +1d8", parse),
        "healed": ("Healing received: +1d4", parse),
        "camp": ("Healing in camp: +1d6", parse),
        "ration": ("Need no ration", None),
    },
    "Spells": {
        "boost": ("Empower a spell: doubled, maximized", _boost),
        "upkeep": ("Ongoing spells’ penalties ignored: 1", _whole),
        "rote": ("A spell is always ready: its name", str),
        "lesser_rote": ("A lesser version of a spell is always ready: its name", str),
        "cheaper": ("A spell is a level lower: its name", None),
        "learns": ("Learn another list’s spell: its name", None),
        "deflect": ("End a spell to lessen damage", None),
        "shunt": ("End a spell to add damage", None),
        "silence": ("Cannot cast", None),
        "mute": ("Lose your wizard moves", None),
    },
    "Animal companion": {
        "ferocity": ("The companion’s ferocity: +2", _whole),
        "instinct": ("The companion’s instinct: +1", _whole),
    },
}
MODIFIERS: _Kinds = {kind: about for kinds in _MODIFIER_GROUPS.values() for kind, about in kinds.items()}
_GAIN_GROUPS: Mapping[str, _Kinds] = {
    "Forward and hold": {
        "forward": ("Forward to a roll: +1", _whole),
        "insight": ("Forward, for when you act on it: +1", _whole),
        "hold": ("Hold: 3 sets it, +1 adds", parse),
        "damage": ("Forward to damage: +1d4", read_bonus),
        "armor": ("Armor forward: +1", _whole),
        "healing": ("Forward to healing: +1", parse),
    },
    "Damage and healing": {
        "deal": ("Deal damage: 2d4, or +1d6 on your own", read_damage),
        "heal": ("Heal: 1d8", None),
        "transfer": ("Heal, and take it yourself: 1d8", parse),
        "drain": ("Destroy the target, and heal by its HP", None),
        "suffer": ("Take damage: 1d6 ignores armor", read_line),
        "sunder": ("Armor, until it is repaired: -1", _whole),
    },
    "Spells": {
        "forget": ("Forget the staked spell", None),
        "summon": ("A creature joins you: its name", str),
        "count": ("Roll how many: 1d4 enemies", _count),
        "end": ("This spell ends", None),
    },
    "Other": {
        "xp": ("XP: 1", _whole),
        "situation": ("A situation begins: its name", str),
        "brew": ("Uses of a poison: 3", _whole),
        "note": ("A reminder: its words", str),
    },
}
GAINS: _Kinds = {kind: about for kinds in _GAIN_GROUPS.values() for kind, about in kinds.items()}


def _names(label: str, hint: str) -> ListOf[str]:
    return ListOf(label, Text("Move", limit=100, default=REQUIRED), once=True, hint=hint)


class MoveEffect(Record):
    """When an effect counts. Its subclasses say what it does."""

    by = Text("By", hint="A number or dice. It may use level, max HP, ferocity, cunning or instinct")
    on = _names("Only for these moves", "With none listed, it counts for all")
    choice = Text("Offered as a choice", limit=100, hint="Such as: using your small size")
    situation = Text("Only in this situation", limit=60, hint="A switch on your sheet, such as: raging")
    when = Choice("Only while", WHEN, rare=True)
    unless = Text("Not in this situation", limit=60, rare=True)
    result = Choice("Only on this result", RESULTS, rare=True)
    option = Text("Only with this option", limit=100, rare=True)
    picked = Text("Only with this pick", limit=100, hidden=True)
    ruling = Maybe(Choice("The ruling that it rests on", [one.id for one in RULINGS]), hidden=True)
    usual = Toggle("The choice starts switched on", rare=True)
    otherwise = Toggle("Counts when the choice is not made", rare=True)

    def __init_subclass__(cls) -> None:
        """A form asks what an effect does before it asks when."""
        super().__init_subclass__()
        first = next(key for key in cls.fields if key not in MoveEffect.fields)
        cls.fields = {first: cls.fields[first], **cls.fields}

    def _checked(self, kinds: _Kinds, kind: str) -> Self:
        label, check = kinds[kind]
        if check and not self.by:
            raise RulesError(f"An effect needs its amount (“by”). {label}.")
        if check:
            check(NAMED_AMOUNTS.sub("1", self.by))
        return self


class Modifier(MoveEffect):
    """Changes a number or a rule for as long as its move is held."""

    changes = Choice(
        "Changes", {kind: label for kind, (label, _) in MODIFIERS.items()}, groups=_MODIFIER_GROUPS
    )
    whom = Choice(
        "For",
        {"self": "You", "target": "Its target", "party": "The party", "allies": "Allies", "anyone": "Anyone"},
        rare=True,
    )
    not_on = ListOf("Not for these moves", Text("Move", limit=100, default=REQUIRED), once=True, rare=True)
    price = Choice("It costs", PRICES, rare=True)
    paid_by = Text(
        "The other move whose hold pays, or the hireling whose skill does",
        limit=100,
        default=lambda self: "Shapeshifter" if self.price == "all_hold" else "",  # As its label says.
        hidden=True,
    )

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        return self._checked(MODIFIERS, self.changes)


class Gain(MoveEffect):
    """Happens once, when its own move is made or `after` another move or event."""

    gives = Choice("Gives", {kind: label for kind, (label, _) in GAINS.items()}, groups=_GAIN_GROUPS)
    after = Text("After", limit=100, hint="Another move, or such as: Dealing damage. Empty means this move")
    whom = Choice(
        "To",
        {
            "self": "You",
            "target": "The target",
            "ally": "An ally",
            "either": "You or an ally",
            "party": "All",
        },
    )
    against = Toggle("Only against the same target", rare=True)

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        if self.gives == "heal" and self.by:
            parse(NAMED_AMOUNTS.sub("1", self.by))
        return self._checked(GAINS, self.gives)
