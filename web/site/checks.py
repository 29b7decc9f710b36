"""The commands that need a checkout. They run in an environment of their own, made on first use."""

import os
import subprocess
import tomllib
import venv
from pathlib import Path

from . import chromium
from .tools import ROOT, digest, run

_ENVIRONMENT = ROOT / ".cache/venv"


def test(arguments: list[str]) -> int:
    """Run every check, or with arguments only the tests that they select."""
    python = _python("test")
    chromium.ensure(python)
    if arguments:
        return _call(python, "-m", "pytest", *arguments)
    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock", cwd=ROOT)
    results = [
        _call(python, "-m", "ruff", "check"),
        _call(python, "-m", "ruff", "format", "--check"),
        _call(python, "-m", "mypy"),
        _call("node", "node_modules/eslint/bin/eslint.js", "web", "tests", "--no-error-on-unmatched-pattern"),
        *(
            _call("node", "node_modules/typescript/bin/tsc", "--project", f"web/types/{project}.json")
            for project in ("page", "worker", "build")
        ),
        _call(python, "-m", "pytest", "-q", "--numprocesses=2"),
    ]
    return int(any(results))


def bench(arguments: list[str]) -> int:
    """Measure the speed beside its baselines."""
    python = _python("test")
    chromium.ensure(python)
    return _call(python, "-m", "tests.bench", *arguments)


def engines(arguments: list[str]) -> int:
    """Play a short fight in Firefox and WebKitGTK."""
    return _call(_python("test", "engines"), "-m", "tests.engines", *arguments)


def _python(*groups: str) -> Path:
    """The environment's Python, with these dependency groups of pyproject.toml installed."""
    python = _ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    known = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    requirements = [requirement for group in groups for requirement in known[group]]
    stamp = _ENVIRONMENT / f"installed-{digest(*requirements)}"
    if not (stamp.exists() and python.exists()):
        print(f"Installing the test tools into {_ENVIRONMENT}...", flush=True)
        venv.create(_ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        run(str(python), "-m", "pip", "install", *requirements)
        stamp.touch()
    return python


def _call(*command: str | Path) -> int:
    print("$", Path(command[0]).name, *command[1:], flush=True)
    return subprocess.run(command, cwd=ROOT).returncode
