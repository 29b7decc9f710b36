"""The questions that the game leaves open."""

from pyrules.engine import Ruling

RULINGS = (
    Ruling(
        "rounding",
        "How does the Difference divided by the Divisor round?",
        {"down": "Down", "up": "Up", "nearest": "To the nearest, and a half goes up"},
    ),
    Ruling.fixed("divisor_floor", "How low can the Divisor go?", "It is at least 1."),
    Ruling(
        "death",
        "What happens at 0 core dice?",
        {
            "dead": "The character is dead. One whom the GM brings back has at least 1 die",
            "mortal": "It is a mortal blow, and only further damage kills. An extra still dies",
        },
    ),
    Ruling(
        "grace_period",
        "Does damage shorten the Grace Period?",
        {"current": "Yes: it uses current dice and stats", "unhurt": "No: it uses the unhurt ones"},
    ),
    Ruling(
        "permanent_loss",
        "Is a mortal blow's permanent loss part of its damage?",
        {
            "extra": "No, it comes on top",
            "included": "Yes: if the stat has lost a point already, that point never returns",
        },
    ),
    Ruling(
        "realms",
        "Which stats can take mental or emotional damage?",
        {
            "own": "Willpower takes mental damage and Maturity emotional, with any stats added to that realm",
            "shared": "Any mental or emotional stat takes either",
        },
    ),
    Ruling.fixed(
        "difference",
        "How is the Difference rolled?",
        "Each side sums its core dice and adjustments, and the defence comes off the attack.",
    ),
    Ruling(
        "unconscious",
        "Can an unconscious character roll?",
        {"defends": "Only to defend", "helpless": "No: their defence is 0"},
    ),
    Ruling(
        "second_blow",
        "What if an unconscious character is knocked out again?",
        {"longer": "The longer time counts", "adds": "The times add up"},
    ),
    Ruling(
        "healing_pace",
        "How many days does a die take to heal?",
        {
            "steady": "As many as the core dice missing after the last hit, at least 1. It does not"
            " shrink until everything has healed",
            "quickens": "As many as the core dice still missing, at least 1, so each comes back sooner",
        },
    ),
    Ruling(
        "healing_order",
        "What heals first, one point at a time?",
        {
            "dice": "Core dice, then stats in the sheet's order",
            "stats": "Stats in the sheet's order, then core dice",
        },
    ),
    Ruling.fixed(
        "episode",
        "Which stat point returns between episodes?",
        "The player's choice, or else one of the stat that has lost most.",
    ),
    Ruling.fixed("granted_healing", "Can anything but time heal?", "Whatever the GM grants."),
)
