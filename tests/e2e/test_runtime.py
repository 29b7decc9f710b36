"""The patches to PyScript and Pyodide that make the page quicker are in force. See docs/runtime.md."""

LOADERS = """
import json, pyrules, pyscript
[[type(module.__loader__).__name__, module.__file__[-4:]] for module in (json, pyrules, pyscript)]
"""


def test_the_importer_loads_bytecode_without_docstrings(shared_page, run_python):
    page = shared_page()
    assert run_python(page, LOADERS) == [["Archive", ".pyc"]] * 3
    docstrings = "import pyrules, scarsheet.app as app\n[pyrules.play.__doc__, app.__doc__]"
    assert run_python(page, docstrings) == [None, None]
