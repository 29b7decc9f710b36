"""The patches to PyScript and Pyodide that make the page quicker are in force. See docs/runtime.md."""

LOADERS = """
import json, pyrules, pyscript
[[type(module.__loader__).__name__, module.__file__[-4:]] for module in (json, pyrules, pyscript)]
"""
ADD_A_PYSCRIPT_BUTTON = """async () => {
    const holder = document.createElement("div");
    holder.innerHTML = '<button py-click="print">Noticed</button>';
    let listens = false;
    holder.firstChild.addEventListener = () => (listens = true);
    document.body.append(holder);
    await new Promise(setTimeout);
    holder.remove();
    return listens;
}"""


def test_the_importer_loads_bytecode_without_docstrings(shared_page, run_python):
    page = shared_page()
    assert run_python(page, LOADERS) == [["Archive", ".pyc"]] * 3
    docstrings = "import pyrules, scarsheet.app as app\n[pyrules.play.__doc__, app.__doc__]"
    assert run_python(page, docstrings) == [None, None]


def test_pyscript_does_not_search_what_the_page_draws(shared_page):
    assert shared_page().evaluate(ADD_A_PYSCRIPT_BUTTON) is False
