"""Rulings that are reached from a step, and advantage on a form."""

import random
import re

import pytest

from pyrules.games import BUILT_IN
from tests.page.browserless import sample, tap
from tests.page.player import random_call
from web.app.state import drafting


def begun(game, do, name, **parameters):
    session = sample(game)
    who = next(one.id for one in session.app.table.characters.values() if one.name == name)
    assert session.call(drafting.begin, {"do": do, "who": who, **parameters}) is None
    return session


def taps(session, *labels):
    for label in labels:
        assert tap(session, label) is None


def words(session):
    return " ".join(re.sub(r"<[^>]*>|\x01.*?\x02|\x03", " ", session.top).split())


def test_a_step_leads_to_its_ruling_and_back_to_the_same_dice():
    session = begun("dungeon-world", "take_damage", "Brannoc", damage=["d8 ignores armor"], halve=True)
    taps(session, "d8 shows 7")
    assert session.outcome.headline == "3 damage"
    session.call(*next(call for _, call, _ in session.controls() if "halves" in call))
    assert "round a half" in words(session)
    assert "cover" not in words(session)
    taps(session, "Up")
    assert "4 damage" in words(session)
    taps(session, "Done")
    session = session.reloaded()
    assert (session.outcome.headline, session.outcome.rolls[0].faces) == ("4 damage", (7,))


def test_a_plain_hit_has_no_word_of_advantage():
    assert "dvantage" not in begun("dungeon-world", "take_damage", "Brannoc", damage=["5"]).top


def test_advantage_can_be_given_turned_round_and_taken_back_after_the_roll():
    session = begun("dungeon-world", "take_damage", "Brannoc", damage=["d8 ignores armor"])
    taps(session, "d8 shows 3", "Advantage")
    assert "die 2 of 2" in words(session)
    assert "Advantage (house rule): Damage" in words(session)
    assert "Also set" not in words(session)
    taps(session, "d8 shows 7")
    session = session.reloaded()
    assert session.outcome.headline == "7 damage"
    taps(session, "Disadvantage")
    assert (session.outcome.headline, session.app.draft.action["advantage"]) == ("3 damage", None)
    taps(session, "Disadvantage")
    assert not any("House rule" in step.text for step in session.outcome.steps)
    taps(session, "Advantage", "Apply")
    assert session.app.store.history.done[-1].headline == "7 damage"


def test_a_later_roll_can_have_it_before_the_first_is_made():
    session = begun("maso", "attack", "Sgt. Oyelaran")
    assert re.search("Check Advantage Disadvantage Damage Advantage Disadvantage", words(session))
    taps(session, "Advantage")
    assert "twice" in words(session)


def test_advantage_that_has_lost_its_roll_stays_in_sight():
    session = begun("dungeon-world", "take_damage", "Brannoc", damage=["d8 ignores armor"])
    taps(session, "Advantage")
    session.call("state.editing:change", ["damage"], ["5"])
    taps(session, "Clear Advantage (house rule): Damage")
    assert "dvantage" not in session.top


def test_a_refusal_leads_to_its_ruling():
    session = begun("roll-1", "harm", "Sable", damage=99)
    taps(session, "Apply")
    session.call(drafting.begin, {"do": "attack", "who": session.app.store.history.done[-1].action["who"]})
    assert "does not roll until healed" in words(session)
    taps(session, "ruling", "Yes: being knocked out", "Done", "Success", "Apply")
    assert session.app.store.history.done[-1].headline == "2 damage"


def test_the_sheet_shows_a_derived_value_as_the_table_has_ruled():
    session = sample("go-action-fun-time")
    taps(session, "Tock")
    assert "Physical 11 by EN" in words(session)
    taps(session, "Menu", "Rulings", "No: it uses the unhurt", "Close", "Close")
    assert "Physical 12 by EN" in words(session)
    assert "grace" not in str(session.app.table.dump()["characters"])


@pytest.mark.parametrize("game", BUILT_IN)
def test_random_play_under_the_other_answers(game):
    session, chance = sample(game), random.Random(game)
    others = {one.id: [*one.answers][-1] for one in session.app.table.game.rulings if len(one.answers) > 1}
    assert session.call(drafting.perform, {"do": "set_table", "rulings": others}) is None
    for _ in range(120):
        session.call(*random_call(session, chance))
        assert "Something went wrong" not in session.page + session.top
    assert session.reloaded().app.table.dump() == session.app.table.dump()
