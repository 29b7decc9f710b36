"""What a shared address unfurls with."""

import re
import struct

import pytest

from web.site import unfurl
from web.site.cli import main
from web.site.tools import BuildError


def properties(html):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', html))


def test_the_built_page_names_a_picture_that_the_build_drew(tmp_path):
    assert main(["--quick", "--out", str(tmp_path), "--url", "https://example.org/sheet"]) == 0
    found = properties((tmp_path / "index.html").read_text("utf-8"))
    assert found["title"].startswith("Scarsheet: ")
    assert found["image"] == "https://example.org/sheet/share.png"
    assert struct.unpack(">II", (tmp_path / "share.png").read_bytes()[16:24]) == (1200, 630)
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
