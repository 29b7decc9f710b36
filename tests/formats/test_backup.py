import json

import pytest

from pyrules import RulesError
from pyrules.formats.backup import Backup, is_backup, of_characters, read_backup
from pyrules.formats.save import verify
from pyrules.formats.text import MAX_BYTES
from pyrules.games import load_game
from tests.formats.saves import act, played

PACKED = played().raw()
TEXT = Backup([PACKED], 5000).text()
PRETTY = json.dumps(json.loads(TEXT), indent=2, ensure_ascii=False)


@pytest.mark.parametrize(
    "data",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        PRETTY.replace("\n", "\r\n\r\n").encode("utf-16"),
        PRETTY.encode("utf-16-be"),
        f"\n```json\n{PRETTY}\n```\n",
    ],
    ids=["clean", "mark", "windows", "unmarked", "fenced"],
)
def test_a_backup_is_read_however_it_was_saved(data):
    assert read_backup(data) == Backup([PACKED], 5000)


@pytest.mark.parametrize(
    "text", [TEXT.upper(), TEXT.replace('"hp"', '"HP"'), TEXT.replace("history", "History")]
)
def test_changed_letter_case_is_named(text):
    assert is_backup(text)
    try:
        backup = read_backup(text)
        reason = backup.unread[0].reason if backup.unread else verify(backup.tables[0], load_game("roll-1"))
    except RulesError as error:
        reason = str(error)
    assert "letter case" in reason


def test_the_rescue_download_gives_its_tables_and_names_the_damaged():
    keys = {
        "scarsheet:last": "crew",
        "scarsheet:table:crew": PACKED.text(),
        "scarsheet:table:cut": PACKED.text()[:200],
        "scarsheet:table:gone": PACKED.text(),
        "scarsheet:deleted:gone": "1",
    }
    backup = read_backup(json.dumps({"format": "scarsheet-storage", "version": 1, "keys": keys}))
    assert backup.tables == [PACKED]
    assert [(one.name, "ends too soon" in one.reason) for one in backup.unread] == [("Roll 1", True)]


def test_a_set_aside_save_is_tried_again_on_reading():
    assert read_backup(Backup([]).text([PACKED.text()])).tables == [PACKED]


def test_a_backup_of_over_five_megabytes_keeps_its_log():
    heavy = PACKED.but(history={"done": [{"title": "é" * (MAX_BYTES // 2)}]})
    (table,) = read_backup(Backup([heavy]).text().encode()).tables
    assert table == heavy


def test_a_shared_character_takes_nothing_else_of_the_table():
    text = of_characters(played(), ["Ava"], 5000).text()
    backup = read_backup(text)
    assert (backup.characters_only, backup.tables[0].time_of("Ava")) == (True, 2000)
    assert "Zoë" not in text


def test_only_a_web_address_is_taken_as_a_site():
    assert (
        read_backup(Backup([PACKED], site="https://example.org/s/").text()).site == "https://example.org/s/"
    )
    assert read_backup(Backup([PACKED], site="javascript:alert(1)").text()).site == ""


def test_a_number_that_no_play_could_make_is_refused():
    raw = PACKED.with_table(characters=[{"id": "a", "name": "Ava", "skills": {"Boxing": 10**12}}])
    with pytest.raises(RulesError, match=r"Ava.*whole number"):
        verify(raw, load_game("roll-1"))


@pytest.mark.parametrize(
    ("id_", "update", "expected"),
    [
        ("Ava", True, {"Ava": ("Ava", 1)}),
        ("Ava", False, {"Ava": ("Ava", 3), "new1": ("Ava 2", 1)}),
        ("far", False, {"Ava": ("Ava", 3), "far": ("Ava", 1)}),
    ],
)
def test_a_received_character_updates_or_joins_in_one_undo_step(id_, update, expected):
    before = played()
    after = act(before, 1, do="receive", characters=[{"id": id_, "name": "Ava", "hp": 1}], update=update)
    found = {one.id: (one.name, one.hp) for one in after.table.characters.values() if "Ava" in one.name}
    assert found == expected
    assert after.history.undo(after.table)[0].dump() == before.table.dump()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "A" * 5000}, "Name is far longer"),
        ({"effects": [{"name": "Wet"}] * 5000}, "far more entries"),
        ({"skills": {str(n): 1 for n in range(5000)}}, "far more entries"),
    ],
)
def test_a_text_or_list_that_no_play_could_make_is_refused(fields, cause):
    with pytest.raises(RulesError, match=cause):
        verify(PACKED.with_table(characters=[{"id": "a", "name": "Ava"} | fields]), load_game("roll-1"))


def test_a_save_that_is_nested_to_the_limit_does_not_spoil_the_backup_that_holds_it():
    deep = PACKED.but(later=json.loads("[" * 49 + "]" * 49))
    (table,) = read_backup(deep.text()).tables
    assert read_backup(Backup([table]).text()).tables[0].data["later"] == deep.data["later"]
