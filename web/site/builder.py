"""Builds the site: runs each stage, and writes the result to a folder."""

import re
import tomllib
from pathlib import Path
from typing import Any

from . import addons, book, bytecode, offline, relays, tools, unfurl
from .page import Asset, Page, styles
from .tools import ROOT, SITE, STATIC, BuildError, Files, cached, digest, node_modules, read_files, run

SINGLE_FILE = "scarsheet.html"
# A file of that name in the output folder was written by an earlier build.
_OURS = re.compile(rf"assets/.+\.[0-9a-f]{{12}}\.\w+|{re.escape(SINGLE_FILE)}")


def build(
    out: Path,
    *,
    config: Path | None = None,
    single_file: bool = True,
    public_relays: bool = False,
    url: str = "",
) -> Path:
    """Write the site to `out`. `config` stands in for pyscript.toml, and `url` is its address."""
    _check_target(out)
    page = _page(config or ROOT / "pyscript.toml", public_relays, url)
    kept = {asset.url: asset.served for asset in [*page.assets, page.shell()]}
    kept |= offline.installable(page.config)
    files = {**kept, "index.html": page.hosted().encode(), "worker.js": offline.worker(page.version, kept)}
    files |= {".nojekyll": b"", relays.OWN_FILE: b"null", unfurl.PICTURE: offline.pictures()[unfurl.PICTURE]}
    if single_file:
        files[SINGLE_FILE] = page.single_file()
    _replace(out, files)
    tools.prune_cache()
    return out


def _page(config_path: Path, public_relays: bool, url: str) -> Page:
    config = _read_config(config_path)
    tags = unfurl.tags(config, url)
    listed = relays.listed(config.pop("relays", []), config_path, public=public_relays)
    wheels = addons.collect(config.pop("packages"), config_path.parent)
    sources = bytecode.app_sources()
    python = bytecode.archives(sources, {"scarsheet/app/shipped.json": addons.index(wheels)})
    scripts = _scripts()
    assets = [
        Asset("runtime.js", scripts["runtime.js"]),
        Asset("python.wasm", (interpreter() / "pyodide.asm.wasm").read_bytes()),
        *(Asset(name, archive) for name, archive in python.items()),
        Asset(book.ASSET, book.asset()),
        Asset("relay.js", scripts["relay.js"]),
        Asset(relays.ASSET, relays.asset(listed)),
        *(Asset(wheel.file, wheel.content) for wheel in wheels.values()),
    ]
    page = Page(
        scripts["boot.js"].decode(), styles(), config, assets, version="", relays=relays.origins(listed)
    )
    page = page._replace(tags=tags, home=bytecode.home_screen(sources))
    return page._replace(version=digest(page.hosted(), offline.installable(config)))


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config: dict[str, Any] = {"packages": [], **tomllib.loads(path.read_text(encoding="utf-8-sig"))}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BuildError(f"{path} is not TOML in UTF-8: {error}") from error
    if unknown := config.keys() - {"name", "description", "packages", "relays"}:
        raise BuildError(
            f"{path} sets {min(unknown)}. The settings are name, description, packages and relays."
        )
    packages = config["packages"]
    if not isinstance(packages, list) or not all(isinstance(entry, str) for entry in packages):
        raise BuildError(f'In {path}, packages must be a list of strings, such as ["./my-game"].')
    if not all(isinstance(config.get(key, ""), str) for key in ("name", "description")):
        raise BuildError(f"In {path}, name and description must be strings.")
    return config


def interpreter() -> Path:
    """The folder of Pyodide's WebAssembly and its JavaScript, without what only compiled packages use."""
    key = digest(node_modules().parent.name, read_files(SITE, ["unlink.mjs"]))
    return cached("interpreter", key, lambda out: run("node", SITE / "unlink.mjs", node_modules(), out))


def _scripts() -> Files:
    sources = read_files(STATIC, ["**/*.js"]) | read_files(SITE, ["bundle.mjs"])
    key = digest(interpreter().name, sources)
    script = SITE / "bundle.mjs"
    return read_files(
        cached("scripts", key, lambda out: run("node", script, node_modules(), out, interpreter()))
    )


def _check_target(out: Path) -> None:
    page = out / "index.html"
    if page.exists() and b'id="boot-build"' not in page.read_bytes():
        raise BuildError(f"{out} has an index.html that is not a built Scarsheet. Choose another folder.")


def _replace(out: Path, files: Files) -> None:
    rebuilt = (out / "index.html").exists()
    tools.write_files(out, files)
    for path in [*out.glob("assets/*"), *out.glob(SINGLE_FILE)] if rebuilt else []:
        name = path.relative_to(out).as_posix()
        if name not in files and _OURS.fullmatch(name):
            path.unlink()
