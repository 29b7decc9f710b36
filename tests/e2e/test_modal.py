"""A dialog is modal, although it is painted before the page is made inert."""

from playwright.sync_api import expect

from tests.e2e.taps import control, fill, has_hp, says, tap, top

FOCUS_IS_IN_THE_PAGE = "document.getElementById('app').contains(document.activeElement)"
# In one task, so that no paint comes between the tap and what follows it.
TAP_AND_TYPE = """() => {
    document.getElementById("bar-take").click();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "8", bubbles: true }));
    return document.activeElement.labels?.[0].textContent;
}"""
# Android's Back cannot be pressed here, so the test asks the watchers as it would.
KEEP_WATCHERS = """{
    window.watchers = new Set();
    window.CloseWatcher = class extends CloseWatcher {
        constructor() {
            super();
            watchers.add(this);
            this.addEventListener("close", () => watchers.delete(this));
        }
        destroy() {
            super.destroy();
            watchers.delete(this);
        }
    };
}"""


def test_focus_goes_in_stays_in_and_comes_back(shared_page):
    page = shared_page("sample=dungeon-world", laptop=True)
    control(page, "Menu").press("Enter")
    expect(control(page, "Menu", "heading")).to_be_focused()
    for _ in range(top(page).get_by_role("button").count() + 8):
        page.keyboard.press("Tab")
        assert not page.evaluate(FOCUS_IS_IN_THE_PAGE)
    control(page, "Close").press("Escape")
    expect(control(page, "Menu")).to_be_focused()
    expect(page.locator("#dialog")).to_be_empty()


def test_the_title_takes_the_focus_where_the_keypad_is_folded_away(shared_page):
    page = shared_page("sample=maso")
    tap(page, "Take damage")
    fill(page, "Damage", "d8+16")
    tap(page, "d8 shows 8", "Close", "Resume")
    says(page, "Change the roll")
    expect(control(page, "Take a hit…", "heading")).to_be_focused()


def test_a_key_pressed_before_the_paint_reaches_the_dialog(shared_page):
    assert shared_page("sample=dungeon-world").evaluate(TAP_AND_TYPE) == "Damage"


def test_a_tap_above_a_dialog_closes_it_and_does_not_reach_the_page(shared_page):
    page = shared_page("sample=dungeon-world")
    tab = control(page, "Table").bounding_box()
    tap(page, "Armor…")
    page.touchscreen.tap(tab["x"] + 10, tab["y"] + 10)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(control(page, "Sheet")).to_have_attribute("aria-current", "page")


def test_back_and_escape_each_close_one_dialog_at_a_time(page, open_app):
    page.add_init_script(KEEP_WATCHERS)
    open_app(page, "sample=dungeon-world")
    for close in (
        lambda: page.evaluate("[...watchers][0].requestClose()"),
        lambda: page.keyboard.press("Escape"),
        page.go_back,
    ):
        tap(page, "Menu", "Your tables…")
        for title in ("Your tables", "Menu"):
            expect(control(page, title, "heading")).to_be_focused()
            page.wait_for_function("watchers.size === 1")
            close()
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.wait_for_function("watchers.size === 0")


def test_typing_starts_a_search_and_escape_clears_it_before_it_closes_the_dialog(shared_page):
    page = shared_page("sample=dungeon-world", laptop=True)
    tap(page, "Add foes")
    search = top(page).get_by_role("searchbox")
    page.keyboard.type("ogre")
    expect(search).to_have_value("ogre")
    search.press("Escape")
    expect(search).to_have_value("")
    search.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_screen_that_was_left_is_out_of_reach_and_up_to_date_on_return(shared_page):
    page = shared_page("sample=dungeon-world")
    tap(page, "Table")
    expect(page.get_by_role("meter", name="HP")).to_have_count(0)
    page.keyboard.press("e")  # The shortcut of the sheet's Edit
    control(page, "Select Brannoc", "checkbox").check()
    tap(page, "Hit")
    fill(page, "Damage", "5")
    tap(page, "Apply", "Sheet")
    has_hp(page, 16)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    preview = page.evaluate("localStorage['scarsheet:preview']")
    assert ("Hack and Slash" in preview, "Select Brannoc" in preview) == (True, False)
