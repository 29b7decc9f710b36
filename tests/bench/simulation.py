"""A thousand simulated fights against attacks through `play`, by CPU time. It needs no browser."""

from statistics import median
from time import process_time

import pyrules
from pyrules.games.dungeon_world.book import bestiary
from pyrules.games.dungeon_world.sample import SAMPLE
from tests.bench.measure import Row

FIGHTS, ATTACKS, MOST = 1000, 1000, 4000
MONSTERS = {listing.name: listing.fields for listing in bestiary()}
CLERIC = {
    "class": "cleric",
    "str": 15,
    "con": 13,
    "wis": 16,
    "gear": [{"name": "Mace", "tags": "close, 1 weight"}, {"name": "Chainmail", "tags": "1 armor, worn"}],
}
PARTY = {name: SAMPLE[name] for name in ("Brannoc", "Wren", "Isaude")} | {"Odo": CLERIC}
GOBLINS = {f"Goblin {n}": {**MONSTERS["Goblin"], "name": f"Goblin {n}"} for n in range(1, 7)}
FIGHT = {"game": "dungeon-world", "characters": PARTY | GOBLINS | {"Ogre": MONSTERS["Ogre"]}}
# One scenario holds them all, so that setting the table and reporting on it do not flatter the ratio.
LONG_FIGHT = FIGHT | {
    "characters": FIGHT["characters"] | {"Ogre": {**MONSTERS["Ogre"], "max_hp": 99_999}},
    "actions": [{"do": "attack", "who": "Brannoc", "target": "Ogre", "weapon": "Long Sword"}] * ATTACKS,
}


def rows(bench):
    runs = [
        (_time(pyrules.simulate, FIGHT | {"seed": seed}, FIGHTS), _time(pyrules.play, LONG_FIGHT))
        for seed in range(bench.rounds)
    ]
    fights, attacks = map(median, zip(*runs, strict=True))
    cost = fights / attacks * ATTACKS
    result = f"{cost:,.0f} attacks ({fights:.0f} ms; {ATTACKS:,} attacks take {attacks:.0f} ms)"
    yield Row(
        f"{FIGHTS:,} simulated fights, in attacks through `play`", result, f"at most {MOST:,}", cost <= MOST
    )


def _time(function, *arguments):
    start = process_time()
    function(*arguments)
    return 1000 * (process_time() - start)
