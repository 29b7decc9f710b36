"""The examples in the docs run, and their links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"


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


@pytest.mark.parametrize("page", [README, *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
