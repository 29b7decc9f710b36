"""The paladin's moves."""

from pyrules.games.dungeon_world.effects import DEBILITY
from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, modifier, playbook, row

_SLASH, _ORDER, _SWORN = "Hack and Slash", "Order Hirelings", "against the sworn enemy"
_BOONS = ("Direction", "Invulnerability", "Divine mark", "Piercing lies", "Voice", "No hunger")
_VOWS = ("Honor", "Temperance", "Piety", "Valor", "Truth", "Hospitality")
_SETUP = gain("damage", "+1d4", after=_SLASH, whom="ally", against=True, ruling="on_a_miss")
_STAUNCH = gain("hold", "+1", "Defend", after="Defend")
_LED = gain("forward", "+1", whom="target")
_BLESSINGS = (
    modifier("negate", situation="quest", picked="Invulnerability", choice="you are invulnerable to it"),
    modifier("ration", situation="quest", picked="No hunger"),
)
_AUTHORITY = modifier("roll", "+1", _ORDER)

MOVES = playbook(
    "paladin",
    race=(row("Human"),),
    starting=(
        row(
            "Lay on Hands",
            gain("heal", "1d8", result="10+"),
            gain("transfer", "1d8", result="7-9"),
            roll="cha",
        ),
        row("Armored", modifier("clumsy")),
        row(
            "I Am the Law",
            gain("forward", "+1", result="10+", ruling="forward_against"),
            gain("forward", "-1", result="6-", ruling="forward_against"),
            roll="cha",
        ),
        row(
            "Quest",
            gain("situation", "quest"),
            *_BLESSINGS,
            picks=(Pick("Boons", _BOONS, 2), Pick("Vows", _VOWS, len(_VOWS)), Pick("The mission")),
        ),
    ),
    level_2=(
        row("Divine Favor", grants="cleric_spells", casts="cleric"),
        row("Bloody Aegis", modifier("grit")),
        row("Smite", modifier("damage", "+1d4", situation="quest")),
        row(
            "Exterminatus",
            gain("situation", "sworn"),
            modifier("damage", "+2d4", situation="sworn", choice=_SWORN),
            modifier("damage", "-4", situation="sworn", choice=_SWORN, otherwise=True),
        ),
        row("Charge!", _LED, usual_targets="allies"),
        row("Staunch Defender", _STAUNCH),
        row("Setup Strike", _SETUP),
        row("Holy Protection", modifier("armor", "+1", situation="quest")),
        row("Voice of Authority", _AUTHORITY),
        row("Hospitaller", modifier("healing", "+1d8", when="someone_else")),
    ),
    level_6=(
        row("Evidence of Faith", gain("insight", "+1"), requires="Divine Favor"),
        row("Holy Smite", modifier("damage", "+1d8", situation="quest"), replaces="Smite"),
        row(
            "Ever Onward",
            _LED,
            gain("armor", "+2", whom="target"),
            replaces="Charge!",
            usual_targets="allies",
        ),
        row(
            "Impervious Defender",
            gain("hold", "-3", "Defend", after="Defend", result="12+"),
            gain(
                "note",
                "the nearest attacker is stymied, in place of the roll’s hold",
                after="Defend",
                result="12+",
                ruling="always_hold",
            ),
            _STAUNCH,
            replaces="Staunch Defender",
        ),
        row(
            "Tandem Strike",
            _SETUP,
            gain("forward", "+1", after=_SLASH, whom="ally", ruling="forward_against"),
            replaces="Setup Strike",
        ),
        row("Divine Protection", modifier("armor", "+2", situation="quest"), replaces="Holy Protection"),
        row(
            "Divine Authority",
            _AUTHORITY,
            gain("note", "the hireling does it especially well", after=_ORDER, result="12+"),
            replaces="Voice of Authority",
        ),
        row("Perfect Hospitaller", modifier("healing", "+2d8", when="someone_else"), replaces="Hospitaller"),
        row("Indomitable", gain("forward", "+1", after=DEBILITY, ruling="forward_against")),
        row("Perfect Knight", *_BLESSINGS, picks=(Pick("A third boon", _BOONS),)),
    ),
)
