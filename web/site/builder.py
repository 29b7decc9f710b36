"""Builds the site: runs each stage, and writes the result to a folder."""

import tomllib
from pathlib import Path

from . import bytecode
from .page import Asset, Page, styles
from .tools import (
    ROOT,
    SITE,
    STATIC,
    Files,
    cached,
    digest,
    node_modules,
    read_files,
    run,
    write_files,
)


def build(out: Path, *, config: Path | None = None, single_file: bool = True) -> Path:
    """Write the site to `out`. `config` stands in for the project's pyscript.toml."""
    page = _page(config or ROOT / "pyscript.toml")
    files = {asset.url: asset.served for asset in [*page.assets, page.shell()]}
    files |= {page.styles_url: page.styles.encode(), "index.html": page.hosted().encode(), ".nojekyll": b""}
    if single_file:
        files["scarsheet.html"] = page.single_file()
    _replace(out, files)
    return out


def _page(config_path: Path) -> Page:
    config = tomllib.loads(config_path.read_text(encoding="utf-8-sig"))
    config.pop("packages", [])
    scripts = _scripts()
    python = bytecode.archives(bytecode.app_sources(), {})
    assets = [
        Asset("runtime.js", scripts["runtime.js"]),
        Asset("python.wasm", (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()),
        Asset("stdlib.zip", python.stdlib),
        Asset("app.zip", python.app),
        Asset("library.zip", python.library),
    ]
    page = Page(scripts["boot.js"].decode(), styles(), config, assets, version="")
    return page._replace(version=digest(page.hosted()))


def _scripts() -> Files:
    key = digest(
        node_modules().parent.name, read_files(STATIC, ["**/*.js"]), read_files(SITE, ["bundle.mjs"])
    )
    return read_files(
        cached("scripts", key, lambda out: run("node", SITE / "bundle.mjs", node_modules(), out))
    )


def _replace(out: Path, files: Files) -> None:
    write_files(out, files)
    for stale in out.glob("assets/*"):
        if f"assets/{stale.name}" not in files:
            stale.unlink()
