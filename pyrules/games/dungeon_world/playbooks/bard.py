"""The bard's moves."""

from pyrules.games.dungeon_world.effects import AIDING, BEING_AIDED
from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, modifier, playbook, row

_ART = "Arcane Art"
_HEAL, _HARM, _CLEAR, _AID = (
    "Heal 1d8",
    "+1d4 to their next damage",
    "Break an enchantment",
    "Aid gives them +2",
)
_BAMBOOZLED = gain("forward", "+1", after="Parley", result="7+", ruling="forward_against")
_LORE = (
    "Spells and Magicks",
    "The Dead and Undead",
    "Grand Histories of the Known World",
    "A Bestiary of Creatures Unusual",
    "The Planar Spheres",
    "Legends of Heroes Past",
    "Gods and Their Servants",
)

MOVES = playbook(
    "bard",
    race=(row("Elf"), row("Human")),
    starting=(
        row(
            _ART,
            gain("heal", "1d8", result="7+", option=_HEAL),
            gain("damage", "+1d4", result="7+", whom="target", option=_HARM),
            gain("forward", "+1", BEING_AIDED, result="7+", whom="target", option=_AID),
            roll="cha",
            options=(_HEAL, _HARM, _CLEAR, _AID),
            choose=(1, 1),
        ),
        row("Bardic Lore", picks=(Pick("Area of expertise", _LORE),)),
        row("Charming and Open"),
        row("A Port in the Storm"),
    ),
    level_2=(
        row("Healing Song", modifier("healing", "+1d8", _ART)),
        row(
            "Vicious Cacophony", gain("damage", "+1d4", after=_ART, result="7+", whom="target", option=_HARM)
        ),
        row("It Goes To Eleven", roll="cha"),
        row("Metal Hurlant", roll="con", damage="1d10"),
        row("A Little Help From My Friends", gain("forward", "+1", after=AIDING, result="7+")),
        row("Eldritch Tones", modifier("options", "+1", _ART)),
        row("Duelist’s Parry", gain("armor", "+1", after="Hack and Slash", ruling="on_a_miss")),
        row("Bamboozle", _BAMBOOZLED),
        row("Multiclass Dabbler", grants="any"),
        row("Multiclass Initiate", grants="any", requires="Multiclass Dabbler"),
    ),
    level_6=(
        row("Healing Chorus", modifier("healing", "+2d8", _ART), replaces="Healing Song"),
        row(
            "Vicious Blast",
            gain("damage", "+2d4", after=_ART, result="7+", whom="target", option=_HARM),
            replaces="Vicious Cacophony",
        ),
        row("Unforgettable Face", gain("forward", "+1", ruling="forward_against")),
        row("Reputation", roll="cha"),
        row(
            "Eldritch Chord",
            modifier("options", "+1", _ART),
            modifier("double_option", on=_ART),
            replaces="Eldritch Tones",
        ),
        row("An Ear For Magic", gain("insight", "+1")),
        row("Devious"),
        row(
            "Duelist’s Block",
            gain("armor", "+2", after="Hack and Slash", ruling="on_a_miss"),
            replaces="Duelist’s Parry",
        ),
        row(
            "Con",
            _BAMBOOZLED,
            gain("note", "ask their player one question, for a true answer", after="Parley", result="7+"),
            replaces="Bamboozle",
        ),
        row("Multiclass Master", grants="any", requires="Multiclass Initiate"),
    ),
)
