"""Dialogs and handlers that a screen leads to without importing them, so that the page starts sooner."""

from collections.abc import Callable
from typing import Any

from ..widgets.events import APP_PACKAGE, find


def _link(module: str, name: str) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        return find(f"screens.{module}:{name}")(*args)

    call.__module__, call.__qualname__ = f"{APP_PACKAGE}.screens.{module}", name
    return call


main_menu = _link("menus", "main_menu")
character_menu = _link("menus", "character_menu")
table_menu = _link("menus", "table_menu")
shortcuts_dialog = _link("menus", "shortcuts_dialog")
about_dialog = _link("about", "about_dialog")
rulings_dialog = _link("rulings", "rulings_dialog")
order_dialog = _link("order", "order_dialog")
games_menu = _link("home", "games_menu")
open_foes = _link("foes", "open_foes")
backup_dialog = _link("data.backup", "backup_dialog")
save_offline_copy = _link("data.backup", "save_offline_copy")
take_in = _link("data.offline_copy", "take_in")
open_dialog = _link("data.open_file", "open_dialog")
read = _link("data.open_file", "read")
recover = _link("data.open_file", "recover")
share_character = _link("data.share", "share_character")
share_table = _link("data.share", "share_table")
copy_link = _link("data.share", "copy_link")
tables_dialog = _link("data.tables", "tables_dialog")
table_dialog = _link("data.tables", "table_dialog")
open_table = _link("data.tables", "open_table")
download_raw = _link("data.tables", "download_raw")
