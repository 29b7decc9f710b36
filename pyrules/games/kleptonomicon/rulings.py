"""The questions that the game leaves open."""

from pyrules.engine import Ruling

_FIXED = {
    "defenses": (
        "How do Defenses combine?",
        "An Immunity makes the damage 0. Otherwise each Weakness adds its extra to a hit of 1 or more, "
        "then Resistance halves it once, rounding down. A Dodge comes before them all.",
    ),
    "tenth_after_defenses": ("Is Vitality's tenth taken before or after Defenses?", "After them."),
    "minor_type": ("Does damage need a minor type?", "No. It can be left out."),
    "vitality": ("How much Vitality does a new character have?", "5, since a 50u fall kills most of them."),
    "recoveries": ("How many Recoveries does a character have?", "As many as the player enters."),
    "criticals": (
        "How does a critical count where a band or a Score is needed?",
        "A critical success is High and beats any Score. A critical failure is Low and loses to any.",
    ),
    "basic_melee": ("Which Test is the basic melee attack?", "Fighter, unless the player picks another."),
    "mixed_dodge": ("How much does a Mixed Dodge take off?", "Half, rounded down, and at least 1."),
    "exactly_3": ("Does a fall of exactly 3u hurt?", "Yes."),
    "exactly_100": ("With exactly 100u left, do you land this Turn?", "Yes."),
    "long_fall": (
        "Does a long fall end harmlessly if under 3u is left?",
        "No. You get a Beat, then take 100.",
    ),
    "shortened": (
        "What does shortening a fall do?",
        "It comes off the distance left and off the whole fall."
        " If none is left, you land at once, after any distance already fallen.",
    ),
    "rescue_ties": (
        "Who goes first when rescuers tie?",
        "Whoever was listed first. The GM can change the order.",
    ),
    "rescues": (
        "How far does a rescue go?",
        "Each ally has one attempt. One who becomes the target gets none of the Advantages gained so far.",
    ),
    "trap_conditions": (
        "When do a trap's Surprised and Stunned end?",
        "Stunned ends with that rescue Turn, Surprised with the Round, and both when the trap is over.",
    ),
    "ultimatum": (
        "What does picking a side of an ultimatum do?",
        "One side escapes the trap, at the price that the GM names. On the other, the trap closes at once.",
    ),
    "new_peril": (
        "What if a fall starts during a fall, or a trap during a trap?",
        "The new one replaces it.",
    ),
    "episode": (
        "What if an Episode ends, or the character dies, during a fall or a trap?",
        "It is dropped, with no damage.",
    ),
}

RULINGS = (
    Ruling(
        "tenth",
        "Is Vitality's tenth taken from the damage before or after Shield?",
        {"before_shield": "Before Shield", "after_shield": "After Shield"},
    ),
    Ruling(
        "at_zero_health",
        "What does damage that gets through cost when Health is already 0, on top of the tenth?",
        {"one_vitality": "1 Vitality", "point_for_point": "1 Vitality for each point"},
    ),
    *(Ruling.fixed(id_, *words) for id_, words in _FIXED.items()),
)
