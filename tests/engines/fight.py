"""The fight, through Selenium: Playwright cannot drive these browsers as a system ships them."""

from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.e2e.conftest import RUN_PYTHON

WATCH = """
window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
console.error = (...parts) => problems.push(parts.join(" "));
"""
DRAW_A_CODE = """
from scarsheet.app.platform import packages
await packages.install("segno")
import segno
len(segno.make_qr("d8").matrix)
"""


def until(browser, condition, what, seconds=20):
    return WebDriverWait(browser, seconds, 0.1, [WebDriverException]).until(lambda _: condition(), what)


def holds(browser, expression, seconds=20):
    until(browser, lambda: browser.execute_script(f"return {expression}"), expression, seconds)


def visit(browser, url):
    browser.get("about:blank")
    browser.get(url)
    holds(browser, "document.querySelector('html[data-ready], #boot-failure:not([hidden])') !== null", 120)
    assert browser.find_elements(By.CSS_SELECTOR, "html[data-ready]"), "The page did not start"
    browser.execute_script(WATCH)


def takes_taps(button):
    """For a moment after a dialog changes, the page ignores taps, so that a double tap does no harm."""
    return button.is_displayed() and button.value_of_css_property("pointer-events") != "none"


def tap(browser, *names):
    def click(name):
        scope = "//dialog" if browser.find_elements(By.CSS_SELECTOR, "dialog[open]") else ""
        named = f"starts-with(@aria-label, '{name}') or normalize-space() = '{name}'"
        buttons = f"{scope}//button[not(@disabled)]"
        found = browser.find_elements(By.XPATH, f"{buttons}[{named}]")
        found += browser.find_elements(By.XPATH, f"{buttons}[starts-with(normalize-space(), '{name}')]")
        shown = next((button for button in found if takes_taps(button)), None)
        if shown:
            browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", shown)
            shown.click()
        return bool(shown)

    for name in names:
        until(browser, lambda name=name: click(name), f"Could not tap {name}")


def hp_is(browser, hp):
    holds(browser, f"document.querySelector('#pane-sheet meter').value === {hp}")
    assert browser.execute_script("return problems") == []


def result_of(browser, function, *arguments):
    script = (
        f"const done = [...arguments].pop(); ({function})(...arguments).then(done, (e) => done(`${{e}}`))"
    )
    return browser.execute_async_script(script, *arguments)


def look_around(browser):
    """Escape closes one dialog at a time, and a screen that was left takes no room."""
    tap(browser, "Log", "Menu", "Your tables")
    for title in ("Your tables", "Menu"):
        holds(browser, f"document.activeElement.textContent.trim() === '{title}'")
        browser.switch_to.active_element.send_keys(Keys.ESCAPE)
    holds(browser, "document.querySelector('dialog[open], [inert]') === null")
    holds(browser, "document.getElementById('screen-sheet').offsetHeight === 0")
    tap(browser, "Sheet")


def fight(browser, url):
    """The sample's fighter starts with 19 HP and 2 armor."""
    browser.set_script_timeout(120)
    browser.set_window_size(500, 900)
    visit(browser, f"{url}#sample=dungeon-world")
    tap(browser, "Take damage", "5", "Apply")
    hp_is(browser, 16)
    look_around(browser)
    tap(browser, "Take damage")
    browser.find_element(By.CSS_SELECTOR, "dialog input").send_keys("d8+1, 1 piercing")
    tap(browser, "d8 shows 5")
    assert browser.execute_script("return problems") == []

    visit(browser, url)
    tap(browser, "Apply")
    hp_is(browser, 11)
    tap(browser, "Undo")
    hp_is(browser, 16)
    tap(browser, "Take damage", "9", "9", "Apply")
    holds(browser, "document.querySelector('dialog[open]').textContent.includes('Last Breath')")
    hp_is(browser, 0)

    assert (size := result_of(browser, RUN_PYTHON, DRAW_A_CODE)) == "21", size
    size = result_of(browser, "async () => (await scarsheet.offlineCopy('tables')).size")
    assert size > 5_000_000


def work_offline(browser, server):
    holds(browser, "scarsheet.offline.state === 'ready'", 120)
    server.stop()
    visit(browser, server.url)
    hp_is(browser, 0)
    assert (size := result_of(browser, RUN_PYTHON, DRAW_A_CODE)) == "21", size
