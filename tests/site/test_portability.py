"""What other computers and browsers need of the build, as far as it can be checked on this one."""

import json
import re
import shutil
import socket

import pytest

from web.site import bytecode, server, tools
from web.site.page import styles
from web.site.tools import ROOT, WEB, node_modules, pinned, run, write_files


def test_windows_runs_npm_cmd_and_not_the_shell_script_beside_it(tmp_path, monkeypatch):
    """On Windows, Python 3.12.0 finds the script."""
    for name in ("npm", "npm.cmd"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name} > ran")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for windows, expected in ((True, "npm.cmd"), (False, "npm")):
        monkeypatch.setattr(tools, "WINDOWS", windows)
        run("npm", cwd=tmp_path)
        assert (tmp_path / "ran").read_text().strip() == expected


@pytest.mark.parametrize("windows", [True, False])
def test_the_server_reuses_an_address_except_on_windows(tmp_path, monkeypatch, windows):
    monkeypatch.setattr(tools, "WINDOWS", windows)
    with server.Server(tmp_path) as listening:
        assert bool(listening.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) is not windows


def test_the_bundle_takes_the_pinned_packages_over_those_of_the_checkout(tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web", ignore=shutil.ignore_patterns("app"))
    write_files(tmp_path, {"node_modules/idiomorph/index.js": b"export const Idiomorph = window.notPinned;"})
    run("node", web / "site/bundle.mjs", node_modules(), tmp_path / "out")
    assert b"notPinned" not in (tmp_path / "out/boot.js").read_bytes()


def test_the_text_decoration_shorthand_holds_only_a_line():
    """Safari before 26.2 drops the whole declaration if it has a style or a colour."""
    words = {word for value in re.findall(r"text-decoration:([^;}]+)", styles()) for word in value.split()}
    assert words <= {"none", "underline", "overline", "line-through"}


def test_reduced_motion_names_each_pseudo_element_that_moves():
    sheet = re.sub(r"/\*.*?\*/", "", styles(), flags=re.DOTALL)
    rules = re.findall(r"([^{}]+)\{([^{}]*(?:animation|transition)[^{}]*)\}", sheet)
    moving, stilled = set(), set()
    for selectors, declarations in rules:
        named = re.findall(r"[.\w-]*::(?:before|after)", selectors)
        (stilled if "none !important" in declarations else moving).update(named)
    assert moving == stilled


def test_the_readme_asks_for_a_node_that_eslint_runs_on():
    manifest = node_modules(pinned("devDependencies")) / "eslint/package.json"
    allowed = json.loads(manifest.read_bytes())["engines"]["node"]
    asked = re.search(r"Node\.js ([^:\n]+)", (ROOT / "README.md").read_text("utf-8"))[1]
    assert re.findall(r"\d+(?:\.\d+)?", asked) == re.findall(r"(\d+(?:\.\d+)?)(?:\.\d+)?", allowed)


def test_no_shipped_code_reads_a_docstring():
    """The page's bytecode has none."""
    code = {name: source for name, source in bytecode.app_sources().items() if name.endswith(".py")}
    assert [name for name, source in code.items() if re.search(rb"__doc__|\bgetdoc\b", source)] == []
