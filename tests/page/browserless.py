"""The app without a browser: its HTML is drawn and its handlers are called, as the page would."""

import asyncio
import html
import json
import re
import sys

from pyrules import RulesError
from tests.store.fakes import Device, Tab
from web.app.screens.home import open_sample
from web.app.shell.frame import page, top_dialog
from web.app.state.app import App
from web.app.storage import Store
from web.app.widgets.events import find

_CALL = re.compile(r"<[^<>]* data-(tap|input)='([^']*)'[^<>]*>")


class Session:
    """One tab. `page` is the HTML beneath any dialog, and `top` is what can be tapped."""

    def __init__(self, device=None, *, wide=False):
        self.device = device or Device(channel=False)
        self.tab = Tab(self.device)
        self.app = App(Store(lambda: None, self.tab), lambda: None)
        self.app.device.wide = wide
        asyncio.run(self.app.store.start())
        self.draw()

    def reloaded(self):
        self.tab.kill()
        return Session(self.device, wide=self.app.device.wide)

    def call(self, handler, *args):
        """Calls a handler, or one that the HTML names. Gives the refusal, if there is one."""
        self.app.message = refusal = None
        try:
            handler = find(handler) if isinstance(handler, str) else handler
            if work := handler(self.app, *json.loads(json.dumps(args))):
                asyncio.run(work)
        except RulesError as error:
            refusal = str(error)
        self.draw()
        return refusal

    def draw(self):
        self.app.settle()
        self.page = page(self.app)
        self.top = top_dialog(self.app)[1] or self.page

    @property
    def outcome(self):
        """What the open form's Apply would do."""
        return self.app.draft.preview(self.app.table)

    def controls(self):
        """Each (kind, call, tag) that can be used now."""
        return [
            (found[1], json.loads(html.unescape(found[2])), found[0])
            for found in _CALL.finditer(self.top)
            if not re.search(r" disabled[ >]", found[0])
        ]


def sample(game, **options):
    session = Session(**options)
    assert session.call(open_sample, game) is None
    return session


def tap(session, label):
    """The control with this label, or else the first whose text starts with it."""
    text = re.sub(r"<span>|<svg.*?</svg>", "", session.top)
    for _, call, tag in session.controls():
        if f"aria-label='{label}'" in tag or f"{tag}{label}" in text:
            return session.call(*call)
    raise LookupError(label)


def last_download():
    """The text of the file that the page handed to the browser last."""
    return sys.modules["js"].File.new.call_args.args[0][0]
