"""The questions that the game leaves open."""

from pyrules.engine import Ruling

RULINGS = (
    Ruling(
        "armour",
        "Does armour wear down?",
        {"blocks": "No, it blocks as much each time", "wears": "Yes, it loses what it absorbs"},
    ),
    Ruling(
        "overflow",
        "Does damage beyond 0 HP go on into the reset HP?",
        {"lost": "No, it is lost", "carries": "Yes, until the character must Defy Death"},
    ),
    Ruling(
        "defy_penalties",
        "Do Pain and Concussed count against Defy Death?",
        {"apply": "Yes, even if that makes it impossible", "ignore": "No"},
    ),
    Ruling(
        "owed_rolls",
        "What does a further Injury do while a Defy Death roll is still owed?",
        {"one": "Nothing more: one roll covers them all", "each": "It adds a roll"},
    ),
    Ruling(
        "burst_dash",
        "Does a burst's figure for a Dash replace the -10 for a Dash?",
        {"replaces": "Yes, it alone counts", "adds": "No, both count"},
    ),
    Ruling.fixed("injury_choice", "Who picks the Injury?", "The GM."),
    Ruling.fixed("reset_floor", "How low can an Injury leave the reset HP?", "At least 1."),
    Ruling(
        "bleeding",
        "Does armour stop Bleeding, and does it stack?",
        {
            "passes": "It passes armour, and does not stack",
            "blocked": "Armour blocks it like any damage, and it does not stack",
            "stacks": "It passes armour, and each Injury that bleeds adds a d3",
        },
    ),
    Ruling(
        "meeting",
        "Is a roll equal to its target a success?",
        {"meets": "Yes", "beats": "No, it must be higher"},
    ),
    Ruling.fixed("getting_up", "Does a success at Defy Death get the character up?", "Yes."),
    Ruling(
        "curses",
        "Does a Curse count toward death?",
        {"never": "No", "taken_hold": "Yes, like a Wound, once it has taken hold"},
    ),
    Ruling(
        "downed",
        "Can a Downed character attack?",
        {"no": "No. What else they can do is up to the GM", "yes": "Yes, unless they owe a Defy Death roll"},
    ),
    Ruling.fixed(
        "criticals",
        "What is a run, and what does a critical do?",
        "Three faces in a row, in any order. The sheet names a critical, and the GM says what it does.",
    ),
    Ruling(
        "vehicle_round",
        "What else does a vehicle-scale round do?",
        {
            "downs": "HP and Injuries stay as they are. Someone already Down must Defy Death",
            "injures": "It fills their Injury slots. Someone already Down takes one more Injury",
        },
    ),
    Ruling.fixed(
        "kit", "What does a medical kit charge for HP?", "A point each, and only for HP that is missing."
    ),
    Ruling(
        "healing",
        "Does treatment get a Downed character up?",
        {
            "no": "No, and it frees no Injury slot",
            "yes": "Yes, unless they owe a Defy Death roll. Their Injuries stay",
        },
    ),
    Ruling(
        "clearing",
        "What goes with an Injury that the GM clears?",
        {
            "conditions": "The conditions that only it brings. A Downed character with a free slot gets up,"
            " and owes no roll",
            "slot": "Its conditions stay until they are treated. A Downed character with a free slot"
            " gets up, and owes no roll",
        },
    ),
    Ruling(
        "full_auto",
        "How do the damage rolls of full auto land, up to the 15 rounds fired?",
        {
            "each": "Each is a hit of its own against armour",
            "summed": "They add up to one hit, so armour counts once",
        },
    ),
    Ruling.fixed(
        "reloading",
        "What does reloading take?",
        "It fills the magazine. The time that it takes and spare ammunition are up to the table.",
    ),
    Ruling.fixed(
        "suppression", "How long does Suppressed last?", "Until it is cleared, or until the fight ends."
    ),
)
