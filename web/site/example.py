"""The hit that the first screen shows, worked out by the rules so that the page need not load a game."""

import json

from pyrules.dice import TypedDice
from pyrules.frontend import forecast, percent, resolve, table_with
from pyrules.games import load_game

FILE = "scarsheet/app/example.json"
GAME, WHO, DAMAGE, FACES = "dungeon-world", "Brannoc", "2d10+3", (7, 2)


def worked_hit() -> bytes:
    """The JSON that web/app/screens/welcome.py draws."""
    game = load_game(GAME)
    table, action = table_with(game, game.sample), {"do": "take_damage", "who": WHO, "damage": [DAMAGE]}
    outcome, odds = resolve(table, action, TypedDice(FACES)), forecast(table, action)
    assert odds
    before, after = table.characters[WHO], outcome.table.characters[WHO]
    example = {
        "game": GAME,
        "hit": f"{WHO} is hit for {DAMAGE}",
        "odds": f"{percent(odds.chances[0].probability)} to {odds.words(odds.chances[0], table)}",
        "dice": [die for thrown in outcome.thrown for die in thrown.dice()],
        "steps": [step.text for step in outcome.steps],
        "result": outcome.headline,
        "hp": [before.get("hp"), after.get("hp"), after.get("max_hp")],
    }
    return json.dumps(example).encode()
