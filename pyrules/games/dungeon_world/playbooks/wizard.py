"""The wizard's moves."""

from pyrules.games.dungeon_world.effects import CASTING
from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, modifier, playbook, row

_DISCERN = "Discern Realities"
_FAVORED = (Pick("The spell that is a level lower", spells="own"),)
_LOGIC = modifier("stat", "int", _DISCERN, choice="by strict deduction")

MOVES = playbook(
    "wizard",
    race=(
        row("Elf", modifier("rote", "Detect Magic")),
        row("Human", modifier("learns"), picks=(Pick("A cleric spell", spells="cleric"),)),
    ),
    starting=(
        row("Spellbook", built_in=True),
        row("Prepare Spells", built_in=True, casts="wizard"),
        row(CASTING, built_in=True),
        row("Spell Defense", modifier("deflect")),
        row("Ritual"),
    ),
    level_2=(
        row("Prodigy", modifier("cheaper"), picks=_FAVORED),
        row("Empowered Magic", modifier("boost", "maximized", result="10+")),
        row("Fount of Knowledge", modifier("roll", "+1", "Spout Lore", choice="nobody else has a clue")),
        row("Know-It-All", gain("forward", "+1", whom="target", ruling="forward_against"), gain("xp", "1")),
        row("Expanded Spellbook", modifier("learns"), picks=(Pick("A spell of any class", spells="any"),)),
        row("Enchanter"),
        row("Logical", _LOGIC),
        row("Arcane Ward", modifier("armor", "+2", when="spell_prepared")),
        row("Counterspell", gain("forget", result="7-9"), roll="int"),
        row("Quick Study", gain("insight", "+1", ruling="insight")),
    ),
    level_6=(
        row("Master", modifier("cheaper"), picks=_FAVORED, requires="Prodigy"),
        row(
            "Greater Empowered Magic",
            modifier("boost", "doubled", result="10+"),
            modifier("boost", "doubled", result="12+"),
            replaces="Empowered Magic",
        ),
        row("Enchanter’s Soul", requires="Enchanter"),
        row(
            "Highly Logical",
            _LOGIC,
            gain(
                "note", "your three questions can be any", after=_DISCERN, result="12+", choice=_LOGIC.choice
            ),
            replaces="Logical",
        ),
        row("Arcane Armor", modifier("armor", "+4", when="spell_prepared"), replaces="Arcane Ward"),
        row("Protective Counter", requires="Counterspell"),
        row("Ethereal Tether"),
        row("Mystical Puppet Strings"),
        row("Spell Augmentation", modifier("shunt")),
        row("Self-Powered"),
    ),
)
