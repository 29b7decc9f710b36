import doctest
from pathlib import Path

from pyrules.engine import Action, fights, roster, turns

PAGE = Path(__file__).parents[2] / "docs" / "scenarios.md"


def test_the_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_every_shared_action_is_listed_with_its_parameters():
    rows = {
        line.split("`")[1]: line for line in PAGE.read_text("utf-8").splitlines() if line.startswith("| `")
    }
    for action in (*roster.ACTIONS, *fights.ACTIONS, *turns.ACTIONS):
        assert all(
            f"`{key}`" in rows[action.do] for key in (action.do, *action.fields.keys() - Action.fields)
        )
