"""The searchable book, monsters' words, and the swap of typed entries, on the page."""

import json
import re

import pytest

from pyrules.formats.backup import of_characters
from pyrules.formats.link import write_fragment
from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES, SPECIAL_MOVES
from pyrules.games.dungeon_world.book import bestiary, monster_name
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, moves_of, spells_of
from tests.formats.importers.exports import actor, item
from tests.page.browserless import sample, tap
from web.app.screens.data.open_file import read
from web.app.screens.data.share import QR_BYTES
from web.app.state.drafting import begin, perform
from web.app.state.navigation import go, undo


def add(session, **fields):
    assert session.call(perform, {"do": "add", "set": fields}) is None
    id_ = list(session.app.table.characters)[-1]
    session.call(go, "sheet", id_)
    return id_


def type_in(session, label, text):
    (call,) = [call for _, call, tag in session.controls() if f"aria-label='{label}'" in tag]
    session.call(*call, text)


def pages(session):
    return re.findall(r"<summary><span>(.*?) <small>", session.top)


def test_the_book_lists_ones_own_first_and_finds_by_name_before_text(book_words):
    session = sample("dungeon-world")
    add(
        session, name="Bo", **{"class": "wizard"}, class_moves=["Ritual", "Cast a Spell"], spellbook=["Alarm"]
    )
    tap(session, "Menu")
    tap(session, "The book")
    assert pages(session)[:4] == ["Ritual", "Cast a Spell", "Light", "Unseen Servant"]
    type_in(session, "Search", "hack & SLASH")
    assert pages(session)[0] == "Hack and Slash"
    assert "Superior Warrior" in pages(session)
    type_in(session, "Search", "doppelganger's")
    assert pages(session) == ["Doppelgänger’s Dance"]
    type_in(session, "Search", "zzz")
    assert "Nothing has all of those words" in session.top


def test_the_chapters_hold_every_move_and_spell(book_words):
    session = sample("dungeon-world")
    session.call(go, "table")
    tap(session, "More for the table")
    tap(session, "The book")
    assert {move.name for move in (*BASIC_MOVES, *SPECIAL_MOVES)} <= set(pages(session))
    chapters = {class_.title(): moves_of(class_) for class_ in PLAYBOOKS}
    for chapter, entries in (chapters | {f"{one.title()} spells": spells_of(one) for one in CASTERS}).items():
        type_in(session, "Chapter", chapter)
        assert pages(session) == [entry.name for entry in entries]


def test_a_monster_keeps_its_words_by_name_when_renamed_duplicated_and_kept(book_words):
    session = sample("dungeon-world")
    session.call("screens.foes:open_foes")
    type_in(session, "Search", "ankheg")
    assert "To undermine · Burrowing" in session.top
    tap(session, "Ankheg")
    who = list(session.app.table.characters)[-1]
    for action in (
        {"do": "edit", "who": who, "set": {"name": "Digger", "tags": "Huge", "monster_moves": "- Sulk"}},
        {"do": "duplicate", "who": who},
        {"do": "keep_foe", "who": who},
        {"do": "reuse_foe", "name": "Digger"},
    ):
        assert session.call(perform, action) is None
    for copy in list(session.app.table.characters)[-3:]:
        session.call(go, "sheet", copy)
        assert all(words in session.page for words in ("To undermine", "<li>Sulk</li>", "Burrowing"))
    session.call(go, "table")
    session.call("screens.table:_point_at", who)
    assert "Burst from the earth" in session.page
    assert "undermine" not in json.dumps(session.device.data)


@pytest.mark.parametrize("name", ["{} 12", "Renamed"])
def test_a_book_monster_in_an_older_save_is_known_by_its_name_or_its_figures(name):
    for listing in bestiary():
        older = {key: value for key, value in listing.fields.items() if key != "book_monster"}
        known = listing.complete or "{}" in name
        found = monster_name(Creature.create(older | {"name": name.format(listing.name)}))
        assert found == (listing.name if known else "")


def test_an_item_of_the_book_shows_its_words_when_it_is_opened(book_words):
    session = sample("dungeon-world")
    who = add(session, name="Bo", gear=[{"name": "ned's head"}])
    session.call(begin, {"do": "set_entry", "who": who, "list": "gear", "name": "ned's head"})
    assert book_words.item_words("Ned’s Head").text[:30] in session.top


def test_a_gms_own_goblin_is_not_the_books():
    assert monster_name(Creature.create({"name": "Goblin", "kind": "monster", "damage": "d6"})) == ""


def test_typed_entries_are_swapped_in_one_step_that_can_be_undone(book_words):
    session = sample("dungeon-world")
    typed = [
        {"name": "Merciless", "text": book_words.move_words("fighter", "Merciless").text},
        {"name": "Armored"},
    ]
    add(session, name="Bo", moves=typed)
    before = session.app.character.dump()
    tap(session, "Swap for the book’s")
    tap(session, "Swap all 2")
    hero = session.app.character
    assert (hero.class_moves, hero.moves, hero.notes) == (("Merciless", "Armored"), (), "")
    assert not session.app.dialogs
    session.call(undo)
    assert session.app.character.dump() == before


def test_an_import_keeps_a_changed_text_and_not_the_books(book_words):
    text = book_words.move_words("cleric", "Turn Undead").text
    moves = item("Turn Undead", "move", description=f"<p>{text}</p><p>Not on holy days.</p>", rollType="WIS")
    session = sample("dungeon-world")
    assert session.call(read, json.dumps(actor(moves))) is None
    assert "Book moves: Dwarf; Turn Undead" in session.top
    tap(session, "Add Odile")
    assert session.app.character.notes.endswith("\nTurn Undead: Not on holy days.")


def test_a_level_10_wizards_link_holds_names_and_fits_a_qr_code(book_words):
    session = sample("dungeon-world")
    playbook, moves = book_words.playbook_words("wizard"), moves_of("wizard")
    spells = [spell.name for spell in spells_of("wizard") if spell.level]
    who = add(
        session,
        **{"name": "Lilliastre", "class": "wizard", "level": 10, "race": "Elf", "alignment": "Neutral"},
        class_moves=[move.name for move in moves if move.name != "Human"],
        spellbook=spells,
        prepared=spells[:11],
        look=", ".join(row[0] for row in playbook.looks),
        bonds=[bond.replace(book_words.BLANK, "Brunhilda") for bond in playbook.bonds],
        gear=[
            {"name": name, "tags": "1 weight"} for name in ("Spellbook", "Staff", "Bag of Books", "Antitoxin")
        ],
    )
    backup = of_characters(session.app.store.open_table.save, [who], 0)
    assert len(f"https://a-long-account-name.github.io/scarsheet/#{write_fragment(backup)}") < QR_BYTES // 2
    words = [book_words.move_words("wizard", move.name) for move in moves]
    words += [book_words.spell_words("wizard", name) for name in spells]
    stored = json.dumps(json.loads(backup.text()), ensure_ascii=False)
    assert [one.text for one in words if one.text[:25] in stored] == []
