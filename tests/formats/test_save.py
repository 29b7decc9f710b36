import json

import pytest

from pyrules import RulesError
from pyrules.formats.save import RawSave
from pyrules.formats.save_checks import NewerVersionError
from pyrules.formats.save_version import MAX_WRITERS, SaveVersion
from pyrules.games import load_game
from tests.formats.saves import act, played


def opened(data):
    return RawSave.parse(json.dumps(data)).open(load_game("roll-1"))


def test_a_save_reads_back_the_same_and_can_be_undone():
    text = played().text()
    save = opened(json.loads(text))
    assert save.text() == text
    assert save.history.undo(save.table)[0].characters["Ava"].hp == 8


def test_only_a_changed_character_gets_a_new_revision_and_date():
    assert json.loads(played().text())["revisions"] == {
        "Ava": {"revision": 2, "time": 2000},
        "Zoë 🎲": {"revision": 1, "time": 1000},
    }


def test_an_unchanged_character_is_not_dumped_again():
    before = played()
    after = act(before, 3000, do="edit", who="Ava", set={"hp": 1})
    assert after.parts["Zoë 🎲"].json is before.parts["Zoë 🎲"].json


def levels(data):
    table, history = data["table"], data["history"]
    return (
        data,
        table,
        table["state"],
        table["characters"][0],
        data["revisions"]["Ava"],
        history,
        history["done"][0],
    )


def test_unknown_fields_survive_at_every_level():
    data = json.loads(played().text())
    for number, level in enumerate(levels(data)):
        level["later"] = {"kept": [number]}
    again = json.loads(act(opened(data), 3000, do="edit", who="Ava", set={"hp": 1}).text())
    assert [level["later"] for level in levels(again)] == [{"kept": [number]} for number in range(7)]


def test_a_newer_version_is_told_from_damage():
    with pytest.raises(NewerVersionError):
        opened({"format": "scarsheet-table", "version": 2, "table": "anything"})


def test_a_table_holds_500_characters_and_no_more():
    data = json.loads(played().text())
    data["table"]["characters"] = [{"id": str(number), "name": "Rat"} for number in range(500)]
    assert len(opened(data).table.characters) == 500
    data["table"]["characters"].append({"id": "more", "name": "Rat"})
    with pytest.raises(RulesError, match="500 characters at most"):
        opened(data)


def test_lineage_tells_a_later_save_from_one_that_parted_ways():
    root = SaveVersion(0, 0, {}).next("a", 1)
    left, right = root.next("a", 2), root.next("b", 2).next("b", 3)
    assert left.includes(root)
    assert right.includes(root)
    assert not right.includes(left)
    assert not left.includes(right)
    assert (right.outranks(left), left.outranks(right)) == (True, False)


def test_lineage_stays_small_and_still_includes_what_it_forgot():
    later = first = SaveVersion(0, 0, {}).next("first", 1)
    for number in range(50):
        later = later.next(str(number), 2)
    assert len(later.writers) == MAX_WRITERS
    assert (later.includes(first), first.includes(later)) == (True, False)


def test_a_damaged_undo_step_cannot_make_a_save_that_will_not_open():
    data = json.loads(played().text())
    data["history"]["done"][0]["patch"]["Ava"]["id"] = []
    save = opened(data)
    with pytest.raises(RulesError, match="damaged"):
        save.after(*save.history.undo(save.table), 3000)
