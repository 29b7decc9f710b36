"""Characters and tables by link, QR code and file."""

import json
import random

import pytest
from playwright.sync_api import expect

from pyrules.games import BUILT_IN
from tests.e2e.data_steps import (
    choose_file,
    close_sheets,
    downloaded,
    hurt,
    make,
    paste,
    saved_hp,
    shared_link,
    showing,
    stored,
)
from tests.e2e.taps import control, fill, has_hp, says, tap, top
from web.site.tools import node_modules

SCAN = """async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return jsQR(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
}"""


@pytest.fixture(scope="session")
def scan():
    """Read the QR code from a screenshot, with a decoder that shares no code with the app."""
    source = (node_modules({"jsqr": "1.4.0"}) / "jsqr/dist/jsQR.js").read_text(encoding="utf-8")

    def scan(page):
        picture = control(page, "QR code of the link", "img").screenshot()
        page.evaluate(f"() => {{ {source} }}")
        return page.evaluate(SCAN, list(picture))

    return scan


@pytest.fixture
def phone(new_context, open_app):
    return lambda **options: open_app(new_context(device_scale_factor=3, **options).new_page())


def share_character(page):
    tap(page, "More for this character", "Share…")
    return shared_link(page)


def test_a_character_crosses_the_table_by_qr_code_and_is_updated_or_kept_beside(phone, scan, axe):
    player, gm = phone(), phone(color_scheme="dark")
    make(player, "Ava")
    link = share_character(player)
    assert scan(player) == link
    assert axe(player) == []

    gm.goto(link)
    says(gm, "A copy dated")
    assert not stored(gm)
    tap(gm, "Add Ava")
    showing(gm, "Ava")

    close_sheets(player)
    hurt(player, 3)
    link = share_character(player)
    paste(gm, f"Here I am: {link} see you")
    expect(top(gm)).to_contain_text("In the link")
    expect(top(gm)).to_contain_text("In this browser")
    assert axe(gm) == []
    tap(gm, "Update Ava")
    has_hp(gm, 5)
    assert saved_hp(gm) == [("Ava", 5)]

    tap(gm, "Undo: Update Ava")
    paste(gm, link)
    tap(gm, "Keep both")
    showing(gm, "Ava 2")
    assert saved_hp(gm) == [("Ava", 8), ("Ava 2", 5)]


def test_a_links_preview_outlasts_a_reload_until_it_is_answered(phone, wait_ready):
    page = phone()
    make(page, "Ava")
    link = share_character(page)
    close_sheets(page)
    page.goto(link)
    says(page, "Already at this table")
    page.reload()
    tap(wait_ready(page), "Keep mine")
    page.reload()
    showing(wait_ready(page), "Ava")


def test_an_older_copy_does_not_lead_with_update(phone):
    player = phone()
    make(player, "Ava")
    link = share_character(player)
    close_sheets(player)
    player.clock.set_system_time("2041-03-05T12:00:00")
    hurt(player, 3)
    paste(player, link)
    expect(top(player).locator(".primary")).to_have_text("Keep mine")


def test_a_link_that_opens_in_a_new_tab_joins_the_table_in_play(phone, open_app):
    player, gm = phone(), phone()
    make(player, "Ava")
    make(gm, "Bo")
    tab = open_app(gm.context.new_page(), share_character(player).partition("#")[2])
    tap(tab, "Add Ava")
    showing(tab, "Ava")
    expect(control(gm, "Ava")).to_be_visible()
    assert len(stored(tab)) == 1


def test_every_games_sample_goes_by_link_and_its_first_character_by_qr_code(phone, scan, site):
    sender, receiver = phone(), phone()
    for game, title in BUILT_IN.items():
        sender.goto(f"{site.url}#sample={game}")
        showing(sender, f"{title} sample")
        assert share_character(sender) == scan(sender)
        close_sheets(sender)
        tap(sender, "Menu", "Share this table")
        link = shared_link(sender)
        close_sheets(sender)
        receiver.goto(link)
        tap(receiver, "Take in 1 table")
        showing(receiver, f"{title} sample")
        key = f"scarsheet:table:sample-{game}"
        assert json.loads(stored(receiver)[key])["table"] == json.loads(stored(sender)[key])["table"]


def test_too_much_for_a_qr_code_goes_by_file_and_a_cut_link_says_so(phone):
    player, gm = phone(), phone()
    make(player, "Ava")
    tap(player, "Edit")
    fill(player, "Notes", random.Random(1).randbytes(4000).hex())
    tap(player, "Save")
    link = share_character(player)
    says(player, "too large for a QR code")
    gm.goto(link[:-30])
    says(gm, "cut short")
    tap(gm, "Dismiss")
    choose_file(gm, downloaded(player, "Save as file").path().read_bytes())
    tap(gm, "Add Ava")
    showing(gm, "Ava")


def test_the_first_qr_code_is_drawn_with_the_server_gone(phone, site, scan, wait_ready, problems):
    page = phone(service_workers="allow")
    make(page, "Ava")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    site.stop()
    problems.expect("ERR_CONNECTION|fetching the script")
    page.reload()
    assert share_character(wait_ready(page)) == scan(page)


def test_the_single_file_shares_a_link_that_can_be_pasted(new_context, open_app, built, phone, scan):
    page = new_context(device_scale_factor=3, offline=True).new_page()
    make(open_app(page, url=(built / "scarsheet.html").as_uri()), "Ava")
    link = share_character(page)
    assert scan(page) == link
    assert link.startswith("scarsheet.html#share=")
    other = phone()
    paste(other, link)
    tap(other, "Add Ava")
    showing(other, "Ava")
