"""Making a Dungeon World character from a playbook by tapping, and changing one's mind on the way."""

import html
import re
from random import Random

import pytest

from pyrules.games.dungeon_world.playbooks import PLAYBOOKS
from tests.page.browserless import Session, sample, tap
from tests.page.sight import form_in_sight, in_sight
from web.app.games.dungeon_world import playbook_form
from web.app.state import drafting
from web.app.state.app import App

MOST_TAPS = 30
COSTLIEST = {  # The choices that lead to the most further ones.
    "cleric": ["Human"],
    "fighter": ["Elf", "Glows", "Versatile"],
    "ranger": ["Ferocity +3"],
    "wizard": ["Human"],
}
pytestmark = pytest.mark.usefixtures("book_words")


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    chance = Random(0)
    monkeypatch.setattr(playbook_form, "Random", lambda: chance)


def taps(session, *labels):
    for label in labels:
        assert tap(session, label) is None
    return len(labels)


def started(*labels):
    session = sample("dungeon-world")
    taps(session, "New character", *labels)
    return session


def type_in(session, label, text):
    (call,) = [call for kind, call, tag in session.controls() if kind == "input" and f"'{label}'" in tag]
    assert session.call(*call, text) is None


def next_choice(session):
    """The call of a choice in the first question that is not ticked off, or in a row of looks."""
    for question in re.findall(r"<fieldset class='field dw-asked.*?</fieldset>", session.top):
        rows = question.split("<div class='chips'>")[1:] if "dw-looks" in question else [question]
        for row in rows:
            if "dw-done" not in question and ("dw-looks" not in question or "'true'" not in row):
                return next(call for _, call, tag in session.controls() if tag in row and "'false'" in tag)
    return None


def choose_everything(session, class_):
    count = taps(session, class_.capitalize(), *COSTLIEST.get(class_, ()))
    count += taps(
        session,
        *(
            f"{stat}: put {n} here"
            for stat, n in (("STR", 16), ("DEX", 15), ("CON", 13), ("INT", 12), ("WIS", 9))
        ),
    )
    while call := next_choice(session):
        assert session.call(*call) is None
        count += 1
        assert count < 2 * MOST_TAPS
    return count


@pytest.mark.parametrize("class_", PLAYBOOKS)
def test_a_whole_character_takes_at_most_30_taps_from_the_home_screen(class_):
    session = Session()
    count = taps(session, "<span class='game-mark' aria-hidden='true'>D", "Make a character")
    # Someone to have a bond with, who joins from their own phone.
    session.call(drafting.perform, {"do": "add", "set": {"name": "Zed"}})
    count += choose_everything(session, class_) + taps(session, "Zed", "Create")
    hero = session.app.character
    assert count <= MOST_TAPS
    assert (hero.class_, hero.str_, hero.cha, len(hero.bonds)) == (class_, 16, 8, 1)
    assert hero.look.count(",") >= 2
    assert all(hero.picks_for(move) for move in hero.held_moves if move.picks and move.name != "Quest")
    assert bool(hero.companion) == (class_ == "ranger")
    assert len(hero.prepared) == 2 * (class_ in ("cleric", "wizard"))


def test_surprise_me_makes_a_whole_character_in_one_tap(book_words):
    session = started("Surprise me")
    hero = session.app.character
    assert (session.app.dialogs, session.app.drafts) == ([], {})
    assert hero.class_ not in ("fighter", "ranger", "wizard")
    assert hero.name in book_words.playbook_words(hero.class_).names[hero.race]
    assert (len(hero.bonds), bool(hero.look and hero.alignment and hero.weapons)) == (3, True)


def test_the_rest_can_be_a_surprise_that_is_looked_over_first():
    session = started("Wizard", "Elf", "CHA: put 16 here", "Surprise me with the rest")
    assert "Also set" not in session.top
    assert "choose " not in form_in_sight(session.top)
    taps(session, "Create")
    assert (session.app.character.race, session.app.character.cha, session.app.character.int_) == (
        "Elf",
        16,
        15,
    )


@pytest.mark.parametrize("old", PLAYBOOKS)
def test_another_class_leaves_nothing_stale(old, book_words):
    new = PLAYBOOKS[PLAYBOOKS.index(old) - 1]
    session = started(old.capitalize(), "Surprise me with the rest", new.capitalize())
    assert "Also set" not in session.top
    assert "Waiting for" in in_sight(session.top)
    taps(session, "Surprise me with the rest", "Create")
    hero, words = session.app.character, book_words.playbook_words(new)
    assert hero.name in words.names[hero.race]
    assert set(hero.look.split(", ")) <= {look for row in words.looks for look in row}
    assert set(hero.move_choices) <= set(hero.class_moves)
    assert all(re.sub("Brannoc|Wren|Isaude", book_words.BLANK, bond) in words.bonds for bond in hero.bonds)


def test_another_race_drops_its_name_its_spell_and_that_spells_preparation():
    session = started("Cleric", "Human", "Wesley", "Alarm", "Bless")
    session.call(*next(call for _, call, _ in session.controls() if ["Bless", "Alarm"] in call))
    taps(session, "Dwarf")
    assert session.app.draft.action == {
        "do": "create_character",
        "class": "cleric",
        "race": "Dwarf",
        "prepared": ["Bless"],
    }


def test_a_typed_name_stays_and_a_lesser_base_drops_a_strength():
    session = started("Ranger", "Elf", "Ferocity +3", "Fast", "Burly", "Huge")
    type_in(session, "Name", "Rae")
    taps(session, "Human", "Ferocity +1")
    assert (session.app.draft.action["name"], session.app.draft.action["companion"]["strengths"]) == (
        "Rae",
        ["Fast"],
    )


def test_the_form_says_what_is_left_and_is_kept_through_closing_and_a_reload():
    session = started("Thief", "Halfling", "Felix", "Place them for me", "Evil", "Rapier", "Healing Potion")
    assert "Waiting for: Poison, Ranged weapon" in in_sight(session.top)
    shown = session.top
    session = session.reloaded()
    assert session.top == shown
    session.call(App.close)
    taps(session, "Resume")
    assert session.top == shown


def test_a_class_without_a_playbook_goes_to_the_quick_form_and_back():
    session = started("Bard", "Place them for me", "Barbarian")
    assert session.app.draft.action["set"]["class"] == "barbarian"
    assert session.app.draft.action["set"]["cha"] == 16
    taps(session, "Back to")
    assert session.app.draft.action["class"] == "bard"


def test_a_bond_is_added_later_with_a_newcomer_or_someone_on_another_phone():
    session = Session()
    taps(session, "<span class='game-mark' aria-hidden='true'>D", "Make a character", "Thief")
    taps(session, "Surprise me with the rest", "Create")
    session.call(drafting.perform, {"do": "add", "set": {"name": "Zed"}})
    session.app.ui = session.app.ui.but(character=next(iter(session.app.table.characters)))
    session.draw()
    taps(session, "Edit bonds", "I stole something from Zed.")
    session.call("state.editing:search", "Quinn")
    taps(session, "Quinn and I have a con running.", "Save")
    assert session.app.character.bonds == ("I stole something from Zed.", "Quinn and I have a con running.")


def test_own_words_that_begin_like_a_choice_stay_in_their_box():
    session = started("Paladin", "Surprise me with the rest", "Create")
    session.call(drafting.begin, {"do": "set_picks", "who": session.app.character.id, "move": "Quest"})
    for text in ("Honor", "Honor ", "Honor <b>the dead"):
        type_in(session, "The mission", text)
        assert f"value='{html.escape(text)}'" in session.top
    taps(session, "Valor", "Apply")
    assert session.app.character.move_choices["Quest"] == ("Valor", "Honor <b>the dead")


def test_a_typed_ranger_adopts_the_playbook_and_then_chooses_and_changes_a_companion(book_words):
    session = sample("dungeon-world")
    moves = [{"name": "Called Shot", "text": book_words.move_words("ranger", "Called Shot").text}]
    session.call(
        drafting.perform,
        {"do": "add", "set": {"name": "Bo", "class": "ranger", "race": "elf", "moves": moves}},
    )
    taps(session, "Use the ranger’s playbook", "Apply")
    assert (len(session.app.character.class_moves), session.app.character.notes) == (5, "")
    assert "Use the ranger’s playbook" not in session.page
    taps(session, "Choose: Animal Companion", "Owl", "Ferocity +1", "Calm", "Hunt", "Scout", "Slow", "Apply")
    session.call(
        drafting.begin, {"do": "set_picks", "who": session.app.character.id, "move": "Animal Companion"}
    )
    taps(session, "Stealthy", "Apply")
    animal = session.app.character.companion
    assert (animal.species, animal.strengths, animal.trainings) == ("Owl", ("Stealthy",), ("Hunt", "Scout"))


def test_a_fighter_with_part_of_the_playbook_is_offered_the_rest_and_each_pick_in_turn():
    session = sample("dungeon-world")
    assert "’s playbook" not in session.page
    hero = {"name": "Bo", "class_moves": ["Armored"], "gear": [{"name": "Pick", "tags": "close"}]}
    session.call(drafting.perform, {"do": "add", "set": hero})
    taps(session, "Use the fighter’s playbook", "Elf", "Apply", "Choose: Elf", "Axe", "Apply")
    assert [offer.ways[0].label for offer in drafting.standing_offers(session.app)] == [
        "Choose: Signature Weapon"
    ]
    taps(session, "Choose: Signature Weapon", "Pick", "Apply")
    assert session.app.character.gear[0].tags == "close, signature"
