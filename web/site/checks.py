"""The commands that need a checkout. They run in an environment of their own, made on first use."""

import os
import subprocess
import tempfile
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import chromium, mosquitto
from .builder import build
from .tools import ROOT, digest, run

_ENVIRONMENT = ROOT / ".cache/venv"
_QUICK_TESTS = ("--ignore=tests/e2e", "--ignore=tests/site", "-m", "not slow")
_CORES = min(os.cpu_count() or 1, 4)


def test(arguments: list[str]) -> int:
    """Run every check, or with --quick the fast ones. With other arguments, run only pytest on them."""
    quick = "--quick" in arguments
    if selection := [argument for argument in arguments if argument != "--quick"]:
        if quick:
            return _call(_python("test"), "-m", "pytest", *_QUICK_TESTS, *selection)
        python = _python("test", "browser")
        chromium.ensure(python)
        mosquitto.ensure()
        return _call(python, "-m", "pytest", *selection)
    passed = _quick_checks(_python("test")) if quick else _all_checks()
    print("Every check passed." if passed else "A check FAILED: see above.")
    return int(not passed)


def bench(arguments: list[str]) -> int:
    """Measure the speed beside its baselines."""
    python = _python("test", "browser")
    chromium.ensure(python)
    mosquitto.ensure()
    return _call(python, "-m", "tests.bench", *arguments)


def engines(arguments: list[str]) -> int:
    """Play a short fight in Firefox and WebKitGTK."""
    return _call(_python("test", "browser", "engines"), "-m", "tests.engines", *arguments)


def _quick_checks(python: Path) -> bool:
    with ThreadPoolExecutor() as pool:
        clean = pool.submit(_check_python, python)
        failed = _call(python, "-m", "pytest", "-q", f"--numprocesses={_CORES}", *_QUICK_TESTS)
        return clean.result() and not failed


def _all_checks() -> bool:
    with ThreadPoolExecutor() as pool, tempfile.TemporaryDirectory() as scratch:
        # This fills the build's cache, which every worker would otherwise do for itself.
        built = pool.submit(build, Path(scratch))
        clean = [pool.submit(_check_javascript)]
        python = _python("test", "browser")
        clean.append(pool.submit(_check_python, python))
        chromium.ensure(python)
        mosquitto.ensure()
        built.result()
        # A browser test spends much of its time waiting. Tests are handed out singly, but for marked groups.
        failed = _call(python, "-m", "pytest", "-q", f"--numprocesses={2 * _CORES}", "--dist=loadgroup")
        return all(check.result() for check in clean) and not failed


def _check_python(python: Path) -> bool:
    tools = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])
    results = [_call_aside(python, "-m", *tool) for tool in tools]
    return not any(results)


def _check_javascript() -> bool:
    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock", cwd=ROOT)
    eslint, tsc = "node_modules/eslint/bin/eslint.js", "node_modules/typescript/bin/tsc"
    projects = [f"web/types/{name}.json" for name in ("page", "worker", "relay", "build")]
    results = [
        _call_aside("node", eslint, "web", "tests", "--no-error-on-unmatched-pattern"),
        *(_call_aside("node", tsc, "--project", project) for project in projects),
    ]
    return not any(results)


def _python(*groups: str) -> Path:
    """The environment's Python, with these dependency groups of pyproject.toml installed."""
    python = _ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    known = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    requirements = [requirement for group in groups for requirement in known[group]]
    stamp = _ENVIRONMENT / f"installed-{digest(*requirements)}"
    if not (stamp.exists() and python.exists()):
        print(f"Installing the test tools into {_ENVIRONMENT}...", flush=True)
        if not (python.exists() and any(_ENVIRONMENT.glob("installed-*"))):
            venv.create(_ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        run(str(python), "-m", "pip", "install", *requirements)
        stamp.touch()
    return python


def _call(*command: str | Path) -> int:
    print("$", Path(command[0]).name, *command[1:], flush=True)
    return subprocess.run(command, cwd=ROOT).returncode


def _call_aside(*command: str | Path) -> int:
    """Run a command while others run, and print what it said in one piece."""
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    words = " ".join(map(str, [Path(command[0]).name, *command[1:]]))
    print(f"\n$ {words}\n{done.stdout}", end="", flush=True)
    return done.returncode
