"""The cleric's moves."""

from pyrules.games.dungeon_world.effects import CASTING, HEALING, SUFFERING
from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, modifier, playbook, row

_DOMAINS = (
    "Healing and Restoration",
    "Bloody Conquest",
    "Civilization",
    "Knowledge and Hidden Things",
    "The Downtrodden and Forgotten",
    "What Lies Beneath",
)
_DEITY = (
    Pick("Deity", ("Helferth", "Sucellus", "Zorica", "Krugon the Bleak")),
    Pick("Domain", _DOMAINS),
    Pick("Petition", ("Suffering", "Gaining Secrets", "Offering", "Personal Victory")),
)
_FAVORED = (Pick("The spell that is a level lower", spells="own"),)
_INTERVENES = modifier("negate", whom="party", choice="call on the deity", price="hold")
_PAIN = modifier("pain", "+1d4", choice="embrace the pain")
_ZEAL = gain("forward", "+1", CASTING, after=SUFFERING)

MOVES = playbook(
    "cleric",
    race=(
        row("Dwarf", modifier("lesser_rote", "Words of the Unspeaking")),
        row("Human", modifier("learns"), picks=(Pick("A wizard spell", spells="wizard"),)),
    ),
    starting=(
        row("Deity", picks=_DEITY),
        row("Divine Guidance"),
        row("Turn Undead", roll="wis"),
        row("Commune", built_in=True, casts="cleric"),
        row(CASTING, built_in=True),
    ),
    level_2=(
        row("Chosen One", modifier("cheaper"), picks=_FAVORED),
        row("Invigorate", gain("damage", "+2", after=HEALING, whom="target")),
        row(
            "The Scales of Life and Death",
            modifier(
                "roll",
                "+1",
                "Last Breath",
                whom="allies",
                choice="in their presence",
                usual=True,
                ruling="presence",
            ),
        ),
        row("Serenity", modifier("upkeep", "1")),
        row("First Aid", modifier("rote", "Cure Light Wounds")),
        row("Divine Intervention", gain("hold", "1", after="Commune"), _INTERVENES),
        row("Penitent", _PAIN, _ZEAL),
        row("Empower", modifier("boost", "doubled", result="10+")),
        row("Orison for Guidance", gain("xp", "1", choice="you did as your deity asked")),
        row("Divine Protection", modifier("armor", "2", when="unarmored")),
        row("Devoted Healer", modifier("healing", "+level", when="someone_else")),
    ),
    level_6=(
        row("Anointed", modifier("cheaper"), picks=_FAVORED, requires="Chosen One"),
        row("Apotheosis", picks=(Pick("The deity’s feature"),)),
        row("Reaper", gain("forward", "+1")),
        row("Providence", modifier("upkeep", "2"), replaces="Serenity"),
        row("Greater First Aid", modifier("rote", "Cure Moderate Wounds"), requires="First Aid"),
        row(
            "Divine Invincibility",
            gain("hold", "2", after="Commune"),
            _INTERVENES,
            replaces="Divine Intervention",
        ),
        row(
            "Martyr",
            _PAIN,
            _ZEAL,
            gain("damage", "+level", CASTING, after=SUFFERING),
            gain("healing", "+level", CASTING, after=SUFFERING),
            replaces="Penitent",
        ),
        row("Divine Armor", modifier("armor", "3", when="unarmored"), replaces="Divine Protection"),
        row(
            "Greater Empower",
            modifier("boost", "doubled", result="10+"),
            modifier("boost", "doubled", result="12+"),
            replaces="Empower",
        ),
        row("Multiclass Dabbler", grants="any"),
    ),
)
