"""Every screen and dialog that taps lead to, in every game: accessible, and inside the screen."""

import json

import pytest

from pyrules.games import BUILT_IN
from tests.e2e.taps import control, tap

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwarengewis"
# Width, height and text size of the tightest screens.
SQUEEZES = [(360, 740, 200), (320, 568, 100), (740, 360, 100)]
# The only rules of axe-core that look at colours, which are all that light and dark differ in.
COLOUR_RULES = ("color-contrast", "link-in-text-block")

TAPS = """[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("[data-tap]:enabled")]"""
OPENS = '/^..[\\w.]+:(begin|_show|open_foes|_open_book)"/'
OPENERS = f"{TAPS}.map((one) => one.dataset.tap).filter((call) => {OPENS}.test(call))"
CLICK = f"(call) => {TAPS}.find((one) => one.dataset.tap === call)?.click()"
HAS_DIALOG = "Boolean(document.querySelector('dialog[open]')?.checkVisibility())"
HAS_KEYPAD = "Boolean(document.querySelector('dialog[open] .keypad'))"
UNFOLD = "document.querySelectorAll('details').forEach((details) => { details.open = true; })"
OVERFLOWING = """([width, textSize]) => {
    document.documentElement.style.fontSize = `${textSize}%`;
    const top = document.querySelector("dialog[open]") ?? document.getElementById("app");
    const scrolls = (element) => element.closest(".scroller, .unseen, svg, .row-entry label");
    const cut = (element) => getComputedStyle(element).textOverflow === "ellipsis";
    const outside = [...top.querySelectorAll("*")].filter((element) => {
        if (scrolls(element) || !element.checkVisibility() || cut(element.parentElement)) return false;
        const { left, right } = element.getBoundingClientRect();
        const spills = element.matches("button") && element.scrollWidth > element.clientWidth + 2;
        return right > width + 1 || left < -1 || (spills && !cut(element));
    });
    const wide = document.documentElement.scrollWidth > width + 1 ? ["the page"] : [];
    return [...wide, ...outside.slice(0, 3).map((element) => element.outerHTML.slice(0, 140))];
}"""


class Tour:
    def __init__(self, page, axe):
        self.page, self.axe, self.seen, self.faults = page, axe, set(), []
        self.schemes = ["light", "dark"]  # The first is the one that shows.

    def inspect(self, where):
        page = self.page
        page.evaluate(UNFOLD)
        self.faults += [f"{where}, {self.schemes[0]}: {fault}" for fault in self.axe(page)]
        self.schemes.reverse()
        page.emulate_media(color_scheme=self.schemes[0])
        self.faults += [f"{where}, {self.schemes[0]}: {fault}" for fault in self.axe(page, *COLOUR_RULES)]
        size = page.viewport_size
        for width, height, text in SQUEEZES if size["width"] < 900 else []:
            self.resize({"width": width, "height": height})
            self.faults += [
                f"{where}, {width} px, {text}%: {one}" for one in page.evaluate(OVERFLOWING, [width, text])
            ]
        self.resize(size)

    def resize(self, size):
        if size != self.page.viewport_size:
            self.page.set_viewport_size(size)

    def explore(self, where, way=()):
        """Inspect what the taps of `way` lead to, then each new kind of dialog that opens from there."""
        self.follow(way)
        self.inspect(where)
        calls = self.page.evaluate(OPENERS)
        self.roll(where)
        self.leave()
        for call in calls:
            if (kind := kind_of(call)) not in self.seen:
                self.seen.add(kind)
                self.explore(f"{where} > {kind}", (*way, call))

    def follow(self, way):
        for call in way:
            self.page.evaluate(CLICK, call)
            self.enter_a_number()
        assert bool(way) == self.page.evaluate(HAS_DIALOG), way

    def enter_a_number(self):
        for key in ("d8", "9") if self.page.evaluate(HAS_KEYPAD) else ():
            if self.page.locator("dialog[open] .keypad").get_by_role("button", name=key, exact=True).count():
                self.page.locator(".keypad").get_by_role("button", name=key, exact=True).first.click()
                return

    def roll(self, where):
        if self.page.locator("#primary", has_text="Roll").count():
            self.page.locator("#primary").click()
            self.inspect(f"{where}, rolled")

    def leave(self):
        while self.page.evaluate(HAS_DIALOG):
            cancel = control(self.page, "Cancel").or_(control(self.page, "Discard"))
            (cancel if cancel.count() else control(self.page, "Close")).first.click()


def kind_of(call):
    handler, *args = json.loads(call)
    if not handler.endswith(":begin"):
        return args[0] if handler.endswith(":_show") else handler
    first, *rest = args
    form = rest[0] if rest else {}
    return f"{first['do']} {form.get('title', '')}".strip()


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_screen_of_a_game(game, shared_page, axe):
    page = shared_page(f"sample={game}")
    tour = Tour(page, axe)
    tour.seen.add("screens.menus:main_menu")
    control(page, "Edit").first.tap()
    control(page, "Name", "textbox").first.fill(LONG_NAME)
    tap(page, "Save")
    tour.explore("sheet")
    tap(page, "Table")
    page.get_by_role("list", name="Foes").get_by_role("button").first.tap()
    tour.explore("table")
    tap(page, "Open sheet")
    tour.explore("foe")
    tap(page, "Table", "Select all party")
    tour.explore("selection")
    tap(page, "Log")
    tour.inspect("log")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_role("region", name="Table").wait_for()
    tour.inspect("laptop")
    assert len(tour.seen) > 8
    assert "screens.foes:open_foes" in tour.seen
    assert not tour.faults, "\n".join(tour.faults)


def test_the_first_visit_and_the_menus(shared_page, axe):
    page = shared_page()
    tour = Tour(page, axe)
    tour.explore("home")
    tap(page, "Roll 1", "Run a table as GM…")
    tour.seen.clear()
    tap(page, "Sheet")
    tour.explore("empty table")
    assert {"screens.about:about_dialog", "screens.rulings:rulings_dialog"} <= tour.seen
    assert not tour.faults, "\n".join(tour.faults)
