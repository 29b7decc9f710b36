"""Which relays the real transport offers, and where its invitations lead."""

import asyncio
import json
from unittest.mock import AsyncMock, MagicMock

import pytest

from pyrules import RulesError
from web.app.platform import mqtt
from web.app.platform.relay import OWN_RELAY, Identity, Invitation

LISTED = {"label": "Ours", "address": "wss://relay.example", "note": ""}
LAN = "http://192.168.1.5:8000/"
INVITATION = Invitation(OWN_RELAY, "r" * 22, "k" * 43, "h" * 43)


def transport_at(monkeypatch, hostname, own):
    js = MagicMock()
    monkeypatch.setattr(mqtt, "js", js)
    client = MagicMock(ownRelay=AsyncMock(return_value=json.dumps(own)))
    asset = MagicMock(to_bytes=lambda: json.dumps([LISTED]).encode())
    js.scarsheet = MagicMock(module=AsyncMock(return_value=client), asset=AsyncMock(return_value=asset))
    js.location = MagicMock(hostname=hostname, origin=f"http://{hostname}", pathname="/")
    return asyncio.run(mqtt.load(single_file=False))


@pytest.mark.parametrize(
    ("hostname", "own", "page", "note"),
    [
        ("127.0.0.1", {"lan": LAN}, LAN, "needs no internet"),
        ("localhost", {"lan": None}, "http://localhost/", "--lan"),
        ("10.0.0.7", {"lan": LAN}, "http://10.0.0.7/", "needs no internet"),
    ],
)
def test_the_own_relay_comes_first_with_a_link_for_phones(monkeypatch, hostname, own, page, note):
    transport = transport_at(monkeypatch, hostname, own)
    assert [relay.address for relay in transport.relays()] == [OWN_RELAY, LISTED["address"]]
    assert note in transport.relays()[0].note
    assert transport.link(INVITATION) == f"{page}#{INVITATION.fragment()}"


def test_a_static_host_dials_only_what_it_lists(monkeypatch):
    transport = transport_at(monkeypatch, "scarsheet.example", None)
    assert [relay.address for relay in transport.relays()] == [LISTED["address"]]
    elsewhere = INVITATION._replace(relay="wss://other.example")
    with pytest.raises(RulesError, match="may not use"):
        transport.connect(elsewhere, Identity("s", "p"), ("here", "no"), print, print)
