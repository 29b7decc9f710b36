"""The relays that a site lists: checked, given to the page, and let through its content security policy."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from .tools import BuildError

ASSET = "relays.json"
# A static host has no relay of its own. The server of `serve` answers for this file itself.
OWN_FILE = "own-relay.json"

# Strict, since the origin goes into the policy as it is. A policy cannot name an IPv6 address.
_ADDRESS = re.compile(r"(?ai)wss?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::([0-9]{1,5}))?(?:/[\w.~/-]*)?")
_EXAMPLE = '{ label = "Our relay", address = "wss://relay.example.org/mqtt", note = "Run by our club." }'
_NO_PROMISE = "It is free and open to anyone, and promises nothing: it may be slow, down or gone."


class Relay(NamedTuple):
    """An MQTT broker, and what players are told of it."""

    label: str
    address: str
    note: str = ""


PUBLIC = (
    Relay("EMQX", "wss://broker.emqx.io:8084/mqtt", f"A public test broker of EMQ. {_NO_PROMISE}"),
    Relay("HiveMQ", "wss://broker.hivemq.com:8884/mqtt", f"A public test broker of HiveMQ. {_NO_PROMISE}"),
    Relay(
        "Mosquitto",
        "wss://test.mosquitto.org:8081/mqtt",
        f"The test broker of the Eclipse Mosquitto project. {_NO_PROMISE}",
    ),
)


def listed(setting: object, path: Path, *, public: bool) -> list[Relay]:
    """The relays in the `relays` setting of the file at `path`, and then the public ones if asked for."""
    if not isinstance(setting, list):
        raise BuildError(f"In {path}, relays must be a list, such as [{_EXAMPLE}].")
    relays = [_relay(entry, path) for entry in setting]
    addresses = [relay.address for relay in relays]
    if twice := [address for address in addresses if addresses.count(address) > 1]:
        raise BuildError(f"{path} lists the relay {twice[0]} twice.")
    return [*relays, *(relay for relay in PUBLIC if public and relay.address not in addresses)]


def asset(relays: list[Relay]) -> bytes:
    """The list as the page reads it."""
    return json.dumps([relay._asdict() for relay in relays]).encode()


def origins(relays: list[Relay]) -> tuple[str, ...]:
    """What the policy must let the page connect to."""
    return tuple(dict.fromkeys("/".join(relay.address.split("/")[:3]) for relay in relays))


def _relay(entry: object, path: Path) -> Relay:
    if not (isinstance(entry, dict) and all(isinstance(value, str) for value in entry.values())):
        raise BuildError(f"In {path}, each relay must be a table of strings, such as {_EXAMPLE}.")
    if unknown := entry.keys() - set(Relay._fields):
        raise BuildError(f"In {path}, a relay sets {min(unknown)}. Its settings are label, address and note.")
    relay = Relay(*(entry.get(key, "").strip() for key in Relay._fields))
    if not (relay.label and relay.address):
        raise BuildError(f"In {path}, each relay needs a label and an address, as in {_EXAMPLE}.")
    parts = _ADDRESS.fullmatch(relay.address)
    if not parts or int(parts[1] or 0) > 65535:
        raise BuildError(
            f"In {path}, {relay.address} is not a relay's address. One is wss:// or ws://, a host's name or "
            "IPv4 address, and perhaps a port and a path, as in wss://relay.example.org:8084/mqtt."
        )
    return relay
