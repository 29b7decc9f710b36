"""The examples in the docs run, and their links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = sorted(ROOT.glob("docs/**/*.md"))


def test_the_readmes_python_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_readmes_command_prints_what_it_shows():
    ((command, output),) = re.findall(
        r"```console\n\$ python (.*?)\n(.*?)```", README.read_text("utf-8"), re.DOTALL
    )
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    printed = subprocess.check_output([sys.executable, *shlex.split(command)], cwd=ROOT, env=environment)
    assert printed.decode().splitlines() == output.splitlines()


def test_the_architecture_page_names_real_files():
    paths = re.findall(
        r"`((?:web|pyrules|tests)/[\w/.]+)`", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    assert len(paths) > 10
    assert [path for path in paths if not (ROOT / path).exists()] == []


def links_of(page):
    """The file that each link leads to, and the heading in it, if any."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / file).resolve() if file else page, heading) for file, heading in found]


def headings_of(page):
    """Each heading, as GitHub spells it in a link."""
    titles = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files_and_headings(page):
    links = links_of(page)
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file, heading) for file, heading in links if heading and heading not in headings_of(file)] == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {file for file, _ in links_of(README)} == set()


def test_the_architecture_page_lists_every_frozen_fixture():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    assert [path.name for path in ROOT.glob("tests/formats/frozen/*.*") if f"`{path.name}`" not in page] == []
