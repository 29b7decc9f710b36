"""The questions that the game leaves open."""

from pyrules.engine import Ruling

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
    Ruling(
        "defenses",
        "How do Weakness and Resistance combine, after a Dodge and short of an Immunity?",
        {
            "weakness_first": "Each Weakness adds its extra to a hit of 1 or more, then Resistance halves it"
            " once, rounding down",
            "resistance_first": "Resistance halves it once, then each Weakness adds its extra",
            "each_halves": "Each Weakness adds its extra, then every Resistance halves it",
        },
    ),
    Ruling(
        "tenth_after_defenses",
        "Is Vitality's tenth taken before or after Defenses?",
        {"after": "After them", "before": "Before Weakness and Resistance. An Immunity still stops it"},
    ),
    Ruling.fixed("minor_type", "Does damage need a minor type?", "No. It can be left out."),
    Ruling.fixed(
        "vitality", "How much Vitality does a new character have?", "5, since a 50u fall kills most of them."
    ),
    Ruling.fixed("recoveries", "How many Recoveries does a character have?", "As many as the player enters."),
    Ruling.fixed(
        "criticals",
        "How does a critical count where a band or a Score is needed?",
        "A critical success is High and beats any Score. A critical failure is Low and loses to any.",
    ),
    Ruling(
        "basic_melee",
        "Which Test is the basic melee attack, unless the player picks another?",
        {"fighter": "Fighter", "best": "The attacker's best of Fighter, Rogue and Mage"},
    ),
    Ruling(
        "mixed_dodge",
        "How much does a Mixed Dodge take off?",
        {"down": "Half, rounded down, and at least 1", "up": "Half, rounded up"},
    ),
    Ruling("exactly_3", "Does a fall of exactly 3u hurt?", {"hurts": "Yes", "harmless": "No"}),
    Ruling.fixed("exactly_100", "With exactly 100u left, do you land this Turn?", "Yes."),
    Ruling(
        "long_fall",
        "What if under 3u of a long fall is left?",
        {"beat": "You get a Beat, then take 100", "at_once": "You land at once, and take 100"},
    ),
    Ruling.fixed(
        "shortened",
        "What does shortening a fall do?",
        "It comes off the distance left and off the whole fall."
        " If none is left, you land at once, after any distance already fallen.",
    ),
    Ruling(
        "rescue_ties",
        "Who goes first when rescuers tie?",
        {
            "listed": "Whoever was listed first. The GM can change the order",
            "edge": "The one with the higher Edge, and then whoever was listed first",
        },
    ),
    Ruling(
        "rescues",
        "Does a rescuer who becomes the trap's target get the Advantages gained so far?",
        {"lost": "No", "kept": "Yes"},
    ),
    Ruling.fixed(
        "trap_conditions",
        "When do a trap's Surprised and Stunned end?",
        "Stunned ends with that rescue Turn, Surprised with the Round, and both when the trap is over.",
    ),
    Ruling.fixed(
        "ultimatum",
        "What does picking a side of an ultimatum do?",
        "One side escapes the trap, at the price that the GM names. On the other, the trap closes at once.",
    ),
    Ruling(
        "new_peril",
        "What if a fall starts during a fall, or a trap during a trap?",
        {
            "replaces": "The new one replaces it",
            "adds": "A new fall adds to the distance. A new trap replaces the old",
        },
    ),
    Ruling(
        "episode",
        "What if an Episode ends during a fall or a trap?",
        {
            "dropped": "It is dropped, with no damage, as it is at a death",
            "cliffhanger": "It goes on in the next Episode",
        },
    ),
)
