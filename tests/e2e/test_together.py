"""A group plays together in real browsers: the GM, a player and a watcher. Every screen is inspected."""

from pathlib import Path

from playwright.sync_api import expect

from tests.e2e.evening import hit
from tests.e2e.taps import control, has_hp, real_dice, says, tap
from tests.e2e.tour import EVERY_SIZE, Tour


def test_a_group_plays_a_fight(broker, new_context, open_app, axe):
    gm, wren = (new_context(reduced_motion="reduce").new_page() for _ in range(2))
    tv = new_context(laptop=True).new_page()
    # Once is enough, and only another host's relay has a player asked before joining.
    asks_first, tours = broker.name == "mosquitto", {}

    def inspect(page, where):
        if asks_first:
            tours[page] = tours.get(page) or Tour(page, axe, EVERY_SIZE)
            tours[page].inspect(where)

    open_app(gm, "sample=dungeon-world", url=broker.site.url)
    tap(gm, "Menu", "Play together…")
    says(gm, "Players scan a code")
    inspect(gm, "start")
    tap(gm, "Start")
    fragment = control(gm, "Invitation link", "textbox").input_value().partition("#")[2]
    tap(gm, "Done")

    open_app(wren, fragment, url=broker.site.url)
    if asks_first:
        says(wren, "You are invited")
        inspect(wren, "invited")
        tap(wren, "Join")
    says(wren, "Play Wren")
    inspect(wren, "choosing")
    tap(wren, "Play Wren…")
    has_hp(wren, 21)
    tap(wren, "Emblem or picture")
    wren.get_by_label("Use a picture").set_input_files(Path(__file__).parents[2] / "docs/screenshot.png")
    wren.locator("#dialog img").wait_for()
    tap(wren, "Done")
    open_app(tv, fragment, url=broker.site.url)
    tap(tv, "Just watch…")
    says(gm, "Connected")
    tv.locator(".watch-card img").wait_for()

    tap(gm, "Barrow Hound…", "Deal damage", "Wren")
    expect(gm.locator("#app[inert] #live-status")).to_be_visible()  # Beneath the dialog
    inspect(gm, "a request to send")
    tap(gm, "Send to Wren")
    says(wren, "From the GM.")
    inspect(wren, "a request")
    tap(wren, "Close")
    says(wren, "From the GM:")
    inspect(wren, "a request’s banner")
    inspect(gm, "the GM’s table")
    tap(gm, "Live. Playing together")
    control(gm, "QR code of the link", "img").wait_for()
    says(gm, "Waiting for an answer")
    inspect(gm, "the GM’s status")
    tap(gm, "End for everyone")
    inspect(gm, "ending")
    tap(gm, "Cancel", "Done")
    tap(wren, "Open")
    real_dice(wren, 8, 5)
    tap(wren, "Apply")
    says(gm, "6 damage")
    says(tv, "15")

    tap(wren, "Deal damage", "Barrow Hound")
    real_dice(wren, 8, 4)
    inspect(wren, "an attack")
    tap(wren, "Apply")
    says(wren, "Barrow Hound is hurt")
    says(tv, "Barrow Hound is hurt")
    inspect(tv, "watching")

    tap(gm, "Table")
    hit(gm, "Wren", 3, "Send to Wren")
    tap(wren, "Apply")
    says(gm, "2 damage")
    tap(gm, "Undo…")
    says(wren, "Undo it here too?")
    inspect(wren, "asked to undo")
    tap(wren, "Keep it")
    tap(tv, "Live. Playing together", "Choose a character…", "Ask for Wren…")
    says(gm, "did not undo", "asks to play")
    inspect(gm, "a refusal, and a character asked for")
    tap(gm, "Refuse", "Live. Playing together", "Remove Wren")
    inspect(gm, "removing a player")

    broker.stop()
    tap(wren, "Table")
    says(wren, "Not live")
    inspect(wren, "a player’s table, not live")
    tap(wren, "Not live. Playing together")
    control(wren, "QR code of the link", "img").wait_for()
    inspect(wren, "a player’s status")
    faults = [fault for tour in tours.values() for fault in tour.faults]
    assert not faults, "\n".join(faults)


def test_the_invitation_can_be_closed_while_its_code_is_still_drawn(broker, page, open_app):
    open_app(page, "sample=roll-1", url=broker.site.url)
    held = []
    page.route("**/segno*", lambda route: held.append(route))
    with page.expect_request("**/segno*"):
        tap(page, "Menu", "Play together…", "Start")
    says(page, "Working…")
    note, done = page.locator("#dialog .busy").bounding_box(), control(page, "Done").bounding_box()
    assert note["y"] + note["height"] <= done["y"]
    control(page, "Done").hover()
    page.mouse.down()
    held[0].continue_()
    control(page, "QR code of the link", "img").wait_for()
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_have_count(0)
