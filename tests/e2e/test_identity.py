"""A real picture is shrunk by the browser, and the icons are in the page."""

import random
import struct

from playwright.sync_api import expect

from pyrules.formats.pictures import is_picture
from tests.e2e.taps import tap

UNDRAWN = "[...document.querySelectorAll('#dialog use')].filter(one => !one.getBBox().width).length"


def noise(width, height):
    """A bitmap file of the kind that compresses worst."""
    pixels = random.Random(1).randbytes(3 * width * height)
    return struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, width, height, 1, 24) + pixels


def test_a_picture_is_shrunk_and_what_is_none_is_refused(shared_page, axe):
    page = shared_page("sample=maso")
    tap(page, "Emblem or picture")
    picker = page.get_by_label("Use a picture")
    picker.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"words"})
    expect(page.get_by_role("alert")).to_contain_text("cannot read that as a picture")
    assert page.evaluate(UNDRAWN) == 0
    picker.set_input_files({"name": "a.bmp", "mimeType": "image/bmp", "buffer": noise(128, 200)})
    portrait = page.locator("#heading img")
    expect(portrait).to_have_js_property("complete", True)
    assert portrait.evaluate("image => image.naturalWidth") >= 48
    assert is_picture(portrait.get_attribute("src").removeprefix("data:image/jpeg;base64,"))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe(page) == []
