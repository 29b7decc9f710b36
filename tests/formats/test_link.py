import base64
import textwrap
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.formats.backup import Backup
from pyrules.formats.link import is_link, read_link, write_fragment
from tests.formats.saves import played

PACKED = played().raw()
FRAGMENT = write_fragment(Backup([PACKED], 5000))
LINK = f"https://example.org/scarsheet/#{FRAGMENT}"
CLEAN = Backup([PACKED.without_history()], 5000)


@pytest.mark.parametrize(
    "text",
    [
        FRAGMENT,
        LINK,
        f"Here is my table: {LINK} see you on Friday",
        f"<{LINK}>.",
        LINK.replace("#share=", "%23share%3D"),
        "\r\n> ".join([LINK[:60], *textwrap.wrap(LINK[60:], 60)]),
    ],
    ids=["fragment", "link", "message", "brackets", "escaped", "quoted mail"],
)
def test_a_link_is_read_as_people_paste_it(text):
    assert is_link(text)
    assert read_link(text) == CLEAN


@pytest.mark.parametrize("text", [LINK[:-10], LINK.lower(), "#share="], ids=["cut", "lower case", "empty"])
def test_a_spoilt_link_says_so(text):
    with pytest.raises(RulesError, match="cut short or was changed"):
        read_link(text)


def test_a_link_is_limited_while_it_unpacks():
    link = "#share=" + base64.urlsafe_b64encode(zlib.compress(b" " * 60_000_000, 1)).decode()
    tracemalloc.start()
    with pytest.raises(RulesError, match="more than 5 MB"):
        read_link(link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


@given(st.integers(0, len(FRAGMENT) - 1), st.text(max_size=3))
def test_a_changed_link_is_never_misread(at, text):
    with suppress(RulesError):
        assert read_link(FRAGMENT[:at] + text + FRAGMENT[at + 1 :]) == CLEAN
