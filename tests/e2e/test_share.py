"""Characters and tables by link, QR code and file."""

import base64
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
from web.site.tools import node_modules, pinned

pytestmark = pytest.mark.xdist_group("share")  # One worker, so that one sharp screen serves every test
SCAN = """async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return jsQR(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
}"""


@pytest.fixture(scope="session")
def scan():
    """Read the QR code from a screenshot, with a decoder that shares no code with the app."""
    source = (node_modules(pinned("devDependencies")) / "jsqr/dist/jsQR.js").read_text(encoding="utf-8")

    def scan(page):
        picture = control(page, "QR code of the link", "img").screenshot()
        if not page.evaluate("'jsQR' in window"):
            page.evaluate(f"() => {{ {source} }}")
        return page.evaluate(SCAN, base64.b64encode(picture).decode())

    return scan


@pytest.fixture
def phone(shared_page):
    """A phone whose screen is sharp enough for a QR code."""
    return lambda: shared_page(device_scale_factor=3)


def share_character(page):
    tap(page, "More for this character", "Share…")
    return shared_link(page)


def test_a_character_crosses_the_table_by_qr_code_and_is_updated_or_kept_beside(
    phone, shared_page, scan, axe
):
    player, gm = phone(), shared_page()
    gm.emulate_media(color_scheme="dark")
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


def test_a_links_preview_outlasts_a_reload_until_it_is_answered(shared_page, wait_ready):
    page = shared_page()
    make(page, "Ava")
    link = share_character(page)
    close_sheets(page)
    page.goto(link)
    says(page, "Already at this table")
    page.reload()
    tap(wait_ready(page), "Keep mine")
    page.reload()
    showing(wait_ready(page), "Ava")


def test_an_older_copy_does_not_lead_with_update(page, open_app):
    player = open_app(page)
    make(player, "Ava")
    link = share_character(player)
    close_sheets(player)
    player.clock.set_system_time("2041-03-05T12:00:00")
    hurt(player, 3)
    paste(player, link)
    expect(top(player).locator(".primary")).to_have_text("Keep mine")


def test_a_link_that_opens_in_a_new_tab_joins_the_table_in_play(shared_page, open_app):
    player, gm = shared_page(), shared_page()
    make(player, "Ava")
    make(gm, "Bo")
    tab = open_app(gm.context.new_page(), share_character(player).partition("#")[2])
    tap(tab, "Add Ava")
    showing(tab, "Ava")
    expect(control(gm, "Ava")).to_be_visible()
    assert len(stored(tab)) == 1


def test_every_games_sample_goes_by_link_and_its_first_character_by_qr_code(phone, shared_page, scan):
    sender, receiver = phone(), shared_page()
    for game, title in BUILT_IN.items():
        sender.goto(f"{sender.url}#sample={game}")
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


def test_too_much_for_a_qr_code_goes_by_file_and_a_cut_link_says_so(shared_page):
    player, gm = shared_page(), shared_page()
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


def test_the_first_qr_code_is_drawn_with_the_server_gone(
    new_context, open_app, site, scan, wait_ready, problems
):
    page = open_app(new_context(device_scale_factor=3, service_workers="allow").new_page())
    make(page, "Ava")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    site.stop()
    problems.expect("ERR_CONNECTION|fetching the script")
    page.reload()
    assert share_character(wait_ready(page)) == scan(page)


def test_the_single_file_shares_a_link_that_can_be_pasted(new_context, open_app, built, shared_page, scan):
    page = new_context(device_scale_factor=3, offline=True).new_page()
    make(open_app(page, url=(built / "scarsheet.html").as_uri()), "Ava")
    link = share_character(page)
    assert scan(page) == link
    assert link.startswith("scarsheet.html#share=")
    other = shared_page()
    paste(other, link)
    tap(other, "Add Ava")
    showing(other, "Ava")
