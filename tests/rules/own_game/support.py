"""A small game that has one of everything."""

BARROW = {
    "format": "scarsheet-game",
    "version": 1,
    "name": "Barrow Crawl",
    "stats": [{"id": "wits", "name": "Wits", "default": 1}],
    "pools": [{"id": "guard", "name": "Guard", "max": 4}, {"id": "body", "name": "Body", "max": 10}],
    "armor": {"at_most": 3},
    "damage_types": ["fire", "cold"],
    "triggers": [
        {"when": "emptied", "pool": "guard", "status": "winded"},
        {"when": "damaged", "pool": "body", "say": "It bleeds"},
        {"when": "emptied", "pool": "body", "status": "fallen", "roll": "fate"},
    ],
    "rolls": [
        {
            "id": "fate",
            "name": "Fate",
            "dice": "2d6",
            "stat": "wits",
            "bands": [{"status": "dead"}, {"from": 7, "say": "Clings on"}, {"from": 10, "regain": 2}],
        }
    ],
    "down": ["fallen"],
    "rests": [
        {"name": "Breather", "restores": {"guard": "all"}},
        {"name": "Night", "restores": {"body": "d4", "guard": "d6"}},
        {"name": "Week", "restores": {"guard": 1, "body": "half"}},
    ],
    "check": {"dice": "2d6", "bands": [{"from": 10, "say": "Yes"}, {"from": 7, "say": "Yes, but"}]},
}


def hit(damage, *dice, **options):
    return {"do": "take_damage", "who": "A", "damage": damage, "dice": list(dice), **options}


def roll(*dice, **options):
    return {"do": "roll", "who": "A", "dice": list(dice), **options}


def fields(characters, *keys):
    return tuple(characters["A"][key] for key in keys)
