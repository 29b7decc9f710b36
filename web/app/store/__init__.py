"""Keeps every table safe in the browser's storage. See docs/your-data.md."""

from .games import find_game
from .host import new_id, now
from .shelf import Card
from .store import Store

__all__ = ["Card", "Store", "find_game", "new_id", "now"]
