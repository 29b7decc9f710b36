"""The app without a browser: its HTML is drawn and its commands are called, as the page would."""

import asyncio
import html
import json
import re

from pyrules import RulesError
from tests.store.fakes import Device, Tab
from web.app.screens.shell import page, top_sheet
from web.app.state import App
from web.app.store import Store
from web.app.ui.commands import find

_CALL = re.compile(r"<[^<>]* data-(tap|input)='([^']*)'[^<>]*>")


class Session:
    def __init__(self, device=None, *, wide=False):
        self.device = device or Device(channel=False)
        self.tab = Tab(self.device)
        self.app = App(Store(lambda: None, self.tab), lambda: None)
        self.app.wide = wide
        asyncio.run(self.app.store.start())
        self.draw()

    def reloaded(self):
        self.tab.kill()
        return Session(self.device, wide=self.app.wide)

    def call(self, name, *args):
        """Gives the refusal, if there is one."""
        self.app.message = refusal = None
        try:
            if work := find(name)(self.app, *json.loads(json.dumps(args))):
                asyncio.run(work)
        except RulesError as error:
            refusal = str(error)
        self.draw()
        return refusal

    def draw(self):
        self.app.sync()
        shown = top_sheet(self.app)
        self.page = page(self.app)
        self.top = shown[1] if shown else self.page

    def controls(self):
        """Each (kind, call, tag) that can be used now."""
        return [
            (found[1], json.loads(html.unescape(found[2])), found[0])
            for found in _CALL.finditer(self.top)
            if not re.search(r" disabled[ >]", found[0])
        ]


def sample(game, **options):
    session = Session(**options)
    assert session.call("screens.home:open_sample", game) is None
    return session


def tap(session, label):
    """The control with this label, or else the first whose text starts with it."""
    for _, call, tag in session.controls():
        if f"aria-label='{label}'" in tag or f"{tag}{label}" in session.top.replace("<span>", ""):
            return session.call(*call)
    raise LookupError(label)
