"""The relay that `serve` starts: a broker under Node, which devices reach through the page's own port."""

import contextlib
import socket
import subprocess
import threading
from typing import Self

from .tools import SITE, BuildError, node_modules


class EmbeddedRelay:
    """Runs relay.mjs from `start` until `stop`. It can be started again, with nothing retained."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._port = 0

    def start(self) -> Self:
        """Start the broker, and wait until it listens."""
        command = ["node", str(SITE / "relay.mjs"), str(node_modules())]
        self._process = process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        port = process.stdout.readline() if process.stdout else b""
        if not port:
            self.stop()
            raise BuildError("The relay did not start. It needs Node.js 20.10 or later.")
        self._port = int(port)
        return self

    def stop(self) -> None:
        """End the broker and every line to it."""
        process, self._process, self._port = self._process, None, 0
        if process:
            process.communicate()  # This closes its input, which ends it.

    def carry(self, device: socket.socket, request: bytes) -> None:
        """Pass a device's request to the broker, and then all bytes both ways until either side leaves."""
        if not self._port:
            return
        with socket.create_connection(("127.0.0.1", self._port)) as broker:
            for end in device, broker:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            broker.sendall(request)
            back = threading.Thread(target=_copy, args=(broker, device), daemon=True)
            back.start()
            _copy(device, broker)
            back.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
