"""The distribution, installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from urllib.request import ProxyHandler, build_opener

import pytest

from web.site.builder import build
from web.site.tools import ROOT, read_files

BIN = "Scripts" if os.name == "nt" else "bin"
DESCRIBE = """
import importlib.metadata as m
files = [str(file) for file in m.files("scarsheet") if not str(file).startswith("..")]
print(sorted({file.split("/")[0] for file in files if "dist-info" not in file}), m.requires("scarsheet"))
print("pyrules/py.typed" in files)
"""


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def as_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("scarsheet-*.whl"))


def as_git_url(folder):
    """A repository of the files as they are now, committed or not."""
    ignored = shutil.ignore_patterns(".git", ".venv", ".*cache", "__pycache__", "dist", "node_modules")
    shutil.copytree(ROOT, folder, ignore=ignored)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for step in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "All"]):
        run(*git, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_an_install_builds_and_serves_the_same_site(source, tmp_path):
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    python, scarsheet = tmp_path / "env" / BIN / "python", tmp_path / "env" / BIN / "scarsheet"
    run(sys.executable, "-m", "pip", "--python", python, "install", source(tmp_path / "source"))
    assert run(python, "-c", DESCRIBE, cwd=tmp_path).splitlines() == ["['pyrules', 'scarsheet'] None", "True"]

    run(scarsheet, "build", "--out", "site", cwd=tmp_path)
    site = read_files(tmp_path / "site")
    assert site == read_files(build(tmp_path / "from-checkout"))

    command = [scarsheet, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(word for line in server.stdout for word in line.split() if word.startswith("http"))
            assert url.startswith("http://127.0.0.1:")
            assert build_opener(ProxyHandler({})).open(url).read() == site["index.html"]
        finally:
            server.terminate()
