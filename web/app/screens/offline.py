"""Offline use, installing and updates."""

from ..state import App
from ..ui.html import Node


def notices(app: App) -> Node:
    return None


def menu_entries(app: App) -> Node:
    return None


def started(app: App) -> None:
    return None
