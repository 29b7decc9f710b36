import pytest
from playwright.sync_api import expect

from tests.e2e.taps import control, fill, real_dice, tap, top, unfold


def row(page, name):
    return control(page, f"{name} …")


def select(page, *names):
    tap(page, *(f"Select {name}" for name in names), role="checkbox")


def add_from_book(page, search, name, count):
    tap(page, "Add foes", *["One more"] * (count - 1))
    control(page, "Search", "searchbox").fill(search)
    control(page, f"{name}…").first.tap()


def foes(page):
    return page.get_by_role("list", name="Foes").get_by_role("listitem")


def test_an_evening_of_dungeon_world(shared_page, wait_ready):
    page = shared_page("sample=dungeon-world")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tap(page, "More for this character", "Duplicate", "Table")
    expect(page.get_by_role("list", name="Party").get_by_role("listitem")).to_have_count(4)
    expect(page.get_by_text("Round 1")).to_have_count(0)
    tools = [control(page, name).bounding_box() for name in ("Add foes", "How dangerous?", "End the fight")]
    assert len({box["y"] for box in tools}) == 1

    # The next fight is prepared first, and one of its foes is kept.
    tap(page, "Barrow Hound …", "Open sheet", "More for this character", "Keep for reuse…", "Table")
    add_from_book(page, "undead horde", "Skeleton", 2)
    tap(page, "More for the table", "Put this fight aside…")
    fill(page, "Name of the fight", "The crypt")
    tap(page, "Apply")
    expect(foes(page)).to_have_count(0)

    add_from_book(page, "goblins", "Goblin", 7)
    add_from_book(page, "orkaster", "Goblin Orkaster", 1)
    expect(foes(page)).to_have_count(8)
    tap(page, "Goblin Orkaster …")
    expect(foes(page).last).to_contain_text("d10+1")
    expect(foes(page).last).to_contain_text("ignores armor")

    # An area attack: one roll, and each target's own armor.
    select(page, "Goblin 5", "Goblin 6", "Goblin 7", "Goblin Orkaster")
    tap(page, "Hit", "2", "d4")
    expect(page.get_by_role("region", name="Odds")).to_contain_text("81% to kill Goblin 5")
    real_dice(page, 4, 1, 3)
    expect(control(page, "Arithmetic", "list")).to_contain_text("3 damage, HP 3 → 0")
    expect(control(page, "Arithmetic", "list")).to_contain_text("4 damage, HP 12 → 8")
    tap(page, "Apply")
    expect(row(page, "Goblin 7")).to_contain_text("Dead")

    # A gang attack on the wrong target, undone.
    def gang_attack(target):
        select(page, "Goblin 1", "Goblin 2", "Goblin 3", "Goblin Orkaster")
        tap(page, "Attack", target)
        expect(top(page)).to_contain_text("The highest attack is Goblin Orkaster")
        real_dice(page, 10, 5)
        tap(page, "Apply")

    gang_attack("Brannoc")
    expect(row(page, "Brannoc HP")).to_contain_text("10 / 25")
    tap(page, "Undo: …")
    expect(row(page, "Brannoc HP")).to_contain_text("19 / 25")
    gang_attack("Wren")

    page.reload()
    wait_ready(page)
    expect(row(page, "Wren")).to_contain_text("12 / 21")
    expect(row(page, "Goblin Orkaster")).to_contain_text("8 / 12")

    select(page, "Wren", "Isaude")
    tap(page, "Condition", "Other condition…")
    fill(page, "Condition", "Soaked")
    tap(page, "Apply")
    expect(row(page, "Isaude")).to_contain_text("Soaked")

    tap(page, "End the fight", "Apply")
    expect(foes(page)).to_have_count(0)
    expect(row(page, "Wren")).to_contain_text("12 / 21")
    tap(page, "Add foes", "The crypt…", "Add foes", "Barrow Hound…")
    expect(foes(page)).to_contain_text(["Barrow Hound", "Skeleton 1", "Skeleton 2", "Barrow Hound 2"])

    tap(page, "Log")
    unfold(page, "End the fight")
    expect(page.get_by_text("The party stays as it is")).to_be_visible()
    tap(page, "Copy as text")
    expect(page.get_by_text("The log is copied.")).to_be_visible()
    assert "  Goblin Orkaster: 4 damage, HP 12 → 8" in page.evaluate("navigator.clipboard.readText()")


def test_a_turn_order_is_rearranged_and_ends_conditions_on_the_right_turn(shared_page):
    page = shared_page()
    tap(page, "Go Action Fun Time", "Run a table as GM…", "Add foes", "One more", "Make your own")
    fill(page, "Name", "Ninja")
    tap(page, "Add", "Turn order", "Add everyone", "Move Ninja 2 earlier", "Done")
    expect(page.get_by_text("Ninja 2’s turn")).to_be_visible()
    tap(page, "Ninja 1 …", "Open sheet", "More for this character", "Other condition…")
    fill(page, "Condition", "Dizzy")
    tap(page, "Turns plus 1", "Apply", "Table", "Next turn")
    expect(row(page, "Ninja 1")).to_contain_text("Dizzy")
    tap(page, "Next turn")
    expect(row(page, "Ninja 2")).to_have_attribute("aria-current", "true")
    expect(row(page, "Ninja 1")).not_to_contain_text("Dizzy")
    expect(page.get_by_text("Round 2", exact=True)).to_be_visible()


def test_typing_and_enter_go_on_after_a_click(shared_page):
    page = shared_page("sample=dungeon-world", laptop=True)
    tap(page, "Take damage", "1", "Ignores armor")
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("HP 19 → 7")
    tap(page, "Take damage", "d8")
    page.keyboard.type("12")
    expect(control(page, "Damage", "textbox")).to_have_value("d8+12")
    tap(page, "Cancel", "Take damage", "3")
    control(page, "Ignores armor").press("Space")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#announcer")).to_contain_text("HP 7 → 4")


def test_next_turn_and_whose_turn_it_is_stay_in_view_in_a_long_fight(shared_page):
    page = shared_page("sample=go-action-fun-time")
    tap(page, "Table", "Add foes", *["One more"] * 7, "Make your own")
    fill(page, "Name", "Thug")
    tap(page, "Add", "Turn order", "Add everyone", "Done", *["Next turn"] * 12)
    expect(row(page, "Thug 8")).to_contain_text("Their turn")
    expect(row(page, "Thug 8")).to_be_in_viewport(ratio=1)
    expect(control(page, "Next turn")).to_be_in_viewport(ratio=1)


def test_a_double_click_ends_one_turn(shared_page):
    page = shared_page("sample=go-action-fun-time", laptop=True)
    tap(page, "Turn order", "Add everyone", "Done")
    control(page, "Next turn").dblclick()
    expect(row(page, "Captain Marigold")).to_contain_text("Had their turn")
    expect(page.locator(".roster").get_by_text("Had their turn")).to_have_count(1)


def test_a_double_tap_on_the_last_face_reaches_nothing_else(shared_page):
    page = shared_page("sample=dungeon-world", laptop=True)
    tap(page, "Take damage", "2", "d8")
    # Every button that is there after the tap, before any timer has run.
    live = """(face) => {
        face.click();
        const buttons = [...document.querySelectorAll("#result button")];
        const live = buttons.filter((one) => getComputedStyle(one).pointerEvents !== "none");
        return live.map((one) => one.textContent);
    }"""
    assert control(page, "d8 shows 5").evaluate(live) == list("12345678")
    assert control(page, "d8 shows 5").evaluate(live) == []
    tap(page, "Clear the dice")
    expect(control(page, "Roll 2d8")).to_be_visible()


def test_a_whole_fight_by_keyboard_is_announced(shared_page):
    page = shared_page("sample=dungeon-world", laptop=True)
    keys, announcer = page.keyboard, page.locator("#announcer")

    def tab_to(name):
        for _ in range(80):
            keys.press("Tab")
            if control(page, name).first.evaluate("element => element === document.activeElement"):
                return keys.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    keys.press("d")
    tab_to("d10 shows 10")
    expect(top(page).get_by_role("status")).to_contain_text("d10 (10) + 1 = 11")
    keys.press("Enter")
    expect(announcer).to_contain_text("Brannoc")

    keys.type("kxt")  # Up from the first row is the last: the foe.
    keys.type("11")
    keys.press("Enter")
    expect(announcer).to_contain_text("HP 10 → 0")

    keys.type("jt")
    keys.type("30")
    keys.press("Enter")
    expect(top(page)).to_contain_text("Last Breath")
    keys.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    keys.press("Control+z")
    expect(announcer).to_contain_text("Undid: Hit on Brannoc")
    keys.press("y")
    expect(announcer).to_contain_text("Redid: Hit on Brannoc")
    tab_to("Last Breath")
    tab_to("d6 shows 6")
    tab_to("d6 shows 5")
    keys.press("Enter")
    expect(announcer).to_contain_text("Stable")
    keys.press("?")
    expect(control(page, "Keyboard shortcuts", "heading")).to_be_visible()
