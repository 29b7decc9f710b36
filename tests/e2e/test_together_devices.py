"""An evening on which devices reload, double, get lost and are sent away, and no hit or character is lost."""

import re

from playwright.sync_api import expect

from tests.e2e.evening import frozen, is_shown_as, row
from tests.e2e.taps import control, has_hp, says, tap
from web.app.platform.relay import read_invitation


def test_an_evening_of_changing_devices(evening):
    evening.spare = evening.open()
    evening.go_through(
        a_player_reloads_in_the_middle_of_a_request,
        the_gm_reloads_while_a_request_waits,
        a_player_reloads_before_anyone_has_heard,
        one_phone_has_two_tabs,
        an_invitation_has_the_wrong_key,
        a_lost_phone_is_replaced,
        a_player_is_removed,
    )


def a_player_reloads_in_the_middle_of_a_request(evening):
    evening.send("Wren", 4)
    says(evening.wren, "From the GM.")
    with evening.away(evening.wren):
        expect(row(evening.gm, "Wren")).to_contain_text("Away")
        evening.send("Wren", 6)
    evening.apply(evening.wren, "Wren", 4)
    evening.apply(evening.wren, "Wren", 6)
    expect(row(evening.gm, "Wren")).to_contain_text("Connected")


def the_gm_reloads_while_a_request_waits(evening):
    gm, wren = evening.gm, evening.wren
    evening.send("Wren", 8)
    says(wren, "From the GM.")
    gm.reload(wait_until="commit")
    evening.apply(wren, "Wren", 8)
    gm.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
    says(gm, "7 damage")


def a_player_reloads_before_anyone_has_heard(evening):
    gm, wren = evening.gm, evening.wren
    raw = evening.eavesdrop()
    evening.send("Wren", 3)
    says(wren, "From the GM.")
    tape = evening.recorded(raw)
    evening.take(gm, "Isaude", 2)
    expect(row(wren, "Isaude")).to_contain_text(f"HP {evening.hp['Isaude']}")
    evening.broker.stop()
    evening.apply(wren, "Wren", 3)
    evening.reload(wren)
    is_shown_as(wren, "Not live")
    evening.shows(wren)
    # The new page hears old reports first: only what it saved can tell it so.
    with frozen(gm):
        evening.broker.start()
        is_shown_as(wren, "GM away")
        evening.deliver(evening.broker.raw_client(), tape, wren)
        evening.shows(wren)


def one_phone_has_two_tabs(evening):
    first = evening.wren
    second = evening.open(evening.fragment, first.context)  # The player scans the code again.
    is_shown_as(second, "Other tab")
    evening.send("Wren", 5)
    says(first, "From the GM.")
    expect(second.locator("dialog[open]")).to_have_count(0)
    assert second not in evening.lines
    with evening.lines[first].expect_event("close"):  # One phone is one device to the others.
        tap(second, "Play here")
    is_shown_as(first, "Other tab")
    is_shown_as(second, "Live")
    evening.apply(second, "Wren", 5)
    for page in evening.gm, first, second:
        evening.shows(page)
    evening.send("Wren", 2)
    says(second, "From the GM.")
    second.close()
    evening.apply(first, "Wren", 2)
    expect(row(evening.gm, "Wren")).to_contain_text("Connected")


def an_invitation_has_the_wrong_key(evening):
    spare, wrong = evening.spare, read_invitation(evening.fragment)._replace(key="A" * 43).fragment()
    evening.knock(spare, wrong)
    says(spare, "This invitation's key does not fit the table.")
    assert "Wren" not in spare.content() + spare.evaluate("JSON.stringify(localStorage)")
    tap(spare, "Cancel")
    # A player who is at the table already does not lose the key that works.
    evening.wren.evaluate("fragment => { location.hash = fragment }", wrong)
    says(evening.wren, "This invitation's key does not fit the table.")
    tap(evening.wren, "Cancel")
    evening.send("Wren", 3)
    evening.apply(evening.wren, "Wren", 3)


def a_lost_phone_is_replaced(evening):
    gm, lost, new = evening.gm, evening.wren, evening.spare
    evening.send("Wren", 7)
    says(lost, "7 - 1 armor")
    lost.context.set_offline(True)
    is_shown_as(lost, "Not live")
    tap(lost, "Apply")  # Nobody hears of it, so the new phone is asked again.
    with evening.away(lost):
        lost.context.set_offline(False)
        evening.knock(new, evening.fragment)
        tap(new, "Ask for Wren…")
        tap(gm, "Hand over")
        evening.apply(new, "Wren", 7)
        evening.play(new)
        on_the_lost_phone = evening.hp["Wren"]
        evening.take(new, "Wren", 9)
    says(lost, "The GM has taken Wren over from this device. Your own changes are kept")
    evening.agrees()
    tap(lost, "Your tables", "Wren (own copy)…")
    has_hp(lost, on_the_lost_phone)
    evening.wren, evening.spare = new, lost
    lost.evaluate("fragment => { location.hash = fragment }", evening.fragment)
    evening.play(lost, "Choose one", "Play Brannoc…")


def a_player_is_removed(evening):
    gm, wren, removed = evening.gm, evening.wren, evening.spare
    evening.take(removed, "Brannoc", 6)
    evening.agrees()
    with evening.away(wren):  # She misses the move to the new room.
        tap(gm, "Live…", "Remove Brannoc", "Remove")
        expect(control(gm, "Invitation link", "textbox")).not_to_have_value(re.compile(evening.fragment))
        tap(gm, "Done")
        says(removed, "The GM has removed this device from the table.")
        expect(removed.locator("#live-status")).to_have_count(0)
        evening.pages.remove(removed)
        expect(row(removed, "Brannoc")).to_contain_text(f"HP {evening.hp['Brannoc']}")
        evening.take(gm, "Brannoc", 4)
        evening.send("Wren", 5)
    evening.apply(wren, "Wren", 5)
    evening.knock(removed, evening.fragment)
    says(removed, "This invitation has been replaced.")
