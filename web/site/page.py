"""Fills index.html in, as the hosted page and as the single file."""

import base64
import hashlib
import html
import json
from collections.abc import Mapping
from typing import NamedTuple

from . import offline
from .sprite import sprite
from .tools import ROOT, STATIC, cached_bytes, digest, gzipped, read_files

_TYPES = {"js": "text/javascript", "wasm": "application/wasm"}
# The page uses none of PyScript's plugins. In its configuration, a "!" turns one off.
_PLUGINS = ("codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal")
# PyScript does not start without 'unsafe-eval', and the app sets style attributes. A request for a data:
# or blob: address reads what the page already holds. 'self' lets in a WebSocket to the page's own relay.
_POLICY = (
    "default-src 'none'; script-src {own} 'unsafe-eval' 'sha256-{boot}'; style-src 'unsafe-inline'; "
    "img-src {own} data: blob:; connect-src {own} data: blob:{relays}; manifest-src {own}; "
    "worker-src {own}; base-uri 'none'; form-action 'none'"
)


class Asset(NamedTuple):
    """A file that boot.js loads by name."""

    name: str
    content: bytes

    @property
    def gzipped(self) -> bool:
        """Whether it is served gzipped. Scripts and WebAssembly are not, so they compile as they arrive."""
        return self.name.rpartition(".")[2] not in _TYPES

    @property
    def url(self) -> str:
        """Its address from the page, with a hash of its content in the name."""
        stem, _, suffix = self.name.rpartition(".")
        return f"assets/{stem}.{digest(self.content)}.{'bin' if self.gzipped else suffix}"

    @property
    def served(self) -> bytes:
        """The bytes that the server holds."""
        return gzipped(self.content) if self.gzipped else self.content

    def describe(self) -> dict[str, object]:
        """What web/static/assets.js needs to know to load it."""
        kind = _TYPES.get(self.name.rpartition(".")[2])
        described = {"url": self.url, "size": len(self.served), "gzipped": self.gzipped}
        return {**described, "type": kind} if kind else described


class Page(NamedTuple):
    """The parts from which the hosted page and the single file are both made."""

    boot: str
    styles: str
    config: Mapping[str, object]
    assets: list[Asset]
    version: str
    relays: tuple[str, ...] = ()  # Their origins
    tags: str = ""  # Open Graph
    home: str = ""  # The first screen. The single file may carry tables, so it goes without.

    def hosted(self) -> str:
        """The HTML of the page that fetches its assets from the server."""
        assets = {asset.name: asset for asset in [*self.assets, self.shell()]}
        links = f'{self.tags}<link rel="modulepreload" href="{assets["runtime.js"].url}" />{offline.LINKS}'
        return self._fill("'self'", links, {name: asset.describe() for name, asset in assets.items()}, False)

    def shell(self) -> Asset:
        """The single file's HTML without the assets. The page needs it to write an offline copy."""
        assets = {**{asset.name: asset.describe() for asset in self.assets}, "shell.html": {}}
        return Asset("shell.html", self._fill("blob:", "", assets, True).encode())

    def single_file(self) -> bytes:
        """The HTML of the page with every asset inside it."""
        shell = self.shell()
        before, end, after = shell.content.rpartition(b"</body>")
        cargo = {asset.name: _base85(gzipped(asset.content)) for asset in [*self.assets, shell]}
        elements = (
            b'<script type="text/plain" id="carried:%s">%s</script>\n' % (name.encode(), content)
            for name, content in {**cargo, "end": b"end"}.items()
        )
        return b"".join([before, *elements, end, after])

    def _fill(self, own: str, links: str, assets: Mapping[str, object], single_file: bool) -> str:
        logo = (STATIC / "icons/icon.svg").read_text(encoding="utf-8").strip()
        icon = f'<link rel="icon" href="data:image/svg+xml;base64,{_base64(logo.encode())}" />'
        boot = _base64(hashlib.sha256(self.boot.encode()).digest())
        policy = _POLICY.format(own=own, boot=boot, relays="".join(f" {origin}" for origin in self.relays))
        build = json.dumps({"version": self.version, "singleFile": single_file, "assets": assets})
        config = json.dumps({**self.config, "plugins": [f"!{name}" for name in _PLUGINS]}, default=str)
        page = (ROOT / "index.html").read_text(encoding="utf-8")
        for marker, text in {
            'config="pyscript.toml"': f'config="{html.escape(config)}"',
            "<!-- build: policy -->": f'<meta http-equiv="Content-Security-Policy" content="{policy}" />',
            # Inline, because a linked stylesheet would hold up the preview and every download.
            "<!-- build: links -->": f"{icon}{links}<style>{self.styles}</style>",
            "<!-- build: logo -->": logo.replace("<svg", '<svg aria-hidden="true"'),
            "<!-- build: icons -->": sprite(),
            "<!-- build: home -->": "" if single_file else self.home,
            "<!-- build: boot -->": (
                f'<script type="application/json" id="boot-build">{build}</script>'
                f"<script>{self.boot}</script>"
            ),
        }.items():
            page = page.replace(marker, text, 1)
        return page


def styles() -> str:
    """Every stylesheet in path order, after the two that the others build on."""
    first = ("tokens.css", "base.css")
    sheets = read_files(STATIC / "styles", ["*.css"]) | read_files(STATIC / "styles", ["games/*.css"])
    names = [*(name for name in first if name in sheets), *(name for name in sheets if name not in first)]
    return "\n".join(sheets[name].decode() for name in names)


def _base85(content: bytes) -> bytes:
    """In the digits of web/static/base85.js."""
    usual = bytes(base64.b85encode(digit.to_bytes(4))[-1] for digit in range(85))
    digits = bytes.maketrans(usual, bytes(range(35, 35 + 85)).replace(b"<", b"~"))
    return cached_bytes("base85", digest(content), lambda: base64.b85encode(content)).translate(digits)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
