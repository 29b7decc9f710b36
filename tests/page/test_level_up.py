"""Dungeon World's Level Up form."""

from tests.page.sight import form_in_sight, in_sight
from tests.page.test_nothing_hidden import can_apply, taps
from tests.page.test_spells import playing
from web.app.state import navigation

BOOK = ["Alarm", "Charm Person", "Magic Missile"]


def test_the_form_gives_the_words_of_the_legal_moves_and_explains_the_others(book_words):
    session = playing("fighter", xp=8, class_moves=["Armored"])
    taps(session, "Level up", "Strength")
    assert "When you deal damage, deal +1d4 damage." in form_in_sight(session.top)
    assert "It opens at level 6, and it replaces Merciless, which Ava lacks." in session.top
    taps(session, "<b>Merciless")
    assert "Iron Hide" not in session.top
    taps(session, "Apply")
    assert session.app.character.class_moves == ("Armored", "Merciless")


def test_a_change_of_mind_drops_what_the_first_move_led_to():
    session = playing("bard", xp=8, class_moves=["Arcane Art"])
    taps(session, "Level up", "Strength", "<b>Multiclass Dabbler")
    assert not can_apply(session)
    taps(session, "Wizard", "<b>Spellbook + Prepare Spells + Cast a Spell", *(f"<b>{name}" for name in BOOK))
    assert len(session.outcome.table.characters[session.app.character.id].spellbook) == 3
    session = session.reloaded()
    taps(session, "<b>Spellbook", "Thief", "<b>Poisoner", "Bloodweed")
    assert "Also set" not in session.top
    taps(session, "Apply")
    hero = session.app.character
    assert (hero.spellbook, hero.move_choices) == ((), {"Poisoner": ("Bloodweed",)})


def test_another_enhancement_drops_the_range_of_the_first():
    session = playing("fighter", xp=8, gear=[{"name": "Axe", "tags": "signature, close"}])
    taps(session, "Level up", "Strength", "<b>Improved Weapon", "Versatile", "Reach", "Sharp", "Apply")
    assert session.app.character.gear[0].tags == "signature, close, 2 piercing"


def test_a_wizard_who_chooses_nothing_is_told_what_is_owed_and_takes_it():
    session = playing("wizard", xp=8, class_moves=["Spellbook"], spellbook=BOOK)
    taps(session, "Level up", "Intelligence", "Apply")
    assert "Your levels still owe you 1 move and 1 spell." in in_sight(session.page)
    taps(session, "Choose<", "<b>Telepathy", "<b>Logical", "Apply")
    assert "still owe" not in session.page
    session.call(navigation.undo)
    assert "still owe" in session.page
