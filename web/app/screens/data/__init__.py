"""Keeping, restoring and sharing tables."""

from pyrules.engine import Character

from ...state import App
from ...ui.html import Node


def notices(app: App) -> Node:
    return None


def menu_entries(app: App) -> Node:
    return None


def character_entries(app: App, character: Character) -> Node:
    return None


def home_entries(app: App) -> Node:
    return None


def before_first_character(app: App) -> Node:
    return None


async def arrive(app: App, fragment: str) -> None:
    return None
