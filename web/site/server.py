"""Serves a built site as a static host would, and the embedded relay beside it."""

import contextlib
import functools
import json
import socket
import subprocess
import sys
import threading
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from . import relays, tools
from .embedded_relay import EmbeddedRelay


class _Handler(SimpleHTTPRequestHandler):
    server: "Server"
    # Windows takes types from its registry, where these are often wrong.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def do_GET(self) -> None:
        relay, name = self.server.relay, self.path.removeprefix(self.server.prefix)
        if relay and name == "relay":
            head = [self.requestline, *(f"{key}: {value}" for key, value in self.headers.items()), "", ""]
            relay.carry(self.connection, "\r\n".join(head).encode("latin-1"))
        elif relay and name == relays.OWN_FILE:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"lan": next(iter(self.server.lan_urls()), None)}).encode())
        else:
            super().do_GET()

    def send_head(self) -> Any:
        if not self.path.startswith(self.server.prefix):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        # A rebuild within the same second must not pass for unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path("/" + path.removeprefix(self.server.prefix))

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        hashed = code == HTTPStatus.OK and "/assets/" in self.path
        self.send_header("Cache-Control", "max-age=600" if hashed else "no-cache")

    def log_message(self, format: str, *args: object) -> None:  # noqa: A002
        pass


class Server(ThreadingHTTPServer):
    """Serves `folder` under `prefix`, from `start` until `stop`."""

    request_queue_size = 64
    relay: EmbeddedRelay | None = None

    def __init__(self, folder: Path, *, host: str = "127.0.0.1", port: int = 0, prefix: str = "/") -> None:
        self.allow_reuse_address = not tools.WINDOWS  # There it would let a port in use be bound again.
        super().__init__((host, port), _Handler)
        self.folder = folder
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"

    def lan_urls(self) -> list[str]:
        """Where other devices can open the site, likeliest first. There are none if it is on loopback."""
        addresses = network_addresses() if self.server_address[0] == "0.0.0.0" else []
        return [f"http://{address}:{self.server_port}{self.prefix}" for address in addresses]

    def start(self) -> "Server":
        """Serve on a background thread, and return the server."""
        threading.Thread(target=functools.partial(self.serve_forever, 0.05), daemon=True).start()
        return self

    def stop(self) -> None:
        """Stop serving and free the port."""
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Print a request's error."""
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no error.
            super().handle_error(request, client_address)


def network_addresses() -> list[str]:
    """This computer's addresses, or else the name that phones find by multicast DNS."""
    name, found = socket.gethostname(), []
    with contextlib.suppress(OSError):
        if sys.platform == "linux":  # Where the computer's own name leads only to loopback
            found = subprocess.run(["hostname", "-I"], capture_output=True, text=True).stdout.split()
        else:
            found = socket.gethostbyname_ex(name)[2]
    usable = [address for address in found if ":" not in address and not address.startswith("127.")]
    # Home routers and hotspots give out 192.168, while containers and VPNs mostly take other ranges.
    usable.sort(key=lambda address: not address.startswith("192.168."))
    return usable or [f"{name.partition('.')[0]}.local"]
