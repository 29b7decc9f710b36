"""Hirelings' skills as rows of effects, and the book's costs and starting points."""

from collections.abc import Iterable, Iterator

from pyrules.games.dungeon_world.basic_moves import DEFY_DANGER, JOURNEY
from pyrules.games.dungeon_world.effects import CASTING, MoveEffect
from pyrules.games.dungeon_world.entries import SKILLS, Hireling, Move
from pyrules.games.dungeon_world.playbooks.rows import gain, modifier, row

COSTS = (
    "Money",
    "The thrill of victory",
    "Uncovered knowledge",
    "Fame and glory",
    "Debauchery",
    "Good accomplished",
)
POINTS = {"village": (2, 5), "town": (4, 6), "keep": (5, 8), "city": (6, 10)}


def _effects(hireling: Hireling, skill: str) -> list[MoveEffect]:
    rank, worn = hireling.get(skill), hireling.worn

    def offered(changes: str, by: str, choice: str, on: str = "", **more: object) -> MoveEffect:
        return modifier(changes, by, [on] if on else (), choice=choice, whom="party", **more)

    plus, defy, trap = f"+{rank}", DEFY_DANGER.name, "went first, and takes the trap in full"
    intervene, assist = (
        "Intervene: a 10+ counts as a 7-9",
        f"Arcane Assistance, on a spell below level {rank}",
    )
    sentry = offered(
        "armor",
        f"+{rank - worn}",
        "Sentry: steps in, and loses 1 skill",
        price="skill",
        paid_by=hireling.name,
    )
    stronger = "the spell does more, as the GM says, and its ill effects fall on the adept first"
    rows: dict[str, list[MoveEffect]] = {
        "adept": [gain("note", stronger, after=CASTING, choice=assist)],
        "burglar": [offered("armor", plus, trap), offered("roll", plus, trap, defy)],
        "minstrel": [offered("price", f"-{rank}", "A Hero’s Welcome: off each price in town")],
        "priest": [offered("camp", plus, "Ministry: is in camp with you", usual=True)],
        "protector": [
            *[sentry] * (rank > worn),
            offered("roll", "+1", intervene, defy),
            offered("cap", "9", intervene, defy),
        ],
        "tracker": [offered("success", "", f"Guide: leads a journey of under {rank} rations", JOURNEY.name)],
        "warrior": [offered("damage", plus, "Man-at-arms: aids you, and takes the brunt of what follows")],
    }
    return rows[skill]


def skills_of(hirelings: Iterable[Hireling]) -> Iterator[Move]:
    """A row for each skill of each hireling."""
    for one in hirelings:
        for skill in filter(one.get, SKILLS):
            yield Move(row(one.as_(skill), *_effects(one, skill)))
