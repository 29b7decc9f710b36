import json

import pytest

from tests.rules.support import assert_expected, cases

PLAY_ALL = """
import json, pyrules

def attempt(case):
    try:
        return pyrules.play(case)
    except pyrules.RulesError as error:
        return str(error)

[attempt(case) for case in json.loads({cases!r})]
"""
# Each game is a package. The plain modules beside them serve every game.
GAME_PACKAGES = """
import sys
[name for name, module in sys.modules.items() if ".games." in name and hasattr(module, "__path__")]
"""


@pytest.mark.stock_browser
def test_every_case_passes_inside_the_built_page(page, open_app, run_python):
    open_app(page)
    results = run_python(page, PLAY_ALL.format(cases=json.dumps(cases())))
    for case, result in zip(cases(), results, strict=True):
        if case.get("refused"):
            assert result.startswith(f"Action {len(case['actions'])}:"), case["name"]
        else:
            assert_expected(case, result)


def test_only_the_game_in_play_is_imported(page, open_app, run_python):
    open_app(page, "sample=maso")
    assert {name.split(".games.")[1].split(".")[0] for name in run_python(page, GAME_PACKAGES)} == {"maso"}
