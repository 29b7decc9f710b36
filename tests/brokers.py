"""Mosquitto on loopback, set up as docs/relays.md says, and a client that can send a broker anything."""

import queue
import re
import socket
import subprocess
import time
from urllib.parse import urlsplit

from paho.mqtt import client as paho

from web.site import mosquitto
from web.site.tools import ROOT

WAIT_SECONDS = 20


class Mosquitto:
    """Runs from `start` until `stop`, and can start again at the same `address`, with nothing retained."""

    def __init__(self, folder):
        with (
            socket.create_server(("127.0.0.1", 0)) as first,
            socket.create_server(("127.0.0.1", 0)) as second,
        ):
            plain, self.port = first.getsockname()[1], second.getsockname()[1]
        self.address = f"ws://127.0.0.1:{self.port}/mqtt"
        self.config, self.log, self.process = folder / "mosquitto.conf", folder / "mosquitto.log", None
        documented = re.search(r"(?s)```conf\n(.*?)```", (ROOT / "docs/relays.md").read_text("utf-8"))[1]
        ports = {"1883": plain, "9001": self.port}
        self.config.write_text(re.sub(r"(?m)(?<=^listener )\d+", lambda old: str(ports[old[0]]), documented))

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen([mosquitto.ensure(), "-c", self.config], stdout=log, stderr=log)
        deadline = time.monotonic() + WAIT_SECONDS
        while " running" not in self.log.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"Mosquitto did not start:\n{self.log.read_text()}")
            time.sleep(0.02)
        return self

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class RawClient:
    """An MQTT client with no key, as the relay or a stranger has none. It does not reconnect."""

    def __init__(self, address):
        url = urlsplit(address)
        assert url.hostname == "127.0.0.1"
        self._events, self._messages = queue.Queue(), queue.Queue()
        self._client = client = paho.Client(
            paho.CallbackAPIVersion.VERSION2, transport="websockets", reconnect_on_failure=False
        )
        client.on_connect = client.on_publish = lambda *_: self._events.put(True)
        client.on_disconnect = lambda *_: self._events.put(False)
        client.on_subscribe = lambda _c, _u, _id, codes, _p: self._events.put(not codes[0].is_failure)
        client.on_message = lambda _c, _u, message: self._messages.put((message.topic, message.payload))
        client.ws_set_options(path=url.path)
        client.connect(url.hostname, url.port)
        client.loop_start()
        assert self._events.get(timeout=WAIT_SECONDS)

    def subscribe(self, topics):
        """Whether the broker allows it. A whole room is `scarsheet/ROOM/+`."""
        self._client.subscribe(topics)
        return self._events.get(timeout=WAIT_SECONDS)

    def publish(self, topic, payload, *, retain=False):
        """True once the broker has it, and False if the broker hung up instead."""
        self._client.publish(topic, payload, qos=1, retain=retain)
        return self._events.get(timeout=WAIT_SECONDS)

    def receive(self):
        """The next (topic, payload), as the relay sees it."""
        return self._messages.get(timeout=WAIT_SECONDS)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
