"""Moves and spells on the sheet and in their forms."""

import re

import pytest

from pyrules.games.dungeon_world.aiming import is_made
from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES, SPECIAL_MOVES
from pyrules.games.dungeon_world.effects import GAINS, MODIFIERS
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, moves_of, spells_of
from tests.page.browserless import sample, tap
from web.app.state import drafting

WIZARD = {"class": "wizard", "class_moves": ["Cast a Spell"], "prepared": ["Magic Missile"]}


def with_hero(**fields):
    session = sample("dungeon-world")
    assert session.call(drafting.perform, {"do": "add", "set": {"name": "Hero", **fields}}) is None
    return session


def taps(session, *labels):
    for label in labels:
        assert tap(session, label) is None, label


def named(session, name):
    return next(one for one in session.app.table.characters.values() if one.name == name)


@pytest.mark.parametrize(("face", "price"), [(6, []), (4, ["Draw attention"])])
def test_magic_missile_at_one_of_two_foes_takes_six_taps_at_most(face, price, monkeypatch):
    monkeypatch.setattr("pyrules.dice.RandomDice.face", lambda _, sides: min(face, sides))
    session = with_hero(**WIZARD)
    session.call(drafting.perform, {"do": "duplicate", "who": named(session, "Barrow Hound").id})
    session.call("state.navigation:go", "sheet", named(session, "Hero").id)
    way = ["Cast Magic Missile", "Barrow Hound", "Roll 2d6", *price, "Apply, then: Deal 2d4", "Apply"]
    taps(session, *way)
    assert len(way) <= 6
    assert sorted(one.hp for one in session.app.table.characters.values() if one.foe) == [3, 10]
    assert not session.app.dialogs
    assert not drafting.standing_offers(session.app)


def test_the_page_does_not_roll_on_for_someone_who_uses_real_dice():
    session = with_hero(**WIZARD)
    taps(session, "Cast Magic Missile", "d6 shows 6", "d6 shows 6", "Apply, then: Deal 2d4")
    assert (session.app.draft.action["instead"], session.app.draft.faces) == ("2d4", {})


def test_discern_realities_offers_the_books_questions_and_keeps_the_newest_picks(book_words):
    session = with_hero()
    taps(session, "More moves", "Discern Realities", "d6 shows 4", "d6 shows 4")
    taps(session, "What happened here recently?", "What is about to happen?")
    assert session.app.draft.action["options"] == ["What is about to happen?"]
    taps(session, "Apply", "More moves", "Parley", "Discern Realities +1", "d6 shows 4", "d6 shows 4")
    assert session.outcome.headline == "9: success at a cost"


def test_too_many_options_for_a_new_roll_can_be_unticked():
    session = with_hero(**{"class": "thief", "class_moves": ["Backstab"]})
    taps(session, "Backstab", "d6 shows 6", "d6 shows 6", "Stay out of melee", "Their armor -1")
    taps(session, "Clear the dice", "d6 shows 4", "d6 shows 4")
    assert "lets you choose 1" in session.top
    taps(session, "Stay out of melee", "Apply")
    assert named(session, "Barrow Hound").armor == 0


def test_lay_on_hands_passes_the_damage_on():
    session = with_hero(**{"class": "paladin", "class_moves": ["Lay on Hands"]})
    taps(session, "Lay on Hands", "Brannoc", "d6 shows 4", "d6 shows 4")
    taps(session, "Apply, then: Heal 1d8, and take it yourself", "d8 shows 5", "Apply")
    assert (named(session, "Brannoc").hp, named(session, "Hero").hp) == (24, 15)


def test_a_friends_move_is_offered_on_a_hit():
    session = with_hero(
        **{"class": "cleric", "class_moves": ["Divine Intervention"], "holds": {"Divine Intervention": 1}}
    )
    taps(session, "Brannoc", "Take damage", "9", "<b>Hero’s Divine Intervention", "Apply")
    assert (named(session, "Brannoc").hp, named(session, "Hero").holds) == (19, {})


def test_a_pinned_move_is_on_the_first_screen_after_a_reload():
    session = with_hero()
    assert "Parley" not in session.page
    taps(session, "More moves", "Pin Parley", "Pin Volley")
    page = session.reloaded().page
    assert ">Parley<" in page
    assert ">Volley<" not in page


def test_a_situation_is_shown_only_to_someone_whose_move_cares():
    assert "Outnumbered" not in with_hero(**{"class": "thief"}).page
    session = with_hero(**{"class": "thief", "class_moves": ["Underdog"]})
    taps(session, "Outnumbered")
    assert named(session, "Hero").armor == 1


@pytest.mark.parametrize("class_", PLAYBOOKS)
def test_every_move_and_spell_can_be_made_from_its_form_with_nothing_hidden(class_, book_words):
    own, spells = moves_of(class_), spells_of(class_) if class_ in CASTERS else ()
    session = with_hero(
        **{"class": class_, "coins": 100},
        class_moves=[move.name for move in own],
        prepared=[spell.name for spell in spells],
        move_choices={"Poisoner": ["Bloodweed"]},
    )
    hero = named(session, "Hero")
    made = [move for move in hero.held_moves if is_made(move)]
    for move in (*made, *spells, *(BASIC_MOVES + SPECIAL_MOVES) * (class_ == "paladin")):
        action = {"do": "move", "who": hero.id, "name": move.name, **({} if move.roll else {"stat": "str"})}
        assert session.call(drafting.begin, action, {"title": move.name}) is None
        while getattr(session.outcome, "pending", None):
            assert session.call(drafting.enter_face, session.outcome.pending.die.sides) is None
        assert "Also set" not in session.top, move.name
        if move.choose_strong:
            assert "dw-option" in session.top, move.name
        taps(session, "Cancel")


def test_a_cleric_who_is_alone_on_the_table_can_bless_themselves():
    session = with_hero(**{"class": "cleric", "prepared": ["Bless"]})
    others = [one.id for one in session.app.table.characters.values() if one.name != "Hero"]
    assert session.call(drafting.perform, {"do": "remove", "who": others}) is None
    taps(session, "Cast Bless", "Hero", "d6 shows 6", "d6 shows 6", "Apply")
    assert named(session, "Hero").spell_targets == {"Bless": (named(session, "Hero").id,)}


def test_a_backstab_without_its_roll_is_still_a_cheap_shot():
    gear = [{"name": "Dagger", "tags": "hand"}]
    session = with_hero(**{"class": "thief", "class_moves": ["Backstab", "Cheap Shot"], "gear": gear})
    taps(session, "Backstab", "Deal damage without rolling", "d8 shows 2", "d6 shows 3", "Apply")
    assert named(session, "Barrow Hound").hp == 10 - (2 + 3 - 1)


def test_sleep_leads_on_to_its_count():
    session = with_hero(**{"class": "wizard", "prepared": ["Sleep"]})
    taps(session, "Cast Sleep", "d6 shows 6", "d6 shows 6", "Apply, then: Count d4 enemies", "d4 shows 3")
    assert session.outcome.headline == "Enemies: 3"
    assert "Sleep gives d4 enemies." in session.top


def test_counting_a_summoned_monsters_traits_leaves_its_sheet_on_offer():
    session = with_hero(**{"class": "wizard", "prepared": ["Summon Monster"]})
    taps(session, "Cast Summon Monster", "d6 shows 6", "d6 shows 6", "Apply, then: Count d6 traits")
    taps(session, "d6 shows 3", "Apply", "Give it a sheet with 3 HP", "Create")
    assert named(session, "Summoned monster").hp == 3


def test_undo_takes_back_a_spell_with_its_price_and_its_boost():
    session = with_hero(**{"class": "cleric", "class_moves": ["Empower"], "prepared": ["Magic Weapon"]})
    before = named(session, "Hero").dump()
    taps(session, "Cast Magic Weapon", "d6 shows 6", "d6 shows 6", "Its effects are doubled")
    taps(session, "Lose the spell", "Apply")
    assert named(session, "Hero").empowered
    taps(session, "Undo")
    assert named(session, "Hero").dump() == before


@pytest.mark.parametrize(("add", "kinds"), [("Add modifier", MODIFIERS), ("Add gain", GAINS)])
def test_every_effect_of_a_typed_move_is_listed_under_a_heading(add, kinds):
    session = with_hero()
    taps(session, "New move", add)
    groups = re.findall(r"<optgroup label=[^>]+>(.*?)</optgroup>", session.top)
    listed = [re.findall(r"value=.(\w+)", group) for group in groups]
    assert sorted(kind for group in listed for kind in group) == sorted(kinds)
    assert max(map(len, listed)) <= 10
