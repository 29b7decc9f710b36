"""Fixtures for playing together. A test that takes `broker` runs on the embedded relay and on Mosquitto.

`broker.site.url` is a site whose only relay is that broker.
"""

from urllib.parse import urlsplit

import pytest

from tests.brokers import Mosquitto, RawClient
from web.app.platform.relay import OWN_RELAY
from web.site.builder import build
from web.site.embedded_relay import EmbeddedRelay

# What a page logs each time that it finds the broker down.
REFUSED = r"WebSocket connection to 'ws://[^']+' failed"


class Broker:
    """A running broker. `address` is what an invitation names, and `url` is where it listens."""

    def __init__(self, name, program, site, address, url, problems):
        self.name, self.site, self.address, self.url = name, site, address, url
        self._program, self._problems, self._clients = program, problems, []

    def stop(self):
        """Break every line, with no wills sent, and lose all that was retained. The site stays up."""
        self._problems.expect(REFUSED)
        while self._clients:
            self._clients.pop().close()
        self._program.stop()

    def start(self):
        self._program.start()

    def restart(self):
        self.stop()
        self.start()

    def raw_client(self):
        """A client with no key, to record, replay, damage or make up messages. It ends with the broker."""
        self._clients.append(RawClient(self.url))
        return self._clients[-1]


@pytest.fixture(scope="session")
def mosquitto_site(tmp_path_factory):
    """A Mosquitto that is not running yet, and the folder of a site that lists it."""
    folder = tmp_path_factory.mktemp("mosquitto")
    program = Mosquitto(folder)
    relay = f'{{ label = "Test relay", address = "{program.address}", note = "On this computer." }}'
    (folder / "pyscript.toml").write_text(f"relays = [{relay}]")
    return program, build(folder / "dist", config=folder / "pyscript.toml")


@pytest.fixture(params=["embedded", "mosquitto"])
def broker(request, serve, problems):
    if request.param == "embedded":
        site = serve(request.getfixturevalue("built"))
        program = site.relay = EmbeddedRelay()
        address, url = OWN_RELAY, urlsplit(site.url + OWN_RELAY)._replace(scheme="ws").geturl()
    else:
        program, folder = request.getfixturevalue("mosquitto_site")
        site, address, url = serve(folder), program.address, program.address
    broker = Broker(request.param, program, site, address, url, problems)
    broker.start()
    yield broker
    broker.stop()
