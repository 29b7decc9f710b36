"""A relay in memory, with retained messages and last wills, whose network can be made as bad as a test likes.

Nothing arrives until the test calls `relay.settle()` or `relay.tick()`. To put a browserless device on it,
set `device.relay = relay`.
"""

import base64
import heapq
import itertools
import random

from pyrules import RulesError
from web.app.platform.relay import OWN_RELAY, Identity, Relay, check_size


class FakeRelay:
    """`loss` and `duplication` are chances. A message takes up to `delay` ticks more, which reorders them."""

    def __init__(self, seed=0, *, delay=0, loss=0.0, duplication=0.0):
        self.random = random.Random(seed)
        self.delay, self.loss, self.duplication = delay, loss, duplication
        self.relays = [Relay("This computer", OWN_RELAY, "The server that this page came from.")]
        self.connections = []
        self.retained = {}  # (room, sender, topic) to (key, text)
        self.published = []  # Every (sender, topic, text), as anyone with the key could read it
        self.running, self.now = True, 0
        self._queue, self._order = [], itertools.count()

    def transport(self):
        return FakeTransport(self)

    def tick(self):
        """Deliver what is due now."""
        self.now += 1
        while self._queue and self._queue[0][0] <= self.now:
            heapq.heappop(self._queue)[2]()

    def settle(self):
        """Deliver everything, and all that it leads to."""
        for _ in range(10_000):
            if not self._queue:
                return
            self.tick()
        raise AssertionError("The devices never stop sending")

    def stop(self):
        """Go down, with no wills sent and nothing retained."""
        self.running = False
        self.retained.clear()
        for connection in self.connections:
            connection.lose_line()

    def start(self):
        self.running = True
        for connection in self.connections:
            self.later(connection.dial)

    def restart(self):
        self.stop()
        self.start()

    def send(self, room, key, sender, topic, text, retain=True):
        """Publish as any device. A test may call it to replay or to make up a message."""
        self.published.append((sender, topic, text))
        if retain:
            self.retained[room, sender, topic] = key, text
        for connection in self.connections:
            if connection.live and connection.invitation.room == room:
                self.carry(connection, key, sender, topic, text)

    def carry(self, connection, key, sender, topic, text):
        if self.random.random() >= self.loss:
            line = connection.line
            for _ in range(1 + (self.random.random() < self.duplication)):
                delay = self.random.randint(0, self.delay)
                self.later(lambda: connection.receive(line, key, sender, topic, text), delay)

    def later(self, work, delay=0):
        heapq.heappush(self._queue, (self.now + 1 + delay, next(self._order), work))


class FakeTransport:
    def __init__(self, relay):
        self.relay, self.connections = relay, []

    def relays(self):
        return self.relay.relays

    def link(self, invitation):
        return f"https://scarsheet.example/#{invitation.fragment()}"

    def new_room(self):
        return self._random(16)

    def new_key(self):
        return self._random(32)

    def new_identity(self):
        public = self._random(32)
        return Identity(public[::-1], public)

    def seal_for(self, public, text):
        if len(public) != 43:
            raise RulesError("That is not a device's key.")
        return public + text.encode().hex()

    def unseal(self, identity, sealed):
        return bytes.fromhex(sealed[43:]).decode() if sealed[:43] == identity.secret[::-1] else None

    def connect(self, invitation, identity, will, on_message, on_status):
        check_size(*will)
        connection = FakeConnection(self.relay, invitation, identity, will, on_message, on_status)
        self.connections.append(connection)
        self.relay.connections.append(connection)
        self.relay.later(lambda: connection.report("connecting"))
        self.relay.later(connection.dial)
        return connection

    def kill(self):
        """The tab dies: its wills go out, and it hears nothing more."""
        for connection in self.connections:
            connection.sleep()
            connection.close()

    def _random(self, size):
        return base64.urlsafe_b64encode(self.relay.random.randbytes(size)).decode().rstrip("=")


class FakeConnection:
    def __init__(self, relay, invitation, identity, will, on_message, on_status):
        self.relay, self.invitation, self.identity, self.will = relay, invitation, identity, will
        self.on_message, self.on_status = on_message, on_status
        self.live = self.asleep = self.closed = False
        self.line = 0  # What was on its way down a broken line never arrives.

    def publish(self, topic, text, retain=True):
        check_size(topic, text)
        if self.live:
            invitation = self.invitation
            self.relay.send(invitation.room, invitation.key, self.identity.public, topic, text, retain)

    def clear(self, topic):
        if self.live:
            self.relay.retained.pop((self.invitation.room, self.identity.public, topic), None)

    def clear_room(self):
        for place in list(self.relay.retained):
            if self.live and place[0] == self.invitation.room:
                del self.relay.retained[place]

    def close(self):
        if not self.closed:
            self.relay.connections.remove(self)
        self.live, self.closed = False, True

    def sleep(self):
        """The line breaks, the will goes out, and the device stays away until `wake`."""
        self.publish(*self.will)
        self.asleep = True
        self.lose_line()

    def wake(self):
        self.asleep = False
        self.relay.later(self.dial)

    def report(self, status):
        """Tell the device of a status, such as "oversized" or "newer"."""
        if not self.closed:
            self.on_status(status)

    def lose_line(self):
        if self.live:
            self.live, self.line = False, self.line + 1
            self.relay.later(lambda: self.live or self.report("offline"))

    def dial(self):
        if self.live or self.closed:
            return
        if self.asleep or not self.relay.running:
            self.report("offline")
            return
        self.live = True
        for (room, sender, topic), (key, text) in self.relay.retained.items():
            if room == self.invitation.room:
                self.relay.carry(self, key, sender, topic, text)
        self.report("live")

    def receive(self, line, key, sender, topic, text):
        if not self.live or line != self.line:
            return
        if key != self.invitation.key:
            self.report("unreadable")
        elif sender != self.identity.public:
            self.on_message(sender, topic, text)
