"""The dice as they are drawn, and the grade that the rules give a result."""

import re

import pytest

from pyrules.dice import TypedDice
from pyrules.frontend import resolve, table_with
from pyrules.games import load_game
from tests.page.browserless import sample, tap
from web.app.screens.rolled import dice_among_steps, rolled


def outcome_of(game_id, faces, **action):
    game = load_game(game_id)
    dice = TypedDice(faces)
    outcome = resolve(table_with(game, game.sample), {"who": next(iter(game.sample)), **action}, dice)
    dice.check_all_used()
    return outcome


def drawn(html):
    """Each die as `d6:4`, in brackets if it was dropped."""
    dice = re.findall(r"class='die( dropped)?' data-sides='(\d+)' data-face='(\d+)'", html)
    return " ".join(f"(d{sides}:{face})" if out else f"d{sides}:{face}" for out, sides, face in dice)


@pytest.mark.parametrize(
    ("damage", "more", "faces", "shown"),
    [
        ("d8+d4+1", {}, [5, 2], "d8:5 d4:2"),
        ("b[2d10]", {}, [3, 9], "(d10:3) d10:9"),
        ("w[2d10]", {}, [4, 4], "d10:4 (d10:4)"),
        ("4d6kh3", {}, [2, 6, 1, 2], "d6:2 d6:6 (d6:1) d6:2"),
        ("2d6", {"advantage": True}, [6, 1, 4, 4], "(d6:6) (d6:1) d6:4 d6:4"),
        ("b[2d8]", {"disadvantage": True}, [2, 3, 8, 1], "(d8:2) d8:3 (d8:8) (d8:1)"),
    ],
)
def test_every_die_is_drawn_and_a_dropped_one_as_dropped(damage, more, faces, shown):
    outcome = outcome_of("dungeon-world", faces, do="take_damage", damage=[damage], **more)
    assert drawn(rolled(outcome)) == shown
    assert outcome.grade is None


@pytest.mark.parametrize(
    ("game", "action", "faces", "grade"),
    [
        ("maso", {"do": "check", "stat": "body"}, [6, 6, 5], "success"),
        ("maso", {"do": "check", "stat": "body"}, [1, 1, 2], "failure"),
        ("kleptonomicon", {"do": "test", "stat": "edge", "bonus": 20}, [5], "success"),
        ("kleptonomicon", {"do": "test", "stat": "edge"}, [7], "mixed"),
        ("kleptonomicon", {"do": "test", "stat": "edge"}, [10, 1], "failure"),
    ],
)
def test_the_rules_grade_a_roll(game, action, faces, grade):
    assert outcome_of(game, faces, **action).grade == grade


@pytest.mark.parametrize(("attack", "grade"), [("1", "success"), ("14", "success"), ("30", "failure")])
def test_a_defence_is_graded_for_the_defender(attack, grade):
    game = load_game("go-action-fun-time")
    table = table_with(game, game.sample)
    action = {"do": "take_hit", "who": next(iter(game.sample)), "attack": attack}
    assert resolve(table, action, TypedDice([3] * 20)).grade == grade


def test_a_pool_in_roll_1_keeps_every_1_and_drops_nothing_on_a_failure():
    table = table_with(load_game("roll-1"), {"Ann": {"physical": 3}})
    action = {"do": "attack", "who": "Ann", "trait": "physical"}
    won, lost = (resolve(table, action, TypedDice(faces)) for faces in ([1, 4, 1], [2, 4, 5]))
    assert (won.grade, drawn(rolled(won))) == ("success", "d6:1 (d6:4) d6:1")
    assert (lost.grade, drawn(rolled(lost))) == ("failure", "d6:2 d6:4 d6:5")


def test_a_heap_of_dice_leaves_room_for_the_buttons():
    outcome = outcome_of("dungeon-world", [1] * 30, do="take_damage", damage=["30d6"])
    assert drawn(rolled(outcome)) == ""
    assert drawn(dice_among_steps(outcome)).count("d6:1") == 30


@pytest.mark.parametrize(("face", "grade"), [(5, "success"), (3, "mixed"), (1, "failure")])
def test_a_move_shows_its_dice_and_its_grade(face, grade):
    session = sample("dungeon-world")
    tap(session, "Hack and Slash")
    tap(session, f"d6 shows {face}")
    assert "data-grade" not in session.top
    tap(session, f"d6 shows {face}")
    assert f"data-grade='{grade}'" in session.top
    assert drawn(session.top) == f"d6:{face} d6:{face}"
