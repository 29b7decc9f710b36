"""The real client against both brokers. One page holds several devices, each with a line of its own."""

import json
from pathlib import Path

import pytest

from web.app.platform.relay import MAX_MESSAGE, read_invitation

FROZEN = Path(__file__).parents[1] / "formats/frozen/relay-message-1.json"
DEVICES = """
import asyncio, sys, types, zlib
from pyodide.ffi import to_js
from scarsheet.app.platform.browser import Browser
from scarsheet.app.platform.relay import Identity, Invitation

transport = await Browser().load_transport()
(relay,) = transport.relays()
host = transport.new_identity()
invitation = Invitation(relay.address, transport.new_room(), transport.new_key(), host.public)


class Device:
    def __init__(self, identity=None, invitation=invitation):
        self.identity, self.heard = identity or transport.new_identity(), []
        self.line = transport.connect(invitation, self.identity, ("here", "no"), self.hear, self.heard.append)

    def hear(self, sender, topic, text):
        self.heard.append(f"{'GM' if sender == host.public else 'player'} {topic}: {text}")

    async def until(self, last):
        async with asyncio.timeout(20):
            while last not in self.heard:
                await asyncio.sleep(0.01)
        heard, self.heard[:] = self.heard[:], []
        return heard


sys.modules["devices"] = types.SimpleNamespace(**globals())
"""
# Lets the test break a line without the client's goodbye.
KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); sockets.push(this); }
};"""
# To a browser, a name other than localhost is plain HTTP, as a laptop's address is to a phone.
PLAIN_HTTP = "--host-resolver-rules=MAP laptop.test 127.0.0.1"


@pytest.mark.stock_browser(PLAIN_HTTP, "--no-proxy-server")
def test_messages_travel_and_bad_ones_do_not(broker, page, open_app, run_python, problems):
    def run(code):
        scope = "import sys; devices = vars(sys.modules['devices']); globals().update(devices)"
        return run_python(page, f"{scope}\n{code}")

    def join(name, arguments=""):
        run(f"devices['{name}'] = Device({arguments})")

    def until(name, last):
        return run(f"await {name}.until({last!r})")

    # The embedded relay is tried on plain HTTP, and Mosquitto from the single file.
    if broker.name == "embedded":
        url = broker.site.url.replace("127.0.0.1", "laptop.test")
        problems.origins.add(url.split("/")[2])
    else:
        url = (broker.site.folder / "scarsheet.html").as_uri()
    page.add_init_script(KEEP_SOCKETS)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_app(page, url=url)
    assert page.evaluate("isSecureContext") is (broker.name == "mosquitto")
    assert not [each for each in requests if "relay" in each.rpartition("/")[2]]
    run_python(page, DEVICES + "None")
    assert page.evaluate("sockets.length") == 0
    invitation = read_invitation(run("transport.link(invitation)"))
    assert invitation.relay == broker.address

    join("gm", "host")
    assert until("gm", "live") == ["connecting", "live"]
    raw = broker.raw_client()
    assert raw.subscribe(f"scarsheet/{invitation.room}/+")
    run("gm.line.publish('foe', 'Ogre ☠')")
    place, payload = raw.receive()
    assert not any(word in place.encode() + payload for word in (b"Ogre", invitation.host.encode()))

    # A late joiner gets what is retained, and only that.
    run("gm.line.publish('shout', 'Run', False); gm.line.publish('old', 'Rat'); gm.line.clear('old')")
    assert [bool(raw.receive()[1]) for _ in range(3)] == [True, True, False]
    join("ava")
    assert until("ava", "GM foe: Ogre ☠") == ["connecting", "live", "GM foe: Ogre ☠"]

    # A burst arrives whole and in order, and nobody hears themselves.
    run("for n in range(20): ava.line.publish('hp', str(n), n % 2 == 0)")
    assert until("gm", "player hp: 19") == [f"player hp: {n}" for n in range(20)]
    run(f"gm.line.publish('t' * 200, 'x' * {MAX_MESSAGE}, False); gm.line.publish('end', '', False)")
    assert [len(text) for text in until("ava", "GM end: ")] == [MAX_MESSAGE + 205, 8]

    for topic, bad, status in [
        (place, payload[:-1] + bytes([payload[-1] ^ 1]), "unreadable"),
        (f"scarsheet/{invitation.room}/{'x' * 22}", payload, "unreadable"),
        (place, b"\xff", "unreadable"),
        (place, b"scar\x02" + payload[5:], "newer"),
        (place, payload.ljust(201_001), "oversized"),
    ]:
        assert raw.publish(topic, bad)
        assert until("ava", status) == [status]
    # Someone at the table can sign anything, so what they sign is checked too.
    for content, status in [
        (f"zlib.compress(b'x' * {MAX_MESSAGE + 1})", "oversized"),
        ("zlib.compress(b'cut short')[:-2]", "unreadable"),
        ("zlib.compress(bytes([255]))", "unreadable"),
    ]:
        run(f"gm.line._line.publish('foe', to_js({content}), False)")
        assert until("ava", status) == [status]
    join("forger", "Identity(ava.identity.secret, host.public)")
    run("await forger.until('live'); forger.line.publish('foe', 'Kitten', False); forger.line.close()")
    assert until("ava", "unreadable") == ["unreadable"]
    join("stranger", "None, invitation._replace(key=transport.new_key())")
    assert set(until("stranger", "unreadable")) == {"connecting", "live", "unreadable"}
    run("stranger.line.close(); gm.heard.clear()")

    sealed = "transport.seal_for(ava.identity.public, 'key ☠')"
    assert run(f"[transport.unseal(one, {sealed}) for one in (ava.identity, host)]") == ["key ☠", None]

    # What the first version of the format wrote is still read.
    frozen = json.loads(FROZEN.read_bytes())
    old = read_invitation(frozen["invitation"])._replace(relay=broker.address)
    assert raw.publish(frozen["topic"], bytes.fromhex(frozen["payload"]), retain=True)
    join("reader", f"None, Invitation(*{tuple(old)})")
    assert until("reader", "player foe: Ogre ☠") == ["connecting", "live", "player foe: Ogre ☠"]
    assert run(f"transport.unseal(Identity(*{frozen['identity']}), {frozen['sealed']!r})") == "key ☠"

    # A broken line sends the will, and mends itself.
    page.evaluate("sockets[1].close()")
    assert until("gm", "player here: no") == ["player here: no"]
    assert until("ava", "GM foe: Ogre ☠")[:2] == ["offline", "live"]

    # The will of an earlier page, coming late, does not have the last word.
    join("earlier", "ava.identity")
    run("await earlier.until('live'); ava.line.publish('here', 'yes'); await gm.until('player here: yes')")
    page.evaluate("sockets.at(-1).close()")
    assert until("gm", "player here: yes") == ["player here: no", "player here: yes"]
    run("earlier.line.close(); ava.heard.clear()")

    # A line that died in a pocket is found out when the page comes back into view.
    run("gm.heard.clear()")
    page.evaluate("for (const socket of sockets) socket.send = () => {}")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    run("assert 'offline' in await gm.until('player hp: 18')")
    run("assert 'offline' in await ava.until('GM foe: Ogre ☠'); reader.line.close()")

    # After a restart, nothing that was retained or was published meanwhile arrives.
    broker.stop()
    run("await gm.until('offline'); await ava.until('offline'); gm.line.publish('foe', 'Lost')")
    broker.start()
    assert until("gm", "live") == until("ava", "live") == ["live"]
    run("gm.line.publish('foe', 'Troll')")
    assert until("ava", "GM foe: Troll") == ["GM foe: Troll"]

    # Ending the table clears what others left too, and its last words get out.
    run("ava.line.publish('hp', '3'); await gm.until('player hp: 3')")
    run("gm.line.clear_room(); gm.line.publish('end', 'Bye'); gm.line.close()")
    assert until("ava", "GM end: Bye") == ["GM end: Bye"]
    join("late")
    assert until("late", "GM end: Bye") == ["connecting", "live", "GM end: Bye"]
