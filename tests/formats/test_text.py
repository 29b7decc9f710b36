import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.formats.text import MAX_BYTES, decode, read_json, write_json
from tests.formats.saves import ANY_JSON

TEXT = "Zoë’s axe\n\nd8 – 1\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * (MAX_BYTES + 1), "5 MB"),
        ("é" * (MAX_BYTES + 1), "5 MB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
    ],
    ids=["bytes", "text", "picture", "cut"],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(RulesError, match=cause):
        decode(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ('{"a":\n[1,', "line 2.*ends too soon"),
        ('{"a":\n"b', "line 2.*ends too soon"),
        ("{\n“a”: 1}", "line 2.*straight double quote"),
        ('{"a": 1,}', "comma stands before"),
        ('{\n// mine\n"a": 1}', "line 2.*comment"),
        ("{} {}", "more text follows"),
        ('{"NaN": 1,\n"b": NaN}', "line 2.*not a number"),
        ("[\n\n-Infinity]", "line 3.*not a number"),
        ("[\n1e999]", "line 2.*too large"),
        pytest.param("[" + "9" * 5000 + "]", "too large", id="digits"),
        ('{"a": 1, "a": 2}', "“a” twice"),
        pytest.param("[" * 51 + "]" * 51, "50 levels", id="51 deep"),
        pytest.param('["\\\\",' * 100_000, "50 levels", id="very deep"),
    ],
)
def test_bad_json_names_its_cause(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_json(text)


def test_fifty_levels_are_read_and_brackets_in_text_do_not_count():
    text = "[" * 50 + json.dumps('\\"' + "[{" * 99) + "]" * 50
    assert read_json(text) == json.loads(text)


def test_half_a_surrogate_pair_cannot_reach_a_file():
    assert read_json('["\\ud83c\\udfb2", "\\uD83Cx", "\ud83c"]') == ["🎲", "?x", "?"]


@given(ANY_JSON)
def test_what_is_written_is_read_back(data):
    assert read_json(write_json(data)) == data


@given(st.binary() | st.text(alphabet='[]{}",:\\ u0dD9e.-+\nNa'))
def test_any_input_gives_data_that_can_be_written_or_a_clear_error(data):
    with suppress(RulesError):
        value = read_json(decode(data))
        assert json.loads(write_json(value).encode()) == value
