"""Pins every npm package, the indirect ones too. `python -m web.site.pins` renews the pins.

A lock file would record where each package was downloaded from, so `overrides` in package.json
holds the versions instead. A key such as `ws@8.23.4` applies only where that version is allowed,
so two versions of one package can both be pinned.
"""

import json
import tempfile
from pathlib import Path

from .tools import ROOT, run


def versions_in(lock_file: Path) -> dict[str, str]:
    """Every package that one of npm's lock files lists, in the form of `overrides`."""
    packages = json.loads(lock_file.read_bytes())["packages"]
    found = {
        f"{path.rpartition('node_modules/')[2]}@{package['version']}": package["version"]
        for path, package in packages.items()
        if path
    }
    return dict(sorted(found.items()))


def renew() -> None:
    """Pin the newest indirect packages that the direct ones in package.json allow."""
    path = ROOT / "package.json"
    manifest = json.loads(path.read_bytes()) | {"overrides": {}}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "package.json").write_text(json.dumps(manifest))
        run("npm", "install", "--package-lock-only", "--ignore-scripts", "--no-audit", cwd=Path(scratch))
        manifest["overrides"] = versions_in(Path(scratch, "package-lock.json"))
    path.write_text(json.dumps(manifest, indent=2) + "\n", newline="\n")


if __name__ == "__main__":
    renew()
