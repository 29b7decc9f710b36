"""The druid's moves."""

from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import DEALING, SPENDING
from pyrules.games.dungeon_world.playbooks.rows import Pick, gain, holds, modifier, playbook, row

_SHIFT, _FORM = "Shapeshifter", "animal_form"
_LANDS = (
    "The Great Forests",
    "The Whispering Plains",
    "The Vast Desert",
    "The Stinking Mire",
    "The River Delta",
    "The Depths of the Earth",
    "The Sapphire Islands",
    "The Open Sea",
    "The Towering Mountains",
    "The Frozen North",
    "The Blasted Wasteland",
)
_TELLS = ("Antlers", "Leopard’s spots", "Leafy hair", "Crystal eyes")
_CRAFTED = {sign: [f"{sign}1 {stat.upper()}" for stat in STATS] for sign in "+-"}
_FIERCE = {"situation": _FORM, "choice": "in a dangerous form", "usual": True}

MOVES = playbook(
    "druid",
    race=(
        row("Elf"),
        row("Human"),
        row(
            "Halfling",
            modifier(
                "camp", "+1d6", whom="party", choice="the healing songs", usual=True, ruling="camp_healing"
            ),
        ),
    ),
    starting=(
        row("Born of the Soil", picks=(Pick("Land", _LANDS), Pick("Tell", _TELLS))),
        row("By Nature Sustained", modifier("ration")),
        row("Spirit Tongue"),
        row(_SHIFT, *holds(3, 2, 1), gain("situation", _FORM, ruling="melding"), roll="wis"),
        row("Studied Essence"),
    ),
    level_2=(
        row("Hunter’s Brother", grants="ranger"),
        row("Red of Tooth and Claw", modifier("die", "d8", (), **_FIERCE)),
        row("Communion of Whispers", gain("forward", "-1", result="6-"), roll="wis"),
        row("Barkskin", modifier("armor", "+1", unless="airborne")),
        row("Eyes of the Tiger"),
        row(
            "Shed",
            modifier(
                "negate", situation=_FORM, choice="leave the animal form", price="all_hold", paid_by=_SHIFT
            ),
        ),
        row("Thing-Talker"),
        row(
            "Formcrafter",
            *(
                modifier("roll", pick[:2], pick[3:], situation=_FORM, picked=pick)
                for picks in _CRAFTED.values()
                for pick in picks
            ),
            picks=(Pick("Your stat", _CRAFTED["+"]), Pick("The GM’s stat", _CRAFTED["-"])),
        ),
        row("Elemental Mastery", roll="wis", choose=(2, 1)),
        row(
            "Balance",
            gain("hold", "+1", after=DEALING, ruling="dealing"),
            gain("heal", "1d4", after=SPENDING),
        ),
    ),
    level_6=(
        row("Embracing No Form", gain("hold", "+1d4", _SHIFT, after=_SHIFT)),
        row("Doppelgänger’s Dance", modifier("roll", "-1", situation="tell_hidden")),
        row("Blood and Thunder", modifier("die", "d10", (), **_FIERCE), replaces="Red of Tooth and Claw"),
        row("The Druid Sleep", picks=(Pick("A second land", _LANDS),)),
        row("World-Talker", requires="Thing-Talker"),
        row("Stalker’s Sister", grants="ranger", requires="Hunter’s Brother"),
        row(
            "Formshaper",
            modifier("armor", "+1", situation=_FORM, picked="+1 armor"),
            modifier("damage", "+1d4", situation=_FORM, picked="+1d4 damage"),
            picks=(Pick("This form has", ("+1 armor", "+1d4 damage")),),
            requires="Formcrafter",
        ),
        row("Chimera"),
        row("Weather Weaver"),
    ),
)
