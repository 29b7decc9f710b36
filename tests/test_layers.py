"""Imports run downward only, never in a circle, and the page reaches the engine through one surface."""

import ast
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = {
    "pyrules": ["errors", "dice", "engine", "simulation", "games", "scenario", "frontend", "formats"],
    "web.app": ["platform", "storage", "drafts", "live", "state", "widgets", "games", "screens", "shell"],
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("pyrules", "web")
    for path in sorted((ROOT / folder).rglob("*.py"))
}


def within(name, package):
    return f"{name}.".startswith(f"{package}.")


@cache
def tree(module):
    return ast.parse(MODULES[module].read_text("utf-8"))


@cache
def imported(module):
    """Every module that it names, also inside functions and for type checking alone."""
    package = module if MODULES[module].name == "__init__.py" else module.rpartition(".")[0]
    found = set()
    for node in ast.walk(tree(module)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            found |= {name if (name := f"{base}.{one.name}") in MODULES else base for one in node.names}
    return found


def used_by(package):
    return {name for module in MODULES if within(module, package) for name in imported(module)}


def test_pyrules_needs_only_the_standard_library():
    assert {name.split(".")[0] for name in used_by("pyrules")} - set(sys.stdlib_module_names) == {"pyrules"}


@pytest.mark.parametrize(("top", "layer"), [(top, layer) for top in LAYERS for layer in LAYERS[top]])
def test_a_layer_imports_nothing_above_it(top, layer):
    used = {name[len(top) + 1 :].split(".")[0] for name in used_by(f"{top}.{layer}") if within(name, top)}
    assert used <= set(LAYERS[top][: LAYERS[top].index(layer) + 1])


def test_every_module_of_the_page_is_in_a_layer():
    assert {name.split(".")[2] for name in MODULES if name.startswith("web.app.")} == set(LAYERS["web.app"])


def test_no_imports_run_in_a_circle():
    graph = {module: imported(module) & MODULES.keys() for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_page_reaches_the_engine_through_its_two_surfaces():
    inner = ("pyrules.engine.", "pyrules.dice.", "pyrules.errors", "pyrules.scenario", "pyrules.cli")
    assert [name for name in used_by("web.app") if name.startswith(inner)] == []


def test_only_a_games_own_views_import_its_rules():
    for module in MODULES:
        games = {name.split(".")[2] for name in imported(module) if name.startswith("pyrules.games.")}
        if within(module, "web.app") or module.startswith("pyrules.games."):
            assert games <= set(module.split(".")), module
