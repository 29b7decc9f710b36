"""What playing together needs of a relay, and the invitation that leads to one.

`Host.load_transport` gives the real transport. Rooms, keys and identities are plain strings.
"""

import base64
import binascii
import re
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from pyrules import RulesError

# The address of the relay on the page's own server, under whichever name a device reaches that server.
OWN_RELAY = "relay"
# In bytes of UTF-8. web/static/relay/envelope.js allows for both.
MAX_MESSAGE = 200_000
MAX_TOPIC = 200

# The first three are the connection's state. The others report one dropped message, and leave the state.
Status = Literal["connecting", "live", "offline", "unreadable", "oversized", "newer"]

_VERSION = 1
_MAX_LINK = 4000
_PARTS = r"(1\.([\w-]{22})\.([\w-]{43})\.([\w-]{43})\.([\w-]+))\.([0-9a-f]{8})"


class Relay(NamedTuple):
    """An MQTT broker that this site may use. `note` tells players whose it is."""

    label: str
    address: str
    note: str


class Identity(NamedTuple):
    """A device's signing key, and the public key by which others know it."""

    secret: str
    public: str


class Invitation(NamedTuple):
    """All that a device needs to join: the relay's address, the room, its key and the host's public key."""

    relay: str
    room: str
    key: str
    host: str

    def fragment(self) -> str:
        """What follows the `#` of an invitation link."""
        relay = base64.urlsafe_b64encode(self.relay.encode()).decode().rstrip("=")
        body = f"{_VERSION}.{self.room}.{self.key}.{self.host}.{relay}"
        return f"join={body}.{_checksum(body)}"


class Connection(Protocol):
    """A device's line to one room. It reconnects by itself until it is closed.

    While it is not live, what is published or cleared is dropped. So owners publish again on every "live".
    """

    def publish(self, topic: str, text: str, retain: bool = True) -> None:
        """Send `text` under this device's own `topic`, or raise RulesError if it is past `MAX_MESSAGE`.

        The relay keeps the last retained text of each topic, and gives it to whoever connects.
        """

    def clear(self, topic: str) -> None:
        """Have the relay forget this device's `topic`. Nobody is told."""

    def clear_room(self) -> None:
        """Have the relay forget every device's topics, when a table ends. Nobody is told."""

    def close(self) -> None:
        """Leave, once all that was published has gone out. The will is not sent, and no callback follows."""


class Transport(Protocol):
    """The loaded client. Only `connect` dials anything."""

    def relays(self) -> list[Relay]:
        """The page's own relay if its server has one, then those that the site lists."""

    def link(self, invitation: Invitation) -> str:
        """The link that other devices can open. An offline copy has no address, so it gives `#join=…`."""

    def new_room(self) -> str:
        """A random name for a room."""

    def new_key(self) -> str:
        """A random key for a room. A new key needs a new room, or the old messages are "unreadable"."""

    def new_identity(self) -> Identity:
        """A random identity."""

    def seal_for(self, public: str, text: str) -> str:
        """Encrypt `text` for one device, or raise RulesError if `public` is no key. It is not signed."""

    def unseal(self, identity: Identity, sealed: str) -> str | None:
        """The text that was sealed for this identity, or else None."""

    def connect(
        self,
        invitation: Invitation,
        identity: Identity,
        will: tuple[str, str],
        on_message: Callable[[str, str, str], None],
        on_status: Callable[[Status], None],
    ) -> Connection:
        """Join a room. No callback comes before this returns.

        `on_message(sender, topic, text)` gets what other devices signed, and after each "live" all that is
        retained. A message may be a replay. `will` is a topic and a text, which the relay publishes and
        retains for this device when its line breaks.
        """


def read_invitation(text: str) -> Invitation:
    """The invitation in a fragment or a pasted link. Otherwise RulesError says what is wrong with it."""
    if len(text) > _MAX_LINK:
        raise RulesError("That is too long to be an invitation link.")
    # Mail wraps long lines.
    _, found, rest = re.sub(r"\s", "", text).rpartition("join=")
    if not found:
        raise RulesError("That is not an invitation link. One has “#join=” in it.")
    if (version := re.match(r"([0-9]{1,4})\.", rest)) and int(version[1]) > _VERSION:
        raise RulesError("This invitation is from a newer Scarsheet. Update Scarsheet, and open it again.")
    parts = re.match(_PARTS, rest, re.ASCII)
    if not parts or parts[6] != _checksum(parts[1]) or len(parts[5]) % 4 == 1:
        raise RulesError("This invitation link is damaged or cut short. Ask for it again.")
    relay = base64.urlsafe_b64decode(parts[5] + "==").decode(errors="replace")
    return Invitation(relay, parts[2], parts[3], parts[4])


def relay_of(invitation: Invitation, relays: list[Relay]) -> Relay:
    """The relay that an invitation names, to show before joining. RulesError if this site cannot use it."""
    for relay in relays:
        if relay.address == invitation.relay:
            return relay
    if invitation.relay == OWN_RELAY:
        raise RulesError(
            "This table plays through the host's own server, which this page cannot reach. "
            "Join the host's network, and open the whole link in a browser."
        )
    raise RulesError(
        f"This table plays through {invitation.relay[:100]}, which this copy of Scarsheet may not use. "
        "Open the whole link in a browser."
    )


def check_size(topic: str, text: str) -> None:
    """Raise RulesError if this is more than one message holds."""
    for part, limit in (topic, MAX_TOPIC), (text, MAX_MESSAGE):
        if (size := len(part.encode(errors="surrogatepass"))) > limit:
            raise RulesError(f"This is too large to send: {size:,} bytes, where the limit is {limit:,}.")


def _checksum(body: str) -> str:
    return f"{binascii.crc32(body.encode()):08x}"
