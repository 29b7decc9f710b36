"""The ranger's moves."""

from pyrules.games.dungeon_world.effects import INTERFERING
from pyrules.games.dungeon_world.playbooks.rows import gain, modifier, playbook, row

_JOURNEY, _TRACK, _WITH = "Undertake a Perilous Journey", "Hunt and Track", "with your companion"
_PREY = modifier("stat", "wis", "Spout Lore", choice="about a monster")
_WATCH = modifier(
    "roll", "+1", "Take Watch", whom="party", choice="they set the watch", usual=True, ruling="presence"
)

MOVES = playbook(
    "ranger",
    race=(
        row("Elf", modifier("success", on=_JOURNEY, choice="through wilderness")),
        row("Human", modifier("ration", on="Make Camp", choice="in a dungeon or city")),
    ),
    starting=(
        row(_TRACK, roll="wis", choose=(1,)),
        row(
            "Called Shot",
            gain("deal", "+0", result="10+"),
            roll="dex",
            options=("Head", "Arms", "Legs"),
            choose=(1, 1),
        ),
        row("Animal Companion", built_in=True),
        row(
            "Command",
            modifier("damage", "+ferocity", choice=_WITH),
            modifier("roll", "+cunning", (_TRACK, "Discern Realities", "Parley"), choice=_WITH),
            modifier("armor", "+companion armor", choice=_WITH),
            modifier(
                "roll", "+instinct", INTERFERING, whom="anyone", when="aimed_at_you", choice="with the animal"
            ),
        ),
    ),
    level_2=(
        row("Half-Elven", grants="race"),
        row("Wild Empathy"),
        row("Familiar Prey", _PREY),
        row("Viper’s Strike", modifier("damage", "+1d4", choice="with two weapons")),
        row("Camouflage"),
        row("Man’s Best Friend", modifier("negate", choice="your companion takes it", price="companion")),
        row("Blot Out the Sun", modifier("more_targets", on="Volley")),
        row("Well-Trained"),
        row("God Amidst the Wastes", grants="cleric_spells", casts="cleric"),
        row("Follow Me"),
        row("A Safe Place", _WATCH),
    ),
    level_6=(
        row("Wild Speech", replaces="Wild Empathy"),
        row(
            "Hunter’s Prey",
            _PREY,
            gain(
                "note", "ask any one question about it", after="Spout Lore", result="12+", choice=_PREY.choice
            ),
            replaces="Familiar Prey",
        ),
        row(
            "Viper’s Fangs", modifier("damage", "+1d8", choice="with two weapons"), replaces="Viper’s Strike"
        ),
        row(
            "Smaug’s Belly",
            modifier("damage", "2 piercing", when="ranged_weapon", choice="you know their weak point"),
        ),
        row("Strider", modifier("twice", on=_JOURNEY), replaces="Follow Me"),
        row(
            "A Safer Place",
            _WATCH,
            gain("forward", "+1", after="Make Camp", whom="party", choice="after they set the watch"),
            replaces="A Safe Place",
        ),
        row(
            "Observant",
            gain("note", "ask one Discern Realities question about it", after=_TRACK, result="7+"),
        ),
        row("Special Trick", grants="any"),
        row("Unnatural Ally", modifier("ferocity", "+2"), modifier("instinct", "+1")),
    ),
)
