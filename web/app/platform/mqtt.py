"""The real transport: Python's side of the MQTT client in web/static/relay."""

import json
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from pyrules import RulesError

from .relay import (
    MAX_MESSAGE,
    OWN_RELAY,
    Connection,
    Identity,
    Invitation,
    Relay,
    Status,
    Transport,
    check_size,
    relay_of,
)

_OWN_NOTE = "The computer that serves this page. It needs no internet."
_ALONE_NOTE = "Only this computer can reach it. To let phones in, start the server with --lan."


async def load(single_file: bool) -> Transport:
    """Fetch the client and the list of relays from the page's own site."""
    try:
        # A browser may remember a failed import until the page reloads, so a plain download goes first.
        await js.scarsheet.asset("relay.js")
        client = await js.scarsheet.module("relay.js")
        listed = json.loads((await js.scarsheet.asset("relays.json")).to_bytes())
    except JsException as error:
        raise RulesError("Part of the app could not be downloaded. Check your connection.") from error
    own = None if single_file else json.loads(await client.ownRelay())
    return _Transport(client, [Relay(**relay) for relay in listed], own, single_file)


class _Transport(Transport):
    def __init__(
        self, client: Any, listed: list[Relay], own: dict[str, str] | None, single_file: bool
    ) -> None:
        self._client, self._relays, self._single_file = client, listed, single_file
        self._page = "" if single_file else js.location.origin + js.location.pathname
        if own:
            local = js.location.hostname in ("127.0.0.1", "localhost", "0.0.0.0")
            note = _ALONE_NOTE if local and not own["lan"] else _OWN_NOTE
            self._relays = [Relay("This site's own relay", OWN_RELAY, note), *listed]
            if local and own["lan"]:
                self._page = own["lan"]

    def relays(self) -> list[Relay]:
        return self._relays

    def link(self, invitation: Invitation) -> str:
        return f"{self._page}#{invitation.fragment()}"

    def new_room(self) -> str:
        return str(self._client.newRoom())

    def new_key(self) -> str:
        return str(self._client.newKey())

    def new_identity(self) -> Identity:
        return Identity(*self._client.newIdentity())

    def seal_for(self, public: str, text: str) -> str:
        try:
            return str(self._client.sealFor(public, text))
        except JsException as error:
            raise RulesError("That is not a device's key.") from error

    def unseal(self, identity: Identity, sealed: str) -> str | None:
        text = self._client.unseal(identity.secret, sealed)
        return text if isinstance(text, str) else None

    def connect(
        self,
        invitation: Invitation,
        identity: Identity,
        will: tuple[str, str],
        on_message: Callable[[str, str, str], None],
        on_status: Callable[[Status], None],
    ) -> Connection:
        check_size(*will)
        # The page's own relay may be down for now, which is no reason not to keep trying it.
        if invitation.relay != OWN_RELAY or self._single_file:
            relay_of(invitation, self._relays)
        settings = json.dumps({**invitation._asdict(), **identity._asdict()})
        receive = create_proxy(partial(_receive, on_message, on_status))
        try:
            line = self._client.connect(settings, will[0], _packed(will[1]), receive, create_proxy(on_status))
        except JsException as error:
            raise RulesError("This table's keys are damaged. Ask for a new invitation.") from error
        return _Connection(line)


class _Connection(Connection):
    def __init__(self, line: Any) -> None:
        self._line = line

    def publish(self, topic: str, text: str, retain: bool = True) -> None:
        check_size(topic, text)
        self._line.publish(topic, _packed(text), retain)

    def clear(self, topic: str) -> None:
        self._line.clear(topic)

    def clear_room(self) -> None:
        self._line.clearRoom()

    def close(self) -> None:
        self._line.close()


def _packed(text: str) -> Any:
    """Compressed, since Debian's Mosquitto pauses for a tenth of a second after each 4 KB of a message."""
    return to_js(zlib.compress(text.encode(errors="replace")))


def _receive(
    on_message: Callable[[str, str, str], None],
    on_status: Callable[[Status], None],
    sender: str,
    topic: str,
    content: Any,
) -> None:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(content.to_bytes(), MAX_MESSAGE + 1)
        if len(data) > MAX_MESSAGE:
            return on_status("oversized")
        text = data.decode()
    except (zlib.error, UnicodeDecodeError):
        return on_status("unreadable")
    return on_message(sender, topic, text) if stream.eof else on_status("unreadable")
