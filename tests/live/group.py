"""A GM and some players, each with a browserless page, on a relay in memory."""

import asyncio
import html
import re

from pyrules.frontend import Command
from tests.page.browserless import Session, tap
from tests.page.fake_relay import FakeRelay
from tests.store.fakes import Device
from web.app.screens import links
from web.app.screens.home import open_sample
from web.app.state import drafting
from web.app.storage import new_id


class Phone(Session):
    """A page that also does the work which the shell would start."""

    def draw(self):
        self.app.settle()
        while self.app.jobs:
            asyncio.run(self.app.jobs.pop(0)())
            self.app.settle()
        super().draw()

    def reload(self):
        self.tab.kill()
        self.__init__(self.device, wide=self.app.device.wide)

    @property
    def live(self):
        return self.app.live

    @property
    def text(self):
        """All that is on the screen, as words."""
        shown = self.page + (self.top if self.app.dialogs else "")
        return html.unescape(re.sub(r"\s+", " ", re.sub(r"<[^>]*>|\x01.*?\x02|\x03", " ", shown)))

    def get(self, name):
        return next(one for one in self.app.table.characters.values() if one.name == name)

    def names(self):
        return [one.name for one in self.app.table.characters.values()]

    def tap(self, *labels):
        for label in labels:
            assert tap(self, label) is None

    def begin(self, do, **parameters):
        assert self.call(drafting.begin, {"do": do, **parameters}) is None

    def do(self, do, **parameters):
        """Submit an action that needs no dice, as Apply or Send would."""
        self.app.submit(Command({"id": new_id(), "action": {"do": do, **parameters}}))
        self.draw()

    def sleep(self):
        self.live.link.connection.sleep()

    def wake(self):
        self.live.link.connection.wake()


class Group:
    """The GM has the game's sample table, and has tapped Start."""

    def __init__(self, game="dungeon-world", relay=None, kind=Phone):
        self.relay, self.phones, self.kind = relay or FakeRelay(), [], kind
        self.gm = self.phone()
        assert self.gm.call(open_sample, game) is None

    def start(self):
        self.gm.tap("Menu", "Play together", "Start", "Done")
        self.settle()
        return self

    def phone(self):
        device = Device(channel=False)
        device.relay = self.relay
        self.phones.append(self.kind(device))
        return self.phones[-1]

    @property
    def link(self):
        return self.gm.tab.transport.link(self.gm.live.keys.invitation)

    def join(self, *labels, phone=None):
        phone = phone or self.phone()
        assert phone.call(links.read, self.link) is None
        self.settle()
        phone.tap(*labels)
        self.settle()
        return phone

    def settle(self):
        """Deliver everything, with each page drawn afterwards."""
        for _ in range(3):
            self.relay.settle()
            for phone in self.phones:
                phone.draw()

    def beat(self):
        """A heartbeat passes on every device."""
        for phone in self.phones:
            if phone.live:
                asyncio.run(phone.live.beat())
        self.settle()


def playing(game="dungeon-world", *names):
    """A started group, then its GM, then a phone for each of these characters."""
    group = Group(game).start()
    return group, group.gm, *(group.join(f"Play {name}") for name in names)
