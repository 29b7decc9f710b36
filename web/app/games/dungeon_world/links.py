"""Forms, dialogs and handlers that the sheet leads to without importing them, so that it starts sooner."""

from ...widgets.events import link

open_shop = link("games.dungeon_world.shop", "open_shop")

FORMS = {
    "level_up": link("games.dungeon_world.level_up", "level_up_form"),
}
