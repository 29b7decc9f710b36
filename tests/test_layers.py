"""Imports run downward only."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["errors", "dice", "engine", "games", "scenario", "formats"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")


def test_pyrules_needs_only_the_standard_library():
    tops = {name[0] for path in (ROOT / "pyrules").rglob("*.py") for name in imported(path)}
    assert tops - set(sys.stdlib_module_names) == {"pyrules"}


@pytest.mark.parametrize("layer", ["dice", "engine", "games", "formats"])
def test_a_layer_imports_nothing_above_it(layer):
    paths = (ROOT / "pyrules" / layer).rglob("*.py")
    used = {name[1] for path in paths for name in imported(path) if name[0] == "pyrules" and name[1:]}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


@pytest.mark.parametrize("folder", ["pyrules/games", "web/app/games"])
def test_no_game_imports_another(folder):
    for path in (ROOT / folder).glob("*/*.py"):
        games = {name[2] for name in imported(path) if name[:2] == ["pyrules", "games"] and name[2:]}
        assert games <= {path.parent.name}, path
