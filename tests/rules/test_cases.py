import pytest

from pyrules import RulesError, play
from tests.rules.support import assert_expected, cases


def game_of(case):
    return case["game"] if isinstance(case["game"], str) else case["game"]["name"]


@pytest.mark.parametrize("case", cases(), ids=lambda case: f"{game_of(case)}: {case['name']}")
def test_case(case):
    if case.get("refused"):
        play(case | {"actions": case["actions"][:-1]})
        with pytest.raises(RulesError):
            play(case)
    else:
        result = play(case)
        assert_expected(case, result)
        assert len(result["log"]) == len(case["actions"])
        assert all(entry["steps"] for entry in result["log"])
