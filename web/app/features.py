"""Where keeping, sharing and offline play join the screens."""

from pyrules.engine import Character

from .screens import data, offline
from .state import App
from .ui.html import Node


def notices(app: App) -> Node:
    return data.notices(app), offline.notices(app)


def menu_entries(app: App) -> Node:
    return data.menu_entries(app), offline.menu_entries(app)


def character_entries(app: App, character: Character) -> Node:
    return data.character_entries(app, character)


def home_entries(app: App) -> Node:
    return data.home_entries(app)


def before_first_character(app: App) -> Node:
    return data.before_first_character(app)


async def arrive(app: App, fragment: str) -> None:
    """At start, and when the address changes to a fragment that is not a sample's."""
    await data.arrive(app, fragment)


def started(app: App) -> None:
    offline.started(app)
