"""Forms, dialogs and handlers that the sheet leads to without importing them, so that it starts sooner."""

from ...widgets.events import link

spellbook_dialog = link("games.dungeon_world.preparing", "spellbook_dialog")
printed_sections = link("games.dungeon_world.paper", "printed_sections")
open_book = link("games.dungeon_world.book_dialog", "open_book")
swap_offer = link("games.dungeon_world.swapping", "swap_offer")
bonds_form = link("games.dungeon_world.bonds", "bonds_form")
open_adoption = link("games.dungeon_world.later_choices", "open_adoption")
open_loot = link("games.dungeon_world.shop", "open_loot")
hireling_rows = link("games.dungeon_world.hirelings", "hireling_rows")
hireling_form = link("games.dungeon_world.hirelings", "hireling_form")

FORMS = {
    "first_aid": link("games.dungeon_world.hirelings", "first_aid_form"),
    "make_monster": link("games.dungeon_world.monster_form", "monster_form"),
    "treasure": link("games.dungeon_world.treasure_form", "treasure_form"),
    "take_treasure": link("games.dungeon_world.treasure_form", "taking_form"),
    "prepare_spells": link("games.dungeon_world.preparing", "prepare_form"),
    "adopt_playbook": link("games.dungeon_world.later_choices", "adoption_form"),
    "create_character": link("games.dungeon_world.playbook_form", "playbook_form"),
    "set_picks": link("games.dungeon_world.later_choices", "picks_form"),
    "last_breath": link("games.dungeon_world.rolls", "last_breath_form"),
    "roll_count": link("games.dungeon_world.rolls", "count_form"),
    "move": link("games.dungeon_world.rolls", "move_form"),
    "spend_hold": link("games.dungeon_world.hold_form", "hold_form"),
    "buy": link("games.dungeon_world.shop", "buy_form"),
    "end_of_session": link("games.dungeon_world.end_of_session", "end_of_session_form"),
    "take_owed": link("games.dungeon_world.level_up", "owed_form"),
    "level_up": link("games.dungeon_world.level_up", "level_up_form"),
}
RESULTS = {
    "treasure": link("games.dungeon_world.treasure_form", "treasure_result"),
    "move": link("games.dungeon_world.move_choices", "move_result"),
}
