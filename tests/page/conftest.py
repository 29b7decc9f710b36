"""Backups, sharing and offline play need a browser, and are tested in one. Here they draw nothing."""

import sys
from unittest.mock import Mock

_HOOKS = ("notices", "menu_entries", "character_entries", "home_entries", "before_first_character")
sys.modules["web.app.features"] = Mock(**{f"{hook}.return_value": None for hook in _HOOKS})
