"""A player's taps. Controls are found by role and name, in the open dialog if there is one."""

import re

from playwright.sync_api import expect

# Playwright would wait for both by itself, but it tries again and again, and then sleeps for half a second.
WAIT_TO_TAP = """async (name) => {
    const sliding = document.querySelector("dialog[open]")?.getAnimations() ?? [];
    await Promise.allSettled(sliding.map((animation) => animation.finished));
    const named = [...document.querySelectorAll("button")].filter(
        (button) => (button.ariaLabel ?? button.textContent).startsWith(name),
    );
    const ignoresTaps = (button) => getComputedStyle(button).pointerEvents === "none";
    for (let tries = 25; tries && named.some(ignoresTaps); tries--) {
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return navigator.maxTouchPoints > 0;
}"""
SEED_DICE = """async () => {
    const { interpreter } = await globalThis[Symbol.for("@pyscript/core")].whenDefined("py");
    await interpreter.runPythonAsync(`
        def seed_dice():
            import itertools, random
            seeds, seed = itertools.count(), getattr(random.Random.seed, "plain", random.Random.seed)
            random.Random.seed = lambda self, given=None: seed(self, next(seeds) if given is None else given)
            random.Random.seed.plain = seed
        seed_dice()`);
}"""


def seed_dice(page):
    """From now on the page's rolls and surprises are the same in every run."""
    page.evaluate(SEED_DICE)


def top(page):
    # The browser evaluates XPath itself, where Playwright would try a CSS selector on every element.
    return page.locator("//dialog[@open] | //body[not(dialog[@open])]")


def control(page, name, role="button"):
    """`name` is exact, or a prefix when it ends in an ellipsis."""
    if name.endswith("…"):
        return top(page).get_by_role(role, name=re.compile("^" + re.escape(name[:-1]).replace("/", r"\/")))
    return top(page).get_by_role(role, name=name, exact=True)


def tap(page, *names, role="button"):
    for name in names:
        has_touch = page.evaluate(WAIT_TO_TAP, name.removesuffix("…"))
        found = control(page, name, role)
        found.tap() if has_touch else found.click()


def reloading(page):
    """Wait for a new document. `expect_navigation` would settle for the history entry of a dialog."""
    return page.expect_event("load", timeout=120_000)


def fill(page, name, text):
    control(page, name, "textbox").fill(text)


def unfold(page, title):
    top(page).locator("summary", has_text=title).first.click()


def real_dice(page, sides, *faces):
    tap(page, *(f"d{sides} shows {face}" for face in faces))


def says(page, *texts):
    for text in texts:
        expect(top(page).get_by_text(text).locator("visible=true").first).to_be_visible()


def has_hp(page, hp, maximum=None):
    meter = page.get_by_role("meter", name="HP", exact=True)
    expect(meter).to_have_attribute("value", str(hp))
    if maximum:
        expect(meter).to_have_attribute("max", str(maximum))
