"""A GM and two phones at a live table, the faults that can befall them, and what must hold after each."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.e2e.relays import REFUSED
from tests.e2e.taps import control, says, tap, top
from web.app.live.session import NEWER, TROUBLES
from web.app.platform.relay import read_invitation

FULL_HP = 200
ARMOR = {"Brannoc": 2, "Wren": 1, "Isaude": 0}
FOE, FOE_ARMOR = "Barrow Hound", 1
UNREADABLE = TROUBLES["unreadable"]
PERFORM = """(action) => {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.tap = JSON.stringify(["state.drafting:perform", action]);
    button.click();
    button.remove();
}"""


def is_shown_as(page, state, timeout=None):
    """The top bar says whether the table is live."""
    expect(page.locator("#live-status")).to_have_text(state, timeout=timeout)


def row(page, name):
    return page.locator("//button[@class='row-main']").filter(has=page.locator(f"//b[.='{name}']"))


def hit(page, name, damage, button):
    """From the table's screen. `button` is Apply, or the one that sends it."""
    control(page, f"Select {name}", "checkbox").check()
    tap(page, "Hit", *str(damage), button)


def dismiss(page, words):
    """Wait for a notice, and put it away."""
    notice = top(page).locator(".notice", has_text=words)
    notice.get_by_role("button", name="Got it").tap()
    expect(notice).to_have_count(0)


@contextmanager
def frozen(page):
    """None of the page's code runs, though its line stays open."""
    session = page.context.new_cdp_session(page)
    session.send("Debugger.enable")
    session.send("Debugger.pause")
    try:
        yield
    finally:
        session.detach()


class Evening:
    """`hp` is what each character must have, by the test's own count. `pages` are those at the table."""

    def __init__(self, broker, new_context, open_app, run_python):
        self.run_python = run_python
        self.broker, self._new_context, self._open_app = broker, new_context, open_app
        self.hp = dict.fromkeys((*ARMOR, FOE), FULL_HP)
        self.lines = {}  # Each page's latest WebSocket.
        self.gm = gm = self.open("sample=dungeon-world")
        self.pages = [gm]
        tap(gm, "Table")
        self.ids = {
            name: control(gm, f"Select {name}", "checkbox").evaluate(
                "box => JSON.parse(box.dataset.input)[1]"
            )
            for name in self.hp
        }
        for id_ in self.ids.values():  # So that nobody falls, and no hit is cut short.
            gm.evaluate(PERFORM, {"do": "edit", "who": id_, "set": {"max_hp": FULL_HP, "hp": FULL_HP}})
        tap(gm, "Menu", "Play together…", "Start")
        self.fragment = control(gm, "Invitation link", "textbox").input_value().partition("#")[2]
        tap(gm, "Done")

    def open(self, fragment="", context=None):
        """A new phone, or another tab in `context`."""
        page = (context or self._new_context(reduced_motion="reduce")).new_page()
        page.on("websocket", lambda line: self.lines.update({page: line}))
        return self._open_app(page, fragment, url=self.broker.site.url)

    def knock(self, page, fragment):
        """Open an invitation in a page that is running."""
        page.evaluate("fragment => { location.hash = fragment }", fragment)
        tap(page, *["Join"] * (self.broker.name == "mosquitto"))

    def join(self, name):
        page = self.open()
        self.knock(page, self.fragment)
        self.play(page, f"Play {name}…")
        return page

    def reload(self, page):
        self._open_app(page, url=self.broker.site.url)

    @contextmanager
    def away(self, page):
        """The page is left, and opened again afterwards."""
        page.goto("about:blank")
        yield
        self.reload(page)

    def play(self, page, *taps):
        """Take a character, whose sheet then opens, and go on to the table's screen."""
        tap(page, *taps)
        expect(control(page, "Sheet")).to_have_attribute("aria-current", "page")
        tap(page, "Table")
        self.pages += [page] * (page not in self.pages)

    def send(self, name, damage):
        """The GM hits a player's character."""
        hit(self.gm, name, damage, f"Send to {name}")

    def apply(self, page, name, damage):
        """The form for just this hit is open, and its player applies it."""
        says(page, f"{damage} - {ARMOR[name]} armor")
        tap(page, "Apply")
        self.count(name, damage)

    def take(self, page, name, damage):
        """A hit on a device's own character."""
        hit(page, name, damage, "Apply")
        self.count(name, damage)

    def count(self, name, damage):
        self.hp[name] -= damage - ARMOR.get(name, FOE_ARMOR)

    def shows(self, page):
        """Everyone is on this screen with the right HP, and nothing waits for an answer."""
        rows = [
            rf"^{name} .*HP {hp} / {FULL_HP}" if name != FOE or page is self.gm else rf"^{name} +(Unh|H)urt$"
            for name, hp in self.hp.items()
        ]
        expect(page.locator("//button[@class='row-main']")).to_have_text(list(map(re.compile, rows)))
        expect(page.locator("//dialog[@open] | //div[@class='notice asks']")).to_have_count(0)

    def agrees(self):
        for page in self.pages:
            is_shown_as(page, "Live")
            self.shows(page)
            expect(page.locator(".live-mark", has_text="waiting")).to_have_count(0)

    def eavesdrop(self):
        """A client with no key, in the table's room."""
        raw = self.broker.raw_client()
        assert raw.subscribe(f"scarsheet/{read_invitation(self.fragment).room}/+")
        return raw

    def recorded(self, raw):
        """The devices' messages that `raw` has heard since it was last asked, as (topic, payload)."""
        end = self._spare_topic(), b""
        assert raw.publish(*end)
        return [one for one in iter(raw.receive, end) if one[0] != end[0] and one[1]]

    def deliver(self, raw, messages, *pages):
        """Publish these, and wait until the pages have dealt with them.

        A page that ignores a message shows nothing, so rubbish that it must report goes before and after.
        """
        spare = self._spare_topic()
        for batch, words in ([(spare, b"scar\xff")], NEWER), ([*messages, (spare, b"rubbish")], UNREADABLE):
            for topic, payload in batch:
                assert raw.publish(topic, payload)
            for page in pages:
                expect(page.locator(".notice", has_text=words)).to_have_count(1)

    def _spare_topic(self):
        return f"scarsheet/{read_invitation(self.fragment).room}/{'x' * 22}"

    def go_through(self, *faults):
        """Cause each fault in turn. A failure names the one that it came from."""
        for fault in faults:
            try:
                fault(self)
                self.agrees()
            except Exception as error:
                error.add_note(f"The step that failed: {fault.__name__}")
                for at, page in enumerate(self.pages):
                    error.add_note(f"Screen {at}: {' '.join(page.locator('body').inner_text().split())}")
                raise


@pytest.fixture
def evening(broker, new_context, open_app, run_python, problems):
    """The GM has started the Dungeon World sample, and `wren` plays Wren."""
    problems.expect(REFUSED)
    evening = Evening(broker, new_context, open_app, run_python)
    evening.wren = evening.join("Wren")
    return evening
