"""The pages that Scarsheet is measured against."""

import gzip
import hashlib
import json
import shutil

from tests.site.wheel_maker import make_wheel
from web.site import wheels
from web.site.tools import node_modules

READY = 'document.documentElement.setAttribute("data-ready", "")'
PLAIN_APP = "import dataclasses, enum, fractions, functools, html, json, random, re, typing\n" + "".join(
    f"@dataclasses.dataclass(frozen=True)\nclass Record{n}:\n    name: str\n    value: int = 0\n"
    for n in range(60)
)
PYSCRIPT_PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><script type="module" src="pyscript/core.js"></script>{body}
<script type="py" config='{config}'>
from js import document
{code}
{ready}
</script>"""
FLOOR_PAGE = f"""<!doctype html><link rel="icon" href="data:,"><script type="module">
import {{ loadPyodide }} from "./pyodide/pyodide.mjs";
await loadPyodide({{ stdLibURL: "cut.zip" }});
{READY};
</script>"""
BARE_BODY = '<script src="idiomorph.js"></script><button>Hit</button><ul id="rows"></ul>'
BARE_CODE = """
import html, js
from pyscript.ffi import create_proxy
party = [{"name": f"Hero {n}", "hp": 25} for n in range(12)]

def row(n, one):
    return (
        f'<li id="row-{n}"><label><input type="checkbox"> <b>{html.escape(one["name"])}</b></label> '
        f'<meter max="25" value="{one["hp"]}"></meter> <span>{one["hp"]} / 25</span> '
        f'<button>Damage</button> <button>Heal</button></li>'
    )

def hit(event):
    party[0]["hp"] = (party[0]["hp"] - 1) % 25
    rows = "".join(row(n, one) for n, one in enumerate(party))
    js.Idiomorph.morph(document.getElementById("rows"), f'<ul id="rows">{rows}</ul>')

document.addEventListener("click", create_proxy(hit))
"""


def write(folder, site):
    """Write stock.html, floor.html and bare.html, on the runtime as it is published."""
    shutil.copytree(node_modules() / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(node_modules() / "pyodide", folder / "pyodide")
    shutil.copy(node_modules() / "idiomorph/dist/idiomorph.js", folder)
    _add_micropip(folder / "pyodide")
    wheel = make_wheel(folder, "plain_app", PLAIN_APP)
    (folder / "stock.html").write_text(_page("", "import plain_app", packages=[f"./{wheel.name}"]))
    (folder / "bare.html").write_text(_page(BARE_BODY, BARE_CODE))
    (folder / "cut.zip").write_bytes(gzip.decompress(next(site.glob("assets/stdlib.*")).read_bytes()))
    (folder / "floor.html").write_text(FLOOR_PAGE)


def _page(body, code, **config):
    config = json.dumps({"interpreter": "./pyodide/pyodide.mjs", **config})
    return PYSCRIPT_PAGE.format(body=body, code=code, config=config, ready=READY)


def _add_micropip(folder):
    """npm's Pyodide lacks the wheel, and its lock file has the hash of another build of it."""
    (wheel,) = wheels.fetch(wheels.MICROPIP)
    (folder / wheel.file).write_bytes(wheel.content)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    lock["packages"]["micropip"].update(
        file_name=wheel.file, sha256=hashlib.sha256(wheel.content).hexdigest()
    )
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
