"""Dungeon World's spells on the sheet: preparing them, correcting a spellbook, and ending one."""

from tests.page.browserless import sample, tap
from tests.page.sight import form_in_sight, in_sight
from tests.page.test_nothing_hidden import party, taps
from web.app.games.dungeon_world.spells import ongoing_spells
from web.app.state import drafting, navigation


def playing(class_, **fields):
    """A session on the sheet of a new character."""
    session = sample("dungeon-world")
    assert (
        session.call(drafting.perform, {"do": "add", "set": {"name": "Ava", "class": class_, **fields}})
        is None
    )
    assert session.app.character.name == "Ava"
    return session


def can_tap(session, label):
    return any(f"aria-label='{label}'" in tag or label in call for _, call, tag in session.controls())


def test_the_budget_counts_as_spells_are_picked_and_one_can_be_picked_twice():
    session = playing("cleric", level=2, casting=-1, prepared=["Bless"])
    taps(session, "Commune", "<b>Cure Light Wounds")
    assert "Levels prepared 2 / 3" in form_in_sight(session.top)
    taps(session, "Cure Light Wounds once more")
    assert not can_tap(session, "Sanctuary")
    assert "Also set" not in session.top
    taps(session, "<b>Bless", "<b>Sanctuary", "Apply")
    hero = session.app.character
    assert (hero.prepared, hero.casting) == (("Cure Light Wounds", "Cure Light Wounds", "Sanctuary"), 0)
    assert [can_tap(session, f"Cast: {name}") for name in ("Sanctuary", "Guidance", "Bless")] == [
        True,
        True,
        False,
    ]


def test_two_casting_classes_have_a_budget_each():
    session = playing(
        "cleric",
        level=7,
        class_moves=["Commune", "Spellbook", "Prepare Spells"],
        casting_since={"wizard": 7},
        spellbook=["Magic Missile"],
        prepared=["Revelation"],
    )
    taps(session, "Commune")
    assert "Levels prepared 5 / 8" in form_in_sight(session.top)
    taps(session, "Prepare Spells", "<b>Magic Missile")
    assert "Levels prepared 1 / 2" in form_in_sight(session.top)
    taps(session, "Apply")
    assert session.app.character.prepared == ("Revelation", "Magic Missile")


def test_a_spellbook_is_corrected_and_its_spells_are_there_to_read(book_words):
    session = playing("wizard", spellbook=["Alarm"])
    taps(session, "Spellbook<", "Alarm", "Fireball", "Done")
    assert session.app.character.spellbook == ("Fireball",)
    assert book_words.shown(book_words.spell_words("wizard", "Fireball")) in session.page
    session.call(navigation.undo)
    assert session.app.character.spellbook == ()


def test_a_typed_spell_is_cast_as_typed_and_is_listed_once():
    session = playing("wizard", spells=[{"name": "Light", "level": 0, "damage": "d4"}])
    assert session.page.count("aria-label='Cast: Light'") == 1
    assert tap(session, "Cast: Light") is None
    assert session.app.draft.action["name"] == "Light"


def test_the_strip_says_what_is_ongoing_on_whom_and_ends_it():
    session = playing("cleric", prepared=["Bless"])
    friend, who = party(session)[0], session.app.character.id
    assert not ongoing_spells(session.app.table, session.app.character)
    session.call(drafting.begin, {"do": "move", "who": who, "name": "Bless", "target": friend.id})
    taps(session, "d6 shows 6", "d6 shows 6", "Apply")
    session.top = ongoing_spells(session.app.table, session.app.character)
    assert f"Bless on {friend.name}, −1 to cast" in in_sight(session.top)
    taps(session, "End Bless")
    assert session.app.character.sustained == ()


def test_empty_lists_share_one_fold_until_they_have_an_entry():
    session = playing("fighter", class_moves=["Armored"], gear=[{"name": "Rope"}])
    assert "Add Move, spell, bonus, hireling" in in_sight(session.page)
    assert not {"Spells", "Bonuses", "Hirelings"} & set(in_sight(session.page).split())
    taps(session, "New spell")
    session.call("state.editing:change", ["set", "name"], "Spark")
    taps(session, "Apply", "Use up: Rope")
    assert {"Spells", "Add"} <= set(in_sight(session.page).split())
    assert "Add Move, bonus, hireling" in in_sight(session.page)
    assert session.app.character.gear[0].left == 0


def test_with_no_playbook_the_typed_moves_that_roll_are_on_the_first_screen():
    moves = [{"name": "Outsider"}, {"name": "What Are You Waiting For", "roll": "con"}]
    seen = in_sight(playing("barbarian", moves=moves).page)
    assert "More moves What Are You Waiting For Hack and Slash" in seen


def test_carouse_says_that_it_takes_nothing_from_someone_who_cannot_pay():
    session = playing("fighter", coins=22)
    session.call(drafting.begin, {"do": "move", "who": session.app.character.id, "name": "Carouse"})
    assert "and Ava has 22. This roll takes none of them." in session.top


def ruled(session, **rulings):
    assert session.call(drafting.perform, {"do": "set_table", "rulings": rulings}) is None
    return session


def test_the_budget_follows_the_ruling_on_a_borrowed_level():
    session = ruled(playing("paladin", level=3, class_moves=["Divine Favor"]), borrowed_level="whole")
    taps(session, "Commune", "<b>Darkness")
    assert "Levels prepared 3 / 4" in form_in_sight(session.top)
    taps(session, "Apply")
    assert can_tap(session, "Cast: Darkness")


def test_a_doubled_total_comes_with_the_offer_and_is_in_sight():
    wizard = playing("wizard", class_moves=["Greater Empowered Magic"], prepared=["Magic Missile"])
    session = ruled(wizard, doubled="total")
    taps(session, "Cast Magic Missile", "d6 shows 6", "d6 shows 6", "Its effects are doubled")
    taps(session, "Deal 2d4, doubled", "d4 shows 1", "d4 shows 4")
    assert "The total is doubled" in form_in_sight(session.top)
    assert session.outcome.headline == "9 damage"
