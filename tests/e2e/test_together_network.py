"""An evening on a bad network. After each fault, every screen must agree with the count of the hits."""

import json
import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.e2e.evening import FOE, UNREADABLE, dismiss, frozen, hit, is_shown_as, row
from tests.e2e.taps import real_dice, says, tap
from web.app.live.messages import VERSION
from web.app.live.session import NEWER
from web.app.platform.relay import MAX_MESSAGE

WILL_MS = 60_000
# Someone who has the invitation, and a client of their own.
INTRUDER = """
import asyncio, sys
from scarsheet.app.platform.browser import Browser
from scarsheet.app.platform.relay import Identity, read_invitation

transport, invitation = await Browser().load_transport(), read_invitation({fragment!r})
own, sys.intruder = transport.new_identity(), {{}}
for name, identity in ("self", own), ("gm", Identity(own.secret, invitation.host)):
    states = asyncio.Queue()
    line = transport.connect(invitation, identity, ("x", ""), lambda *_: None, states.put_nowait)
    sys.intruder[name] = line
    while await states.get() != "live":
        pass
"""
SET_VERSION = "from scarsheet.app.live import messages; messages.VERSION = {}"


def test_an_evening_on_a_bad_network(evening):
    evening.brannoc = evening.join("Brannoc")
    evening.go_through(
        a_phone_sleeps_through_several_hits,
        the_relay_restarts_with_nothing_retained,
        the_host_is_away,
        requests_come_late_twice_and_out_of_order,
        two_hits_land_on_one_character_at_once,
        the_recipient_undoes,
        the_sender_undoes,
        messages_are_forged_oversized_and_malformed,
        one_phone_has_a_newer_scarsheet,
    )


def attack(evening, page, name, sides, face):
    tap(page, "Deal damage", FOE)
    real_dice(page, sides, face)
    tap(page, "Apply")
    evening.count(FOE, face + (name == "Brannoc"))  # His sword adds one.


def a_phone_sleeps_through_several_hits(evening):
    gm, wren = evening.gm, evening.wren
    with frozen(wren):
        evening.send("Wren", 3)
        evening.send("Wren", 5)
        # The relay gives up on the silent line by itself.
        expect(row(gm, "Wren")).to_contain_text("Away", timeout=WILL_MS)
        evening.send("Wren", 9)
        evening.take(evening.brannoc, "Brannoc", 4)
        expect(row(gm, "Wren")).to_contain_text("3 waiting")
    for damage in 3, 5, 9:
        evening.apply(wren, "Wren", damage)
    expect(row(gm, "Wren")).to_contain_text("Connected")


def the_relay_restarts_with_nothing_retained(evening):
    evening.send("Wren", 4)
    says(evening.wren, "From the GM.")
    evening.broker.stop()
    for page in evening.pages:
        is_shown_as(page, "Not live")
    says(evening.wren, "The others hear of this once you are connected.")
    evening.apply(evening.wren, "Wren", 4)
    evening.send("Brannoc", 7)
    evening.take(evening.gm, "Isaude", 2)
    evening.broker.start()
    evening.apply(evening.brannoc, "Brannoc", 7)


def the_host_is_away(evening):
    gm, wren, brannoc = evening.pages
    with evening.away(gm):
        is_shown_as(wren, "GM away")
        attack(evening, wren, "Wren", 8, 4)
        says(wren, "Waiting for the GM")
        evening.take(wren, "Wren", 6)
        evening.shows(brannoc)  # The players go on without the host.


def requests_come_late_twice_and_out_of_order(evening):
    gm, wren, brannoc = evening.pages
    raw = evening.eavesdrop()
    with ExitStack() as silenced:
        with evening.away(wren):
            for damage in 2, 4, 8:
                evening.send("Wren", damage)
            tap(gm, "Undo…")
            evening.take(gm, "Isaude", 1)
            evening.shows(brannoc)
            silenced.enter_context(frozen(gm))  # So the tape is all that Wren hears of these hits.
            tape = evening.recorded(raw)
            for topic in dict(tape):
                assert raw.publish(topic, b"", retain=True)
        is_shown_as(wren, re.compile("^(Live|GM away)$"))
        expect(wren.locator("dialog[open]")).to_have_count(0)
        evening.deliver(raw, tape[::-1] * 2, wren)
        evening.apply(wren, "Wren", 2)
        evening.apply(wren, "Wren", 4)
        evening.shows(wren)
    evening.agrees()
    # Once more with her answers, and the oldest of all come last.
    tape = list(dict.fromkeys(tape + evening.recorded(raw)))
    evening.deliver(raw, tape + tape[::-1], *evening.pages)


def two_hits_land_on_one_character_at_once(evening):
    gm, wren, brannoc = evening.pages
    # Each sender works from the same HP, since the owner answers neither until both are sent.
    with frozen(wren):
        evening.send("Wren", 3)
        hit(brannoc, "Wren", 3, "Send to Wren")
    evening.apply(wren, "Wren", 3)
    evening.apply(wren, "Wren", 3)
    with frozen(gm):
        attack(evening, wren, "Wren", 8, 3)
        attack(evening, brannoc, "Brannoc", 10, 6)


def the_recipient_undoes(evening):
    gm, wren = evening.gm, evening.wren
    evening.send("Wren", 7)
    says(wren, "7 - 1 armor")
    tap(wren, "Apply")
    says(gm, "6 damage")
    tap(wren, "Undo…")
    says(gm, "Waiting for Wren")
    evening.shows(gm)
    tap(wren, "Open")
    evening.apply(wren, "Wren", 7)


def the_sender_undoes(evening):
    gm, wren = evening.gm, evening.wren
    evening.send("Wren", 9)
    says(wren, "9 - 1 armor")
    with frozen(wren):
        tap(gm, "Undo…")
    evening.agrees()  # Her form has closed.

    # This time she has applied it, and has been hit again since.
    tap(gm, "Redo…")
    says(wren, "9 - 1 armor")
    tap(wren, "Apply")
    evening.take(wren, "Wren", 2)
    says(gm, "8 damage")
    tap(gm, "Undo…")
    tap(wren, "Undo it too")


def messages_are_forged_oversized_and_malformed(evening):
    gm, wren, brannoc = evening.pages
    raw, id_, late = evening.eavesdrop(), evening.ids["Wren"], 2**50

    def say(signer, topic, text):
        evening.run_python(brannoc, f"import sys; sys.intruder[{signer!r}].publish({topic!r}, {text}, False)")

    def report(**fields):
        return repr(json.dumps({"version": VERSION, "revision": late, **fields}))

    def is_reported(words):
        for page in gm, wren:
            dismiss(page, words)
            evening.shows(page)

    topic, payload = evening.recorded(raw)[0]
    assert raw.publish(topic, payload.ljust(MAX_MESSAGE + 2000))
    is_reported("A message was too large")
    assert raw.publish(topic, payload[:-1] + bytes([payload[-1] ^ 1]))
    is_reported(UNREADABLE)

    evening.run_python(brannoc, INTRUDER.format(fragment=evening.fragment))
    say("gm", "report", report(gone=True))
    dismiss(wren, UNREADABLE)
    for text in '\'{"version": 1, "sheets"\'', report(sheets=[]), "'[' * 100_000":
        say("self", "report", text)
        is_reported("A message could not be read")
    # Properly signed, but it is not the intruder's to say.
    say("self", "moved", repr(json.dumps({"version": VERSION})))
    sheet = {"epoch": 1, "character": {"id": id_, "name": "Wren", "hp": 1}}
    say("self", "report", report(sheets={id_: sheet}, roster=[id_]))
    request = {"id": f"{evening.fragment.split('.')[3][:10]}.1", "to": id_, "action": {"do": "take_damage"}}
    say("self", "report", report(revision=late + 1, requests=[request]))
    is_reported("One of its requests is not its own.")
    evening.run_python(brannoc, "import sys; [line.close() for line in sys.intruder.values()]")
    evening.send("Wren", 2)
    evening.apply(wren, "Wren", 2)


def one_phone_has_a_newer_scarsheet(evening):
    gm, wren, brannoc = evening.pages
    evening.run_python(wren, SET_VERSION.format(VERSION + 1))
    evening.send("Wren", 5)
    says(wren, "5 - 1 armor")
    tap(wren, "Apply")
    for page in gm, brannoc:
        says(page, NEWER)
        evening.shows(page)  # The older ones keep the copy that they had.
    says(gm, "Waiting for Wren")
    evening.count("Wren", 5)
    evening.take(brannoc, "Brannoc", 3)
    evening.shows(wren)
    # They update, and the hit is there, once.
    for page in gm, brannoc:
        evening.run_python(page, SET_VERSION.format(VERSION + 1))
    evening.broker.restart()
