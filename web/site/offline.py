"""What makes the hosted site installable and usable offline: manifest, icons and service worker."""

import base64
import hashlib
import json
from collections.abc import Mapping

from .tools import SITE, STATIC, Files, cached, digest, node_modules, read_files, run

MANIFEST = "manifest.webmanifest"
LINKS = f'<link rel="manifest" href="{MANIFEST}" /><link rel="apple-touch-icon" href="icon-apple.png" />'


def installable(config: Mapping[str, object]) -> Files:
    """The web app manifest and its icons, which let a browser install the site."""
    manifest = {
        "name": config.get("name", "Scarsheet"),
        "description": config.get("description", ""),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f6f1e7",
        "theme_color": "#f6f1e7",
        "icons": [
            {"src": "icon-192.png", "sizes": "192x192", "type": "image/png"},
            {"src": "icon-512.png", "sizes": "512x512", "type": "image/png"},
            {"src": "icon-maskable.png", "sizes": "512x512", "type": "image/png", "purpose": "maskable"},
        ],
    }
    icons = {name: content for name, content in pictures().items() if name.startswith("icon-")}
    return {MANIFEST: json.dumps(manifest, indent=2).encode(), **icons}


def worker(version: str, files: Files) -> bytes:
    """The service worker that keeps the page of this version, and `files`."""
    checksums = {url: _integrity(content) for url, content in files.items()}
    constants = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(checksums, indent=2)};\n"
    return constants.encode() + (STATIC / "worker.js").read_bytes()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def pictures() -> Files:
    """The icons, and the picture of a shared address."""
    key = digest(node_modules().parent.name, read_files(STATIC / "icons"), read_files(SITE, ["icons.mjs"]))
    return read_files(cached("icons", key, lambda out: run("node", SITE / "icons.mjs", node_modules(), out)))
