"""A group plays together in real browsers: the GM, a player and a watcher."""

from pathlib import Path

from tests.e2e.taps import control, has_hp, real_dice, says, tap
from tests.e2e.tour import Tour


def test_a_group_plays_a_fight(broker, page, new_context, open_app, axe):
    gm, wren, tv = page, new_context().new_page(), new_context(laptop=True).new_page()
    open_app(gm, "sample=dungeon-world", url=broker.site.url)
    tap(gm, "Menu", "Play together…", "Start")
    fragment = control(gm, "Invitation link", "textbox").input_value().partition("#")[2]
    control(gm, "QR code of the link", "img").wait_for()
    tour = Tour(gm, axe)
    tour.inspect("invitation")
    assert not tour.faults, "\n".join(tour.faults)
    tap(gm, "Done")

    open_app(wren, fragment, url=broker.site.url)
    tap(wren, *["Join"] * (broker.name == "mosquitto"), "Play Wren…")
    has_hp(wren, 21)
    tap(wren, "Emblem or picture")
    wren.get_by_label("Use a picture").set_input_files(Path(__file__).parents[2] / "docs/screenshot.png")
    wren.locator("#dialog img").wait_for()
    tap(wren, "Done")
    open_app(tv, fragment, url=broker.site.url)
    tap(tv, "Just watch…")
    says(gm, "Connected")
    tv.locator(".watch-card img").wait_for()

    tap(gm, "Barrow Hound…", "Deal damage", "Wren", "Send to Wren")
    says(wren, "From the GM.")
    assert axe(wren) == []
    real_dice(wren, 8, 5)
    tap(wren, "Apply")
    says(gm, "6 damage")
    says(tv, "15")

    tap(wren, "Deal damage", "Barrow Hound")
    real_dice(wren, 8, 4)
    tap(wren, "Apply")
    says(wren, "Barrow Hound is hurt")
    says(tv, "Barrow Hound is hurt")
    assert axe(tv) == axe(gm) == axe(wren) == []
