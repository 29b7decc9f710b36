"""The attack forms of The Kleptonomicon and M.A.S.O."""

from tests.page.browserless import sample, tap
from tests.page.sight import form_in_sight
from web.app.state import editing


def taps(session, *labels):
    for label in labels:
        assert tap(session, label) is None


def test_the_total_to_hit_stays_in_sight_and_follows_each_choice():
    session = sample("maso")
    taps(session, "Suppressed<", "Battle rifle")
    assert "To hit 3d6 +2 against 15" in form_in_sight(session.top)
    taps(session, "Burst<", "Heavy", "Dashing")
    assert "To hit 3d6 −3 against 15" in form_in_sight(session.top)
    taps(session, "Roll 3d6-3")
    assert "To hit 3d6 −3 against 15" in form_in_sight(session.top)
    taps(session, "Apply")
    assert session.reloaded().app.character.weapons[0].ammo == 17


def test_a_weapon_that_is_short_of_rounds_is_reloaded_from_the_form():
    session = sample("maso")
    taps(session, "Battle rifle", "Full auto", "Roll 3d6", "Apply", "Battle rifle", "Full auto")
    assert "Reload first" in session.top
    taps(session, "Reload Battle rifle", "Roll 3d6", "Apply", "<b>5 / 20")
    assert session.app.character.weapons[0].ammo == 20


def test_an_ability_is_written_once_and_then_attacks_from_the_main_button():
    session = sample("kleptonomicon")
    taps(session, "Edit attacks", "Add Ability", "Rogue<")
    for key, text in {"name": "Backstab", "mixed": "2", "high": "4"}.items():
        session.call(editing.change, ["set", "abilities", 0, key], text)
    taps(session, "Save", "Attack<", "Vault wraith", "d10 shows 7")
    assert session.outcome.headline == "High, 2 damage: Health 18"
    taps(session, "Basic melee")
    assert session.outcome.headline == "Mixed, 0 damage: Health 20"


def test_a_selected_character_attacks_in_one_tap_as_their_own_button_does():
    for name, do in (("Wick", "attack"), ("Vault wraith", "deal_damage")):
        session = sample("kleptonomicon")
        (one,) = (one for one in session.app.table.characters.values() if one.name == name)
        session.app.screen.selected = (one.id,)
        session.draw()
        taps(session, "Attack<")
        assert session.app.draft.action["do"] == do
