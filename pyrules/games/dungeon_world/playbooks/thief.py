"""The thief's moves."""

from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, holds, modifier, playbook, row

POISONS = ("Oil of Tagit", "Bloodweed", "Goldenroot", "Serpent’s Tears")
_STAB, _TRAPS = "Backstab", "Trap Expert"
_CLEAR, _WOUND = "Stay out of melee", "Your damage +1d6"
_OPENING, _SUNDER = "+1 forward, to you or an ally", "Their armor -1"
_CAUTIOUS = gain("hold", "+1", _TRAPS, after=_TRAPS)

MOVES = playbook(
    "thief",
    race=(
        row("Halfling", modifier("damage", "+2", when="ranged_weapon")),
        row("Human", modifier("roll", "+1", ("Spout Lore", "Discern Realities"), choice="about crime")),
    ),
    starting=(
        row(_TRAPS, *holds(3, 1), roll="dex"),
        row("Tricks of the Trade", roll="dex"),
        row(
            _STAB,
            gain("deal", "+1d6", result="7+", option=_WOUND),
            gain("forward", "+1", result="7+", option=_OPENING, whom="either", ruling="forward_against"),
            gain("sunder", "-1", result="7+", option=_SUNDER, whom="target", ruling="sunder"),
            roll="dex",
            options=(_CLEAR, _WOUND, _OPENING, _SUNDER),
            choose=(2, 1),
        ),
        row("Flexible Morals"),
        row("Poisoner", gain("brew", "3"), picks=(Pick("Poison", POISONS),)),
    ),
    level_2=(
        row("Cheap Shot", modifier("damage", "+1d6", _STAB, when="precise_or_hand")),
        row("Cautious", _CAUTIOUS),
        row("Wealth and Taste"),
        row("Shoot First"),
        row("Poison Master"),
        row("Envenom"),
        row("Brewer", gain("brew", "3"), options=POISONS, choose=(1,)),
        row("Underdog", modifier("armor", "+1", situation="outnumbered")),
        row("Connections", roll="cha"),
    ),
    level_6=(
        row(
            "Dirty Fighter",
            modifier("damage", "+1d8", _STAB, when="precise_or_hand"),
            modifier("damage", "+1d4", not_on=(_STAB,), when="precise_or_hand", ruling="dirty_fighter"),
            replaces="Cheap Shot",
        ),
        row(
            "Extremely Cautious",
            _CAUTIOUS,
            gain(
                "note",
                "the GM tells you all about the next trap",
                after=_TRAPS,
                result="12+",
                ruling="always_hold",
            ),
            replaces="Cautious",
        ),
        row("Alchemist", gain("brew", "3"), options=POISONS, choose=(1,), replaces="Brewer"),
        row(
            "Serious Underdog",
            modifier("armor", "+1", unless="outnumbered"),
            modifier("armor", "+2", situation="outnumbered"),
            replaces="Underdog",
        ),
        row(
            "Evasion", gain("note", "the GM offers something better still", after="Defy Danger", result="12+")
        ),
        row("Strong Arm, True Aim", modifier("throw", on="Volley")),
        row("Escape Route", roll="dex"),
        row("Disguise"),
        row("Heist", gain("insight", "+1", whom="party")),
    ),
)
