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
    Ruling.fixed(
        "order",
        "In what order is damage worked out?",
        "Add it all up, floor it at 0, halve it, then take off armor.",
    ),
    Ruling.fixed(
        "ties",
        "Which attack counts when two are equally high?",
        "The higher by the other measure, then one that ignores armor, then more piercing, then the first.",
    ),
    Ruling.fixed("piercing", "Does piercing beyond the armor add damage?", "No: armor stops at 0."),
    Ruling.fixed("piercing_adds", "Does piercing from a weapon and from a move add up?", "Yes."),
    Ruling.fixed("stun", "What does stun damage cost?", "No HP. If armor stops all of it, it does nothing."),
    Ruling.fixed("stable", "Where does 10+ on Last Breath leave you?", "Stable, at 0 HP."),
    Ruling.fixed("breath_xp", "Does Last Breath mark XP or spend forward?", "No: it is a plain 2d6."),
    Ruling.fixed("rescue", "Does healing cancel a Last Breath that is not yet rolled?", "Yes."),
    Ruling.fixed(
        "hold", "What happens to a move’s hold when you roll it again?", "The new roll replaces it."
    ),
    Ruling.fixed("doubled", "How is a rolled effect doubled?", "Its own dice are rolled twice over."),
    Ruling.fixed(
        "transfer",
        "How much does Lay on Hands pass on?",
        "The HP that were really healed, and armor does not count.",
    ),
    Ruling.fixed(
        "one_use",
        "When is a one-use bonus spent?",
        "Damage: on the next damage roll. Armor: on the next hit that armor counts against.",
    ),
    Ruling.fixed(
        "presence",
        "Whom does a move for those nearby reach, such as The Scales of Life and Death?",
        "Everyone on its owner’s side of this table, unless it is unticked. The Scales do not help their "
        "owner. Two characters’ copies of a move count once, but their spells add up, except Sanctuary.",
    ),
    Ruling.fixed(
        "camp_healing",
        "What adds to the healing of a night’s rest?",
        "The halfling druid’s 1d6, which each camper rolls. Sanctuary does not.",
    ),
    Ruling.fixed(
        "always_hold",
        "Does “always +1 hold” count on a 12+?",
        "Yes: an Impervious Defender holds 1, and an Extremely Cautious thief 4.",
    ),
    Ruling.fixed(
        "on_a_miss",
        "Does a move that follows Hack and Slash count on a 6-?",
        "Yes, since it names no result.",
    ),
    Ruling.fixed(
        "forward_against",
        "When does forward against someone, or on someone’s advice, count?",
        "On the next roll, as any forward does. Take it off if that roll is about something else.",
    ),
    Ruling.fixed(
        "insight", "How long does +1 for acting on answers last?", "For one roll, which the player picks."
    ),
    Ruling.fixed(
        "renewed",
        "What if a move gives a bonus that is still unspent?",
        "It is renewed. Only plain forward to a roll adds up.",
    ),
    Ruling.fixed(
        "stated_damage",
        "Do bonuses to damage add to a move’s or a spell’s own damage?",
        "Yes, since it only takes the place of the class’s die.",
    ),
    Ruling.fixed(
        "dealing", "Is damage that armor stops still dealt, as for Balance?", "Yes, if the roll was above 0."
    ),
    Ruling.fixed(
        "sunder",
        "Does the armor that Backstab takes away count against the same blow?",
        "No: it is gone first.",
    ),
    Ruling.fixed("dirty_fighter", "Do Dirty Fighter’s other attacks need a precise or hand weapon?", "Yes."),
    Ruling.fixed("melding", "Does gear count in animal form?", "Yes, until you stow it."),
    Ruling.fixed(
        "lost_cantrip",
        "Can a cantrip or a rote be lost as a spell’s price?",
        "Yes, until you next prepare spells.",
    ),
    Ruling.fixed(
        "level_zero",
        "Is a level 1 spell that counts as a level lower a cantrip or a rote?",
        "No: it costs nothing, but must be prepared.",
    ),
    Ruling.fixed(
        "recast",
        "What if an ongoing spell is cast again?",
        "On a new target, or to summon, it is a second one with its own penalty. Otherwise nothing changes."
        " Ending it ends them all.",
    ),
    Ruling.fixed(
        "divine_presence",
        "Does armor count against Divine Presence’s 1d10?",
        "Yes: it joins the hit, before armor.",
    ),
    Ruling.fixed(
        "zombie", "What damage does a zombie from Animate Dead deal?", "d6, until you edit its sheet."
    ),
    Ruling.fixed(
        "borrowed_level",
        "At what level does another class’s move count if no Level Up brought it?",
        "Spells start at level 1, and rise from there. Any other move uses your whole level.",
    ),
    Ruling.fixed("recovery", "Do days of rest carry over to a later Recover?", "No: enter them together."),
    Ruling.fixed(
        "overloaded",
        "Does a move that fails for overload mark XP or spend forward?",
        "No: nothing is rolled.",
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
    Ruling.fixed("haggling", "What if Charisma or a minstrel takes a price below 0?", "It is free."),
    Ruling.fixed("treasure_rows", "What if a treasure roll is off the table?", "The nearest row counts."),
    Ruling.fixed(
        "monster_die",
        "What if a new monster’s answers pull its die both ways, or below a d4?",
        "The better and the worse of two rolls cancel out, and the die stays a d4.",
    ),
    Ruling.fixed("mending", "When does a protector mend?", "When their employer makes camp or recovers."),
    Ruling.fixed("weak_load", "Does being Weak lower your load?", "Yes, since load adds the STR modifier."),
    Ruling.fixed("same_option", "Where a playbook says to choose two, can they be the same?", "No."),
    Ruling.fixed(
        "first_bond",
        "Must a new character have a bond already?",
        "No: it can wait until the others are made.",
    ),
)
