from fractions import Fraction

import pytest

from pyrules import RulesError
from pyrules.dice import Roll, TypedDice, parse
from pyrules.engine.forecast import forecast
from pyrules.engine.outcome import in_words
from pyrules.engine.resolve import resolve
from pyrules.engine.wording import percent
from tests.rules.engine.tiny import played, table
from tests.rules.support import chances, spread

TABLE = table(Ava={"armor": 2, "hp": 5}, Bo={"max_hp": 50})


def punch(damage, who="Ava", **more):
    return {"do": "punch", "who": who, "damage": damage, **more}


@pytest.mark.parametrize("rolls", [{"damage": "2d6-1"}, {"damage": "b[2d8]"}, {"damage": "d6", "then": "d4"}])
def test_odds_equal_resolving_every_face(rolls):
    action = punch(who=["Ava", "Bo"], fall="left", **rolls)
    assert forecast(TABLE, action).charts[1].spread == spread(
        TABLE, action, lambda t: t.characters["Bo"].wounds
    )
    falls = spread(TABLE, action, lambda t: t.characters["Ava"].is_out())[True]
    assert chances(TABLE, action) == {"floor Ava": falls}


def test_the_chart_is_after_defences_and_follows_an_overruling():
    quarter = Fraction(1, 4)
    assert forecast(TABLE, punch("d4")).charts[0].spread == {0: 2 * quarter, 1: quarter, 2: quarter}
    assert forecast(TABLE, punch("d4", final=3)).charts[0].spread == {3: 1}


def test_rules_that_read_faces_get_them_and_the_impossible_can_say_why():
    found = forecast(TABLE, {"do": "doubles", "who": "Ava"}).chances
    assert found == [(("roll doubles", ""), Fraction(1, 6), ""), (("roll a 7", ""), 0, "A d6 has no 7")]


def test_an_assumed_choice_is_stated():
    assert forecast(TABLE, punch("d8")).assumptions == ["Which way? Left"]
    assert not forecast(TABLE, punch("d8", fall="right")).assumptions


def test_dice_already_rolled_count_as_they_fell():
    action, rolled = punch("d6", "Bo", then="d2"), [Roll.of(parse("d6"), [4])]
    assert list(forecast(TABLE, action, rolled).charts[0].spread) == [5, 6]
    assert forecast(TABLE, punch("d6"), rolled) is None
    assert forecast(TABLE, punch(3)) is None


def test_past_500_totals_there_is_only_a_mean():
    assert len(forecast(TABLE, punch("5d100+d5", "Bo")).charts[0].spread) == 500
    large = forecast(TABLE, punch("5d100+d6"))
    assert (large.mean, large.charts, large.chances) == (256, (), ())


def test_later_rolls_that_are_left_out_are_said_to_be():
    assert forecast(TABLE, punch("d100", then="d100")).assumptions == ["Later rolls are not counted"]


def test_an_open_question_leaves_the_table_as_it_was():
    outcome = resolve(TABLE, punch("d8"), TypedDice([8]))
    assert (outcome.complete, outcome.open_question.parameter) == (False, "fall")
    assert outcome.table is TABLE
    with pytest.raises(RulesError, match="Give “fall”: left, right"):
        played(TABLE, punch(9))
    with pytest.raises(RulesError, match="not “up”"):
        played(TABLE, punch(9, fall="up"))
    assert played(TABLE, punch(3, fall="up")).characters["Ava"].hp == 4


def test_steps_name_several_targets_and_their_ruling():
    assert in_words(resolve(TABLE, punch(3, ["Ava", "Bo"]), TypedDice([])).steps) == [
        "Ava: HP 5 → 4 (ruling: floor)",
        "Bo: HP 50 → 47 (ruling: floor)",
    ]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1e-9", "<1%"),
        ("0.01", "1%"),
        ("1/8", "13%"),
        ("0.99", "99%"),
        ("0.999", ">99%"),
        ("1", "100%"),
    ],
)
def test_only_the_certain_shows_as_0_or_100_percent(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_what_waits_for_an_uncounted_roll_is_not_reported_as_nothing():
    odds = forecast(table(), {"do": "punch", "who": "Ava", "damage": "d20", "then": "10d10"})
    assert (odds.charts, odds.chances, odds.assumptions) == ([], [], ["Later rolls are not counted"])
