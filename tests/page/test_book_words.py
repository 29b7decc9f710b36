"""The words that the build takes from npm, as the page looks them up and shows them."""

import json
from unittest.mock import AsyncMock

import pytest

from tests.page.browserless import sample
from web.app.games.dungeon_world import book_words as lookups
from web.app.platform import packages
from web.site import book
from web.site.tools import BuildError


@pytest.mark.parametrize(
    ("class_", "move", "band", "holds", "lacks"),
    [
        ("", "Hack and Slash", "10+", ["avoid their attack", "+1d6"], ["7–9"]),
        ("", "Hack and Slash", "7-9", ["makes an attack"], ["+1d6"]),
        ("", "Discern Realities", "12+", ["three questions", "+1 forward"], ["only one"]),
        ("", "Discern Realities", "7-9", ["only one", "+1 forward"], ["three"]),
        ("", "Parley", "7-9", ["promise first", "assurance"], []),
        ("", "Parley", "10+", ["promise first"], ["assurance"]),
        ("", "Outstanding Warrants", "7-9", ["recognizes you", "complication"], []),
        ("", "Undertake a Perilous Journey", "10+", ["quartermaster", "trailblazer", "scout"], ["expected"]),
        ("", "Last Breath", "6-", ["sealed", "tell you when"], ["bargain"]),
        ("bard", "Arcane Art", "7-9", ["unwanted attention"], ["selected effect"]),
        ("cleric", "Turn Undead", "7-9", ["within reach", "Aggression"], ["daze"]),
        ("fighter", "Evil Eye", "10+", ["hold 2", "eye contact"], ["hold 1", "threat"]),
        ("paladin", "I Am the Law", "6-", ["-1 forward"], ["choose one"]),
        ("ranger", "Called Shot", "7-9", ["Arms: They drop"], ["your damage"]),
        ("ranger", "Called Shot", "10+", ["Arms: They drop", "your damage"], []),
        ("wizard", "Greater Empowered Magic", "12+", ["for free"], ["7–9"]),
        ("wizard", "Cast a Spell", "7-9", ["choose one"], ["Note that"]),
    ],
)
def test_a_result_has_its_own_sentences(book_words, class_, move, band, holds, lacks):
    result = book_words.move_words(class_, move).result(band)
    assert [part for part in (*holds, *lacks) if part in result] == holds


def test_the_packages_faults_are_mended(book_words):
    words = book_words.move_words
    assert "quest" not in words("cleric", "Divine Protection").text
    assert "quest" in words("paladin", "Divine Protection").text
    assert "A summary" in book_words.shown(words("bard", "Con"))
    assert "summary" not in book_words.shown(words("bard", "Eldritch Tones"))
    assert words("wizard", "Ritual").text.count("a lot of money") == 1
    assert [len(words(*move).options) for move in (("wizard", "Prepare Spells"), ("bard", "Arcane Art"))] == [
        3,
        4,
    ]
    ranger = book_words.playbook_words("ranger")
    assert [bond.count(book_words.BLANK) for bond in ranger.bonds] == [1] * 4
    assert ranger.bonds_summarised
    assert min(len(row) for row in book_words.playbook_words("paladin").looks) == 2


def test_words_are_shown_as_text_with_their_bold_type_and_lists():
    words = lookups.Words(["When you **act** <i>now</i>:", ["one & two"]])
    assert lookups.shown(words) == (
        "<div class='dw-words'><p>When you <b>act</b> &lt;i&gt;now&lt;/i&gt;:</p>"
        "<ul><li>one &amp; two</li></ul></div>"
    )
    assert words.text == "When you act <i>now</i>:\n• one & two"


def test_a_failed_download_says_so_and_can_be_tried_again(monkeypatch):
    content = json.dumps({"moves": {"": {"Volley": {"blocks": ["Shoot."]}}}}).encode()
    monkeypatch.setattr(packages, "fetch_asset", AsyncMock(side_effect=[packages.PackageError(), content]))
    monkeypatch.setattr(packages, "unpack", AsyncMock())
    session = sample("dungeon-world")
    session.call(lookups.load)
    assert "could not be downloaded" in lookups.shown(lookups.move_words("", "Volley"))
    session.call(lookups.load)
    assert lookups.move_words("", "Volley").text == "Shoot."
    assert not lookups.status()
    lookups.install(None)


def test_a_package_with_another_hash_stops_the_build(tmp_path):
    (tmp_path / "other.tgz").write_bytes(b"something else")
    with pytest.raises(BuildError, match="not the pinned sha512-BkEl"):
        book.data_file(tmp_path / "other.tgz")
