"""Forms, dialogs and handlers that the sheet leads to without importing them, so that it starts sooner."""

from ...widgets.events import link

spellbook_dialog = link("games.dungeon_world.preparing", "spellbook_dialog")
open_book = link("games.dungeon_world.book_dialog", "open_book")
swap_offer = link("games.dungeon_world.swapping", "swap_offer")
open_loot = link("games.dungeon_world.shop", "open_loot")

FORMS = {
    "prepare_spells": link("games.dungeon_world.preparing", "prepare_form"),
    "buy": link("games.dungeon_world.shop", "buy_form"),
    "end_of_session": link("games.dungeon_world.end_of_session", "end_of_session_form"),
    "level_up": link("games.dungeon_world.level_up", "level_up_form"),
}
