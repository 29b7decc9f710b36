"""The wizard's spells."""

from pyrules.games.dungeon_world.effects import CASTING, HURT, TARGET_ATTACKS, TARGET_HURT
from pyrules.games.dungeon_world.playbooks.rows import gain, modifier, row, spell_list

_SILENCE = modifier("silence")
_NO_WIZARDRY = (modifier("silence", not_on=("wis",)), modifier("mute"))  # A cleric’s spells still work.

SPELLS = spell_list(
    "wizard",
    {
        0: (row("Light"), row("Unseen Servant", ongoing=True), row("Prestidigitation")),
        1: (
            row("Contact Spirits"),
            row("Detect Magic"),
            row("Telepathy", ongoing=True, single=True, aim="anyone"),
            row("Charm Person", gain("end", after=TARGET_HURT), ongoing=True, aim="foe"),
            row("Invisibility", _SILENCE, gain("end", after=TARGET_ATTACKS), ongoing=True, aim="friend"),
            row("Magic Missile", damage="2d4", aim="foe"),
            row("Alarm"),
        ),
        3: (
            row("Dispel Magic"),
            row("Visions Through Time"),
            row("Fireball", damage="2d6 ignores armor", aim="anyone"),
            row("Mimic", *_NO_WIZARDRY, gain("end", after=HURT), ongoing=True),
            row(
                "Mirror Image",
                modifier("decoy", "4", not_on=("Hazard",), choice="it is an attack", usual=True),
                lingers=True,
            ),
            row("Sleep", gain("count", "1d4 enemies", result="7+")),
        ),
        5: (
            row("Cage", gain("end", after=CASTING, result="7+"), ongoing=True, single=True, aim="foe"),
            row("Contact Other Plane"),
            row("Polymorph", aim="anyone"),
            row(
                "Summon Monster",
                gain("count", "1d6 traits", result="7+"),
                gain("summon", "Summoned monster", result="7+"),
                upkeep=True,
            ),
        ),
        7: (
            row(
                "Dominate",
                _SILENCE,
                gain("hold", "1d4", result="7+"),
                gain("hold", "-1", after=TARGET_HURT),
                ongoing=True,
                aim="foe",
            ),
            row("True Seeing", upkeep=True),
            row("Shadow Walk"),
            row("Contingency"),
            row(
                "Cloudkill",
                modifier("seared", "+1d6", whom="anyone", choice="inside the cloud"),
                ongoing=True,
            ),
        ),
        9: (
            row("Antipathy", upkeep=True, aim="anyone"),
            row("Alert"),
            row(
                "Soul Gem",
                modifier("roll", "+1", whom="party", choice="against the trapped soul"),
                lingers=True,
            ),
            row("Shelter", ongoing=True),
            row("Perfect Summons"),
        ),
    },
)
