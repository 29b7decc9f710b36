"""The fighter's moves."""

from pyrules.games.dungeon_world.effects import DENTING, SLASHING, Gain
from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, holds, modifier, playbook, row

_SLASH = "Hack and Slash"
_WEAPON_TYPES = ("Sword", "Axe", "Hammer", "Spear", "Flail", "Fists", "Dagger", "Mace", "Staff", "Halberd")


def _scent(dice: str) -> tuple[Gain, Gain]:
    """It is for the attack after this one, so on a hit it waits until this one's damage is dealt."""
    return (
        gain("damage", dice, after=SLASHING, against=True),
        gain("damage", dice, after=_SLASH, result="6-", against=True, ruling="on_a_miss"),
    )


MOVES = playbook(
    "fighter",
    race=(
        row("Dwarf", modifier("stat", "con", "Parley", choice="sharing a drink")),
        row("Elf", modifier("precise", when="chosen_weapon"), picks=(Pick("Precise weapon", _WEAPON_TYPES),)),
        row("Halfling", modifier("roll", "+1", "Defy Danger", choice="using your small size")),
        row("Human", modifier("reroll", whom="anyone", choice="roll the damage again", price="battle")),
    ),
    starting=(
        row("Bend Bars, Lift Gates", roll="str", choose=(3, 2)),
        row("Armored", modifier("clumsy")),
        row("Signature Weapon", built_in=True),
    ),
    level_2=(
        row("Merciless", modifier("damage", "+1d4")),
        row("Heirloom", roll="cha"),
        row("Armor Mastery", modifier("dent")),
        row("Improved Weapon", built_in=True),
        row("Seeing Red", modifier("roll", "+1", "Discern Realities", choice="during combat")),
        row("Interrogator", modifier("stat", "str", "Parley", choice="threatening violence")),
        row("Scent of Blood", *_scent("+1d4")),
        row("Multiclass Dabbler", grants="any"),
        row("Iron Hide", modifier("armor", "+1")),
        row("Blacksmith"),
    ),
    level_6=(
        row("Bloodthirsty", modifier("damage", "+1d8"), replaces="Merciless"),
        row(
            "Armored Perfection",
            modifier("dent"),
            gain("forward", "+1", after=DENTING, ruling="forward_against"),
            replaces="Armor Mastery",
        ),
        row("Evil Eye", *holds(2, 1), roll="cha", requires="Seeing Red"),
        row("Taste of Blood", *_scent("+1d8"), replaces="Scent of Blood"),
        row("Multiclass Initiate", grants="any", requires="Multiclass Dabbler"),
        row("Steel Hide", modifier("armor", "+2"), replaces="Iron Hide"),
        row(
            "Through Death’s Eyes",
            gain("situation", "death_foreseen", result="6-"),
            modifier("roll", "-1", situation="death_foreseen"),
            roll="wis",
        ),
        row("Eye for Weaponry"),
        row("Superior Warrior", gain("note", "your enemy is also shaken", after=_SLASH, result="12+")),
    ),
)
