"""Keeps every table safe in the browser's storage. See docs/guide/your-data.md."""

from ..platform.host import new_id, now
from .games import find_game
from .saved_tables import TableSummary
from .store import Store

__all__ = ["Store", "TableSummary", "find_game", "new_id", "now"]
