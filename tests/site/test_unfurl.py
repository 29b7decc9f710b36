"""What a shared address unfurls with."""

import re
import struct
import zlib

import pytest

from web.site import unfurl
from web.site.cli import main
from web.site.tools import BuildError


def properties(html):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', html))


def row_of(png, y):
    """One row of a picture 1200 pixels wide, as PNG's filter leaves it."""
    pixels, length = zlib.decompressobj().decompress(png.partition(b"IDAT")[2]), 1 + 4 * 1200
    return pixels[y * length : (y + 1) * length]


def test_the_built_page_names_a_picture_that_the_build_drew(tmp_path):
    assert main(["--quick", "--out", str(tmp_path), "--url", "https://example.org/sheet"]) == 0
    found = properties((tmp_path / "index.html").read_text("utf-8"))
    assert found["title"].startswith("Scarsheet: ")
    assert found["image"] == "https://example.org/sheet/share.png"
    png = (tmp_path / "share.png").read_bytes()
    assert struct.unpack(">II", png[16:24]) == (1200, 630)
    # Without its font, the picture would be drawn with no words and no error.
    assert [len(set(row_of(png, y))) > 20 for y in (270, 350, 445, 503)] == [False, True, True, True]
    assert "share.png" not in (tmp_path / "worker.js").read_text("utf-8")


def test_without_an_address_there_is_a_title_and_no_picture():
    found = properties(unfurl.tags({"name": 'Our "club"'}, ""))
    assert found["title"] == "Our &quot;club&quot;"
    assert "image" not in found


@pytest.mark.parametrize(
    "url", ["example.org/sheet", "https://", "https://example.org/#sample=maso", "http://["]
)
def test_an_address_that_is_not_whole_is_explained(url):
    with pytest.raises(BuildError, match="whole address"):
        unfurl.tags({}, url)
