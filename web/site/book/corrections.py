"""Where the package differs from the book's chapters, which decide. The summaries are not the book's text."""

NAMES = {
    "Duelists's Block": "Duelist’s Block",
    "Eldritch Tome": "Eldritch Tones",
    "Hack & Slash": "Hack and Slash",
    "Level": "Level Up",
    "dungeon rations": "Dungeon Rations",
}

# Slips of spelling and layout.
SPELLINGS = {
    "mighy": "mighty",
    "* sing charm": "* using charm",
    "you shapeshifter": "you shapeshift",
    "you Shapeshifter": "you shapeshift",
    "you have you have": "you have",
    "Chose a tell": "Choose a tell",
    "Hack & Slash": "Hack and Slash",
    "well-being ,": "well-being,",
    "death— you": "death—you",
    "On a 10+, word has": "On a hit, word has",
    " 10+: As": ". 10+: As",
    "damage 7-9:": "damage. 7-9:",
    # The Journey's list is one result, and no choice.
    ":\r\n\r\n - the quartermaster": ", the quartermaster",
    "\r\n - the trailblazer": "; the trailblazer",
    "\r\n - the scout": "; the scout",
    "drop on it\r": "drop on it.\r",
    # The Bag of Holding's choices have no bullets.
    "\nYou get the exact": "\n - You get the exact",
    "\nYou get a similar": "\n - You get a similar",
}

# Moves that the package lacks, or for which it has another move's text.
SUMMARIES = {
    "": {
        "Order Hirelings": "A hireling whose cost is met follows any sensible order. If an order puts them "
        "in danger, demeans them or is plainly mad, roll+loyalty. On a 10+, they hold steady and obey. "
        "On a 7–9, they obey this time, and later make heavy demands. Refuse those, and they leave in anger.",
    },
    "bard": {
        "Con": "A Parley on a 7+ gives you +1 forward with that person. You also put one question to their "
        "player, who has to give a true answer.",
    },
    "cleric": {"Divine Protection": "You have 2 armor as long as you use neither armor nor a shield."},
}

# Rules that the package's text of a move leaves out.
ADDITIONS = {
    "Undertake a Perilous Journey": "Nobody takes more than one job. A job that nobody takes counts as a 6.",
}

# Two choices that run together.
LOOKS = {
    "Shifty Eyes Criminal Eyes": ["Shifty Eyes", "Criminal Eyes"],
    "Worn Holy Symbol Fancy Holy Symbol": ["Worn Holy Symbol", "Fancy Holy Symbol"],
}

BONDS = {
    "ranger": (
        "I was once the guide of ____, who is still in my debt.",
        "Nature counts ____ as a friend, and so will I.",
        "I cannot respect ____, who shows nature none.",
        "I will teach ____ how to live in the wild.",
    ),
}
