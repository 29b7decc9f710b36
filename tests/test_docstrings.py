"""Every module and public name says what it is."""

import ast
from functools import cache

from tests.test_layers import MODULES, tree


def undocumented(node, inherited):
    """Public definitions without a docstring. A method needs none where one of its name has one."""
    for child in node.body:
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) and child.name[0] != "_":
            if not (ast.get_docstring(child) or child.name in inherited):
                yield child.name
            if isinstance(child, ast.ClassDef):
                yield from undocumented(child, documented_methods() if child.bases else ())


@cache
def documented_methods():
    classes = (node for module in MODULES for node in tree(module).body if isinstance(node, ast.ClassDef))
    methods = (
        one
        for node in classes
        for one in node.body
        if isinstance(one, ast.FunctionDef | ast.AsyncFunctionDef)
    )
    return {method.name for method in methods if ast.get_docstring(method)}


def test_every_module_and_public_name_has_a_docstring():
    missing = {module: list(undocumented(tree(module), ())) for module in MODULES}
    assert [module for module in MODULES if not ast.get_docstring(tree(module))] == []
    assert {module: names for module, names in missing.items() if names} == {}
