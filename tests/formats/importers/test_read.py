import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.formats.importers import read
from pyrules.games.dungeon_world import GAME
from tests.formats.importers.exports import SCORES, actor, imported, item, npc, paper
from tests.rules.engine.test_scenarios import JSON, places

BLOCK = "Doppelgänger Solitary, Devious\nDagger (d6 damage) 12 HP 0 Armor\nClose\nIt’s you."
TEXTS = [BLOCK, *(json.dumps(data, indent=1) for data in (actor(), npc(), paper()))]


@pytest.mark.parametrize("export", [actor(), paper()])
def test_both_tools_give_the_same_character(export):
    odile, doubts = imported(export)
    expected = {"class": "cleric", "level": 2, "xp": 4, "hp": 11, "max_hp": 20, "armor": 2, "damage": "d6"}
    expected |= {"max_load": 11, "weight": 5, "coins": 31, "debilities": ["sick"], **SCORES}
    expected |= {"race": "Dwarf", "alignment": "Good: Share your bread", "look": "Kind eyes"}
    assert {key: odile.report()[key] for key in expected} == expected
    assert (odile.edited({"con": 13}).max_hp, doubts) == (21, "")


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n"])
def test_however_the_file_was_saved(text, encoding, line_end):
    assert read(f"\n{text}\n".replace("\n", line_end).encode(encoding)) == read(text)


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_letter_case_changes_only_letter_case(text, change):
    changed = change(text).replace("NULL", "null").replace("TRUE", "true").replace("FALSE", "false")
    clean, other = (GAME.character.create(read(one).characters[0].fields) for one in (text, changed))
    assert str(other.report()).lower() == str(clean.report()).lower()


@pytest.mark.parametrize("text", TEXTS)
def test_inside_a_chats_code_fence(text):
    assert read(f"```json\n{text}\n```\n") == read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("Dear diary, I have 3 HP left.", "No stat block"),
        ("%PDF-1.7", "a document"),
        ("Ankheg\nArmor Class 14\nHit Points 39 (6d10 + 6)", "No stat block"),
        (TEXTS[1][:200], "ends too soon"),
        ("// Odile\n" + TEXTS[1], "comment"),
        ("[]", "no character"),
        ('{"game": "maso"}', "scenario"),
        ('{"format": "scarsheet-backup"}', "backup"),
        ("[" * 51 + "]" * 51, "nested"),
        pytest.param("x" * (5 * 2**20 + 1), "5 MB", id="large"),
        pytest.param("1 HP " * 6000, "too much", id="many figures"),
        pytest.param("[" + "{}," * 50_001 + "0]", "50000 objects", id="many objects"),
    ],
)
def test_refusals_name_their_cause(text, message):
    with pytest.raises(RulesError, match=message):
        read(text)


def test_a_missing_name_or_hp_is_said():
    _, doubts = imported(paper(displayName=None, stats={"currentHP": None}))
    assert doubts == "No name was found\nNo current HP was found, so it starts full"


def assert_imports_or_refuses(text):
    try:
        characters = read(text).characters
    except RulesError:
        return
    for one in characters:
        json.dumps(GAME.character.create(one.fields).report(), allow_nan=False)
        assert all(len(line) <= 160 for line in (*one.understood, *one.not_understood))


WORDS = [
    *BLOCK.split(),
    "Horde",
    "Group,",
    "Instinct:",
    "•",
    "\n",
    "(",
    ")",
    "HP",
    "0",
    "99999999",
    ",",
    "b[2d6",
]


@pytest.mark.slow
@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from([*WORDS, "3 HP 1 Armor", "(d8)"]), max_size=30).map(" ".join))
def test_any_text_is_imported_or_refused(text):
    assert_imports_or_refuses(text)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from([actor(item("Glow", "spell", rollFormula="d4")), npc(), paper()]), st.data())
def test_an_export_with_any_value_replaced_is_imported_or_refused(export, data):
    export = copy.deepcopy(export)
    found = list(places(export))
    container, key = found[data.draw(st.integers(0, len(found) - 1))]
    container[key] = data.draw(JSON)
    assert_imports_or_refuses(json.dumps(export))
