"""What the game leaves open."""

from pyrules.engine import Ruling

RULINGS = (
    Ruling(
        "highest",
        "Which of several attacks is the highest?",
        {"maximum": "The one with the greatest maximum", "average": "The one with the greatest average"},
    ),
    Ruling("halves", "How do Defend and Make Camp round a half?", {"down": "Down", "up": "Up"}),
    Ruling(
        "cover",
        "How does cover combine with armor?",
        {"highest": "Like another suit: the higher counts, and a shield adds", "adds": "It is added on top"},
    ),
    Ruling(
        "treasure_bonus",
        "Does a monster’s damage bonus count on the treasure table?",
        {"ignored": "No: only its die", "counts": "Yes: d10+5 rolls d10+5"},
    ),
    Ruling(
        "remedies",
        "Do a healer’s moves add to bandages, poultices and potions that they use?",
        {"no": "No: the item heals", "yes": "Yes, on someone else"},
    ),
    Ruling(
        "order",
        "In what order is damage worked out?",
        {
            "before_armor": "Add it all up, floor it at 0, halve it, then take off armor",
            "after_armor": "Add it all up, floor it at 0, take off armor, then halve it",
        },
    ),
    Ruling.fixed(
        "ties",
        "Which attack counts when two are equally high?",
        "The higher by the other measure, then one that ignores armor, then more piercing, then the first.",
    ),
    Ruling.fixed("piercing", "Does piercing beyond the armor add damage?", "No: armor stops at 0."),
    Ruling(
        "piercing_adds",
        "Does piercing from a weapon and from a move add up?",
        {"adds": "Yes", "highest": "No: the highest counts"},
    ),
    Ruling(
        "stun",
        "What does stun damage cost, if any gets past armor?",
        {"no_hp": "No HP", "hp": "HP too, but never the last one"},
    ),
    Ruling(
        "stable",
        "Where does 10+ on Last Breath, or Death’s bargain, leave you?",
        {"stable": "Stable, at 0 HP", "up": "On your feet, with 1 HP"},
    ),
    Ruling(
        "breath_xp",
        "Does Last Breath mark XP or spend forward?",
        {"plain": "No: it is a plain 2d6", "xp": "A 6- marks XP", "move": "Both, like any move"},
    ),
    Ruling(
        "rescue",
        "Does healing cancel a Last Breath that is not yet rolled?",
        {"cancels": "Yes", "waits": "No: healing does nothing until it is rolled"},
    ),
    Ruling(
        "hold",
        "What happens to a move’s hold when you roll it again?",
        {"replaces": "The new roll replaces it", "higher": "The higher counts", "adds": "They add up"},
    ),
    Ruling(
        "doubled",
        "How is rolled damage or healing doubled?",
        {
            "dice": "Its own dice are rolled twice over",
            "total": "It is rolled once, and the total is doubled, bonuses and all. Any other dice, such as"
            " Magic Weapon’s, are still rolled twice over",
        },
    ),
    Ruling.fixed(
        "transfer",
        "How much does Lay on Hands pass on?",
        "The HP that were really healed, and armor does not count.",
    ),
    Ruling(
        "one_use",
        "A one-use bonus to damage is spent on the next damage roll. When is one to armor?",
        {
            "counted": "On the next hit that armor counts against",
            "any_hit": "On the next hit, even one that ignores armor",
        },
    ),
    Ruling.fixed(
        "presence",
        "Whom does a move for those nearby reach, such as The Scales of Life and Death?",
        "Everyone on its owner’s side of this table, unless it is unticked. The Scales do not help their "
        "owner. Two characters’ copies of a move count once, but their spells add up, except Sanctuary.",
    ),
    Ruling(
        "camp_healing",
        "What adds to the healing of a night’s rest?",
        {
            "songs": "The halfling druid’s 1d6, which each camper rolls. Sanctuary does not",
            "sanctuary": "Sanctuary’s 1d4 as well",
        },
    ),
    Ruling(
        "always_hold",
        "Does “always +1 hold” count on a 12+?",
        {
            "counts": "Yes: an Impervious Defender holds 1, and an Extremely Cautious thief 4",
            "replaced": "No: they hold 0 and 3",
        },
    ),
    Ruling(
        "on_a_miss",
        "Does a move that follows Hack and Slash count on a 6-?",
        {"counts": "Yes, since it names no result", "needs_a_hit": "No: it takes a 7+"},
    ),
    Ruling(
        "forward_against",
        "When does forward against someone, or on someone’s advice, count?",
        {
            "next_roll": "On the next roll, as any forward does. Take it off if that roll is about"
            " something else",
            "picked": "On one roll, which the player picks",
        },
    ),
    Ruling(
        "insight",
        "How long does Quick Study’s +1 for acting on answers last?",
        {
            "once": "For one roll, which the player picks",
            "lasts": "For every roll that the player picks, until it is removed",
        },
    ),
    Ruling(
        "renewed",
        "What if a move gives a bonus that is still unspent?",
        {"renewed": "It is renewed. Only plain forward to a roll adds up", "adds": "They add up"},
    ),
    Ruling(
        "stated_damage",
        "Do bonuses to damage add to a move’s or a spell’s own damage?",
        {
            "add": "Yes, since it only takes the place of the class’s die",
            "named": "Only those that name the move or the spell",
        },
    ),
    Ruling(
        "dealing",
        "Is damage that armor stops still dealt, as for Balance?",
        {"rolled": "Yes, if the roll was above 0", "harmed": "No: a target at this table must be harmed"},
    ),
    Ruling(
        "sunder",
        "Does the armor that Backstab takes away count against the same blow?",
        {"before": "No: it is gone first", "after": "Yes: it goes once the damage is dealt"},
    ),
    Ruling.fixed("dirty_fighter", "Do Dirty Fighter’s other attacks need a precise or hand weapon?", "Yes."),
    Ruling.fixed("melding", "Does gear count in animal form?", "Yes, until you stow it."),
    Ruling(
        "lost_cantrip",
        "Can a cantrip or a rote be lost as a spell’s price?",
        {"lost": "Yes, until you next prepare spells", "kept": "No: it takes one of the other prices"},
    ),
    Ruling(
        "level_zero",
        "Is a level 1 spell that counts as a level lower a cantrip or a rote?",
        {
            "chosen": "No: it costs nothing, but must be prepared",
            "rote": "Yes: it comes with every preparation, and is lost only if they can be",
        },
    ),
    Ruling(
        "recast",
        "What if an ongoing spell is cast again?",
        {
            "second": "On a new target, or to summon, it is a second one with its own penalty. Otherwise"
            " nothing changes. Ending it ends them all",
            "replaces": "The earlier casting ends",
        },
    ),
    Ruling(
        "divine_presence",
        "Does armor count against Divine Presence’s 1d10?",
        {"armor": "Yes: it joins the hit, before armor", "past_armor": "No: it is added after armor"},
    ),
    Ruling.fixed(
        "zombie", "What damage does a zombie from Animate Dead deal?", "d6, until you edit its sheet."
    ),
    Ruling(
        "borrowed_level",
        "At what level does another class’s move count if no Level Up brought it?",
        {
            "first": "Spells start at level 1, and rise from there. Any other move uses your whole level",
            "whole": "Your whole level, for spells too",
        },
    ),
    Ruling(
        "recovery",
        "Do days of rest carry over to a later Recover?",
        {"lost": "No: enter them together", "carried": "Yes"},
    ),
    Ruling(
        "overloaded",
        "Does a move that fails for overload mark XP or spend forward?",
        {"nothing": "No: nothing is rolled", "miss": "Yes, like a 6-"},
    ),
    Ruling.fixed(
        "multiclass",
        "Which of another class’s moves can be borrowed?",
        "Any starting or advanced one, but no race’s move and none that borrows in its turn. Besides the "
        "spellcasting moves, these count as one: Deity and Divine Guidance; Animal Companion and Command; "
        "Born of the Soil, Spirit Tongue, Shapeshifter and Studied Essence. Hunter’s Brother, "
        "Stalker’s Sister and Special Trick choose at your own level.",
    ),
    Ruling.fixed(
        "owed",
        "Can a level’s move or spell be chosen later?",
        "Yes, the oldest first, and as at the level that earned it. A typed one counts as chosen.",
    ),
    Ruling.fixed(
        "past_ten",
        "What if the table plays on past level 10?",
        "A level can still bring a move and a spell, but none is owed.",
    ),
    Ruling(
        "haggling",
        "What if Charisma or a minstrel takes a price to 0 or below?",
        {"free": "It is free", "one_coin": "It costs 1 coin"},
    ),
    Ruling.fixed("treasure_rows", "What if a treasure roll is off the table?", "The nearest row counts."),
    Ruling.fixed(
        "monster_die",
        "What if a new monster’s answers pull its die both ways, or below a d4?",
        "The better and the worse of two rolls cancel out, and the die stays a d4.",
    ),
    Ruling(
        "mending",
        "When does a protector mend?",
        {
            "camp": "When their employer makes camp or recovers",
            "recover": "Only when their employer recovers",
        },
    ),
    Ruling.fixed("weak_load", "Does being Weak lower your load?", "Yes, since load adds the STR modifier."),
    Ruling.fixed("same_option", "Where a playbook says to choose two, can they be the same?", "No."),
    Ruling.fixed(
        "first_bond",
        "Must a new character have a bond already?",
        "No: it can wait until the others are made.",
    ),
)
