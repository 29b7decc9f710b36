"""The relays that a site lists, the one that `serve` starts, and the limits of both brokers."""

import gzip
import json
import re
import subprocess
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.brokers import Mosquitto, RawClient
from web.site import relays, server
from web.site.cli import main
from web.site.embedded_relay import EmbeddedRelay
from web.site.tools import ROOT

ROOM = f"scarsheet/{'r' * 22}/"
TOPIC = ROOM + "t" * 22
OURS = '{ label = "Ours", address = "wss://relay.example:8084/mqtt" }'


def fetched(url):
    return json.load(build_opener(ProxyHandler({})).open(url))


@pytest.fixture
def embedded(tmp_path):
    """The embedded relay's address."""
    site = server.Server(tmp_path).start()
    site.relay = EmbeddedRelay().start()
    yield site.url.replace("http", "ws") + "relay"
    site.relay.stop()
    site.stop()


@pytest.fixture
def mosquitto(tmp_path):
    program = Mosquitto(tmp_path).start()
    yield program.address
    program.stop()


@pytest.mark.parametrize("public", [False, True])
def test_the_policy_lets_in_just_the_listed_relays(tmp_path, public):
    (tmp_path / "site.toml").write_text(f"relays = [{OURS}]")
    options = ["--config", str(tmp_path / "site.toml"), "--out", str(tmp_path), *["--public-relays"] * public]
    assert main(options) == 0
    addresses = ["wss://relay.example:8084/mqtt", *(relay.address for relay in relays.PUBLIC if public)]
    origins = [address.removesuffix("/mqtt") for address in addresses]
    for name, own in ("index.html", "'self'"), ("scarsheet.html", "blob:"):
        allowed = re.search(r"connect-src (.*?);", (tmp_path / name).read_text("utf-8"))[1]
        assert allowed.split() == [own, "data:", "blob:", *origins]
    listed = json.loads(gzip.decompress(next(tmp_path.glob("assets/relays.*")).read_bytes()))
    assert [relay["address"] for relay in listed] == addresses
    assert (tmp_path / relays.OWN_FILE).read_text() == "null"


def test_pages_offers_the_public_relays_and_the_docs_name_them():
    assert "build.py --public-relays" in (ROOT / ".github/workflows/pages.yml").read_text("utf-8")
    documented = re.findall(r"\| `(wss://.*?)` \|", (ROOT / "docs/relays.md").read_text("utf-8"))
    assert documented == [relay.address for relay in relays.PUBLIC]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (OURS, "relays must be a list"),
        ('["wss://relay.example"]', "must be a table of strings"),
        ('[{ label = "A", adress = "wss://relay.example" }]', "sets adress"),
        ('[{ address = "wss://relay.example" }]', "needs a label and an address"),
        (f"[{OURS}, {OURS}]", "twice"),
        *(
            (f'[{{ label = "A", address = "{address}" }}]', f"{address} is not a relay's address")
            for address in (
                "mqtt://relay.example",
                "wss://relay.example; script-src *",
                "wss://*.example",
                "wss://me:secret@relay.example",
                "wss://relay.example:99999",
            )
        ),
    ],
)
def test_a_bad_relay_is_explained(tmp_path, capsys, setting, message):
    (tmp_path / "site.toml").write_text(f"relays = {setting}")
    assert main(["--config", str(tmp_path / "site.toml"), "--out", str(tmp_path / "out")]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["embedded", "mosquitto"])
def test_a_broker_refuses_an_oversized_packet_and_goes_on(request, kind):
    address = request.getfixturevalue(kind)
    with closing(RawClient(address)) as listener, closing(RawClient(address)) as sender:
        assert listener.subscribe(ROOM + "+")
        sender.publish(TOPIC, b"x" * 270_000)
        assert listener.publish(TOPIC, b"small")
        assert listener.receive() == (TOPIC, b"small")


def test_the_embedded_relay_serves_only_rooms(embedded):
    with closing(RawClient(embedded)) as client:
        assert not any(client.subscribe(topics) for topics in ("#", "scarsheet/+/+", "$SYS/#"))
        assert not client.publish("something/else", b"x")


def test_the_embedded_relay_drops_the_oldest_when_it_is_full(embedded):
    with closing(RawClient(embedded)) as client:
        assert client.publish(TOPIC, b"oldest", retain=True)
        # Each one counts for 1 KiB more than it holds.
        for number in range(256):
            assert client.publish(f"scarsheet/{'o' * 22}/{number:022}", bytes(255 * 1024), retain=True)
        assert client.subscribe(ROOM + "+")
        assert client.publish(TOPIC, b"newest")
        assert client.receive() == (TOPIC, b"newest")


def test_a_server_on_the_network_tells_the_page_its_likeliest_address(tmp_path, monkeypatch):
    found = subprocess.CompletedProcess([], 0, stdout="172.17.0.1 192.168.1.5 fe80::1")
    monkeypatch.setattr(server.subprocess, "run", lambda *_, **__: found)
    monkeypatch.setattr(server.socket, "gethostbyname_ex", lambda _: ("", [], found.stdout.split()))
    site = server.Server(tmp_path, host="0.0.0.0").start()
    site.relay = EmbeddedRelay()
    try:
        assert fetched(site.url + relays.OWN_FILE) == {"lan": f"http://192.168.1.5:{site.server_port}/"}
    finally:
        site.stop()


def test_serve_starts_the_relay_and_takes_it_along_when_killed(tmp_path):
    command = [sys.executable, ROOT / "build.py", "serve", "--port", "0", "--quick", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as serving:
        try:
            url = next(word for line in serving.stdout for word in line.split() if word.startswith("http"))
            assert fetched(url + relays.OWN_FILE) == {"lan": None}
            with closing(RawClient(url.replace("http", "ws") + "relay")) as client:
                assert client.publish(TOPIC, b"x")
        finally:
            serving.kill()
        # The relay shares the server's standard error, so that ends only when both have.
        assert serving.communicate(timeout=20)[1] == ""
