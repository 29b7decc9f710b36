"""A tour inspects screens: no axe violation, nothing cut off, no broken word, and no bar too tall."""

import json

from tests.e2e.taps import control, seed_dice, tap

# Width, height and text size. The last of each list leaves the text at its usual size.
ONE_PANE = [(320, 568, 200), (320, 568, 100), (740, 360, 100), (768, 1024, 100)]
THREE_PANES = [(1024, 768, 100), (1280, 800, 100)]
EVERY_SIZE = [*ONE_PANE, THREE_PANES[-1]]
# The only rules of axe-core that look at colours, which are all that light and dark differ in.
COLOUR_RULES = ("color-contrast", "link-in-text-block")

TOP = '(document.querySelector("dialog[open]") ?? document.getElementById("app"))'
TAPS = f'[...{TOP}.querySelectorAll("[data-tap]:enabled:not([hidden] *)")]'
OPENS = '/^..[\\w.]+:(begin|_show|open_foes|_open_book)"/'
OPENERS = f"{TAPS}.map((one) => one.dataset.tap).filter((call) => {OPENS}.test(call))"
CLICK = f"(call) => {TAPS}.find((one) => one.dataset.tap === call)?.click()"
HAS_DIALOG = "Boolean(document.querySelector('dialog[open]')?.checkVisibility())"
HAS_KEYPAD = "Boolean(document.querySelector('dialog[open] .keypad'))"
NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
UNFOLD = "document.querySelectorAll('details').forEach((details) => { details.open = true; })"
MISFITS = """([width, height, textSize]) => {
    const { fontSize } = getComputedStyle(document.documentElement);
    if (fontSize !== `${textSize * 0.16}px`) return [`the text size is ${fontSize}`];
    const top = document.querySelector("dialog[open]") ?? document.getElementById("app");
    const scrolls = (element) => element.closest(".scroller, .unseen, svg, .row-entry label");
    const cut = (element) => getComputedStyle(element).textOverflow === "ellipsis";
    const shown = [...top.querySelectorAll("*")].filter((one) => !scrolls(one) && one.checkVisibility());
    const outside = shown.filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        const spills = element.matches("button") && element.scrollWidth > element.clientWidth + 2;
        return (right > width + 1 || left < -1 || (spills && !cut(element))) && !cut(element.parentElement);
    });

    const range = new Range();
    const wraps = (text, start, end) => {
        range.setStart(text, start);
        range.setEnd(text, end);
        const lines = range.getClientRects();
        return lines.length > 1 && lines[lines.length - 1].top > lines[0].top + 2;
    };
    // An address or a run of more than 20 letters is no word, and has to break somewhere.
    const words = ({ data }) => [
        ...data.replace(/\\S+[./]\\w\\S*/g, (one) => " ".repeat(one.length)).matchAll(/[\\p{L}\\d]{2,}/gu),
    ];
    const broken = shown
        .filter((element) => element.offsetWidth > 1)
        .flatMap((element) => [...element.childNodes])
        .filter((node) => node instanceof Text && wraps(node, 0, node.length))
        .flatMap((text) => words(text)
            .filter(({ 0: word, index }) => word.length <= 20 && wraps(text, index, index + word.length))
            .map(([word]) => `“${word}” is broken in ${text.parentElement.closest("[class]").className}`));

    // Only what must share a line or a fixed height may stay small when the text is doubled.
    const cramped = ".top, .dock, .dialog-head, .dialog-foot, .keypad, .bars, .face, .portrait, .option";
    const small = shown.filter((element) => textSize === 200 && !element.closest(cramped)
        && [...element.childNodes].some((node) => node instanceof Text && node.data.trim())
        && parseFloat(getComputedStyle(element).fontSize) < 22);

    const bars = [...top.querySelectorAll(".dock, .dialog-foot")];
    const tall = bars.filter((bar) => bar.scrollHeight >= height / 2);
    return [
        ...(document.documentElement.scrollWidth > width + 1 ? ["the page is too wide"] : []),
        ...outside.slice(0, 3).map((element) => `cut off: ${element.outerHTML.slice(0, 140)}`),
        ...broken,
        ...small.slice(0, 3).map((element) => `does not grow: ${element.outerHTML.slice(0, 140)}`),
        ...tall.map((bar) => `${bar.className} takes ${bar.scrollHeight} px of ${height}`),
    ];
}"""


class Tour:
    def __init__(self, page, axe, sizes=None):
        """Without `sizes`, those with as many panes as the page has at the time are checked."""
        self.page, self.axe, self.sizes, self.seen, self.faults = page, axe, sizes, set(), []
        self.devtools, self.text_size = page.context.new_cdp_session(page), 100
        self.schemes = ["light", "dark"]  # The first is the one that shows.
        seed_dice(page)

    def inspect(self, where):
        page = self.page
        page.evaluate(UNFOLD)
        self.faults += [f"{where}, {self.schemes[0]}: {fault}" for fault in self.axe(page)]
        self.schemes.reverse()
        page.emulate_media(color_scheme=self.schemes[0])
        self.faults += [f"{where}, {self.schemes[0]}: {fault}" for fault in self.axe(page, *COLOUR_RULES)]
        size = page.viewport_size
        for width, height, text in self.sizes or (ONE_PANE if size["width"] < 900 else THREE_PANES):
            self.resize({"width": width, "height": height})
            self.set_text_size(text)
            self.faults += [
                f"{where}, {width} px, {text}%: {one}"
                for one in page.evaluate(MISFITS, [width, height, text])
            ]
        self.resize(size)

    def set_text_size(self, percent):
        """Change the browser's own setting, which moves media queries too."""
        if percent != self.text_size:
            self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
            self.text_size = percent

    def visit(self, where, *names):
        """Inspect what these taps lead to, and leave it."""
        tap(self.page, *names)
        self.inspect(where)
        self.leave()

    def resize(self, size):
        if size != (before := self.page.viewport_size):
            self.page.set_viewport_size(size)
            if (size["width"] < 900) != (before["width"] < 900):
                self.page.evaluate(NEXT_FRAME)  # By then Python has drawn the other number of panes.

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
