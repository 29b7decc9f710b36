"""The Open Graph tags and the picture with which a shared address unfurls."""

import html
from collections.abc import Mapping
from urllib.parse import urlsplit

from .tools import BuildError

PICTURE = "share.png"
_SUMMARY = "A character sheet for tabletop role-playing games. Say what hit you, and it works out the rest."


def tags(config: Mapping[str, object], url: str) -> str:
    """The tags for a site at `url`. A picture needs an absolute address, so without one there is none."""
    name = str(config.get("name", "Scarsheet"))
    title = ": ".join(filter(None, (name, str(config.get("description", "")))))
    properties = {"type": "website", "site_name": name, "title": title, "description": _SUMMARY}
    if url:
        folder = _folder(url)
        properties |= {
            "url": folder,
            "image": folder + PICTURE,
            "image:alt": "Scarsheet, the character sheet that works out damage: a shield between two dice",
        }
    written = (
        f'<meta property="og:{key}" content="{html.escape(text)}" />' for key, text in properties.items()
    )
    return "".join(written) + '<meta name="twitter:card" content="summary_large_image" />' * bool(url)


def _folder(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise BuildError(
            f"--url must be the site's whole address, like https://example.org/sheet/, not {url}"
        )
    return parts.geturl().removesuffix("/index.html").rstrip("/") + "/"
