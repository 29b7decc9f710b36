"""One monster, in the many ways that people type, paste and save it. All of it is model-written."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.formats.importers import read
from pyrules.games.dungeon_world import GAME
from pyrules.games.dungeon_world.fighting import usual_attack
from tests.rules.support import after

CASES = json.loads(Path(__file__).with_name("reading.json").read_text("utf-8"))
AVA = {"Ava": {"max_hp": 20, "base_armor": 3}}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("line") or case["block"])
def test_the_hp_that_is_lost(case):
    characters, action = AVA, {"do": "take_damage", "who": "Ava", "damage": case.get("line")}
    if "block" in case:
        (one,) = read(case["block"]).characters
        assert [one.fields[key] for key in ("name", "max_hp", "base_armor")] == [
            case[key] for key in ("name", "max_hp", "armor")
        ]
        characters, action = AVA | {"It": one.fields}, {"do": "attack", "who": "It", "target": "Ava"}
    assert (
        after("dungeon-world", characters, action | {"dice": case["dice"]})["Ava"]["hp"] == 20 - case["lost"]
    )


def in_brief(one):
    monster = GAME.character.create(one.fields)
    return (
        monster.name,
        monster.max_hp,
        monster.armor,
        str(usual_attack(monster, None)) if monster.damage else "",
    )


HEAD = "Fen Lurker\nSolitary, Large\n"
FIGURES = "Tongue (d8+1 damage) 14 HP 1 Armor"
BLOCKS = {
    "d8+1": [
        HEAD + "Tongue (d8+1 damage), 14 HP, and 1 Armor",
        HEAD + "Tongue (d8+1 damage) 14 hit points & 1 armour",
        HEAD + "Tongue (d8+1 damage) 14 HP with 1 Armor",
        HEAD + "Tongue (d8+1 damage) (14 HP, 1 Armor)",
        HEAD + "Tongue (d8+1 damage) [14 HP] [1 Armor]",
        HEAD + "Tongue d8+1 - 14 HP - 1 Armor - Close",
        HEAD + "Tongue – d8+1 – 14 HP – 1 Armor",
        HEAD + "Tongue: 1d8 + 1 dmg | HP 14 | Armor 1",
        HEAD + "Tongue [[1d8+1]] HP=14 Armor=1",
        HEAD + "Tongue (d8 damage +1) 14HP/1Armor",
        HEAD + "14 HP 1 Armor\nStun Baton (d8+1 damage)",
        HEAD + "1 Armor\nTongue (d8+1 damage)\n14 HP",
        HEAD + "Armor: 1\nDamage: d8+1\nHealth: 14",
        HEAD + "HP: 14\nArmor: 1\nInstinct: To lurk\nDamage: d8+1",
        HEAD + "Attack: Tongue\nDamage: d8+1\nHP: 14\nArmor: 1",
        HEAD + "HP: 14\nArmor: 1\nDamage: d8+1\nAttack: Tongue",
        HEAD + "HP: 9\nMax HP: 14\nArmor: 1\nDamage: d8+1",
        HEAD + "- HP: 14\n- Armor: 1\n- Damage: d8+1",
        HEAD + "* 14 HP\n* 1 Armor\n* Tongue (d8+1 damage)",
        HEAD + "* Tongue (d8+1 damage)\n* 14 HP\n* 1 Armor",
        HEAD + "| HP | Armor | Damage |\n|---|---|---|\n| 14 | 1 | d8+1 |",
        HEAD + "| HP | 14 |\n|---|---|\n| Armor | 1 |\n| Damage | d8+1 |",
        HEAD + FIGURES + "\nClose\nStunning to behold, it takes the best of the catch.",
        "Fen Lurker\nUndead, Solitary\n" + FIGURES,
        "Fen Lurker\nUndead, Slimy\n" + FIGURES,
        "Fen Lurker\nSolitary Large\n" + FIGURES,
        "Fen Lurker (Undead, Solitary; Large) " + FIGURES,
        "Fen Lurker - Solitary, Large - " + FIGURES,
        "Fen Lurker: " + FIGURES,
        "Fen Lurker, Tongue d8+1, 14 hp, 1 armor",
        "Fen Lurker: 14 HP, 1 Armor, d8+1 damage",
        "Fen Lurker (14 HP, 1 Armor, d8+1 damage)",
        "Fen Lurker 14hp 1armor d8+1",
        "Fen Lurker\n" + FIGURES + "\nSolitary, Large",
        "Fen Lurker\nTongue (d8+1 damage)\nSolitary, Large\n14 HP 1 Armor",
        "Fen Lurker: Solitary, Large. Instinct: to lurk. " + FIGURES,
        "Fen Lurker: solitary, large.\nInstinct: to lurk.\n" + FIGURES,
        "Fen Lurker: big, wet. Instinct: to lurk " + FIGURES,
        '---\nname: "Fen Lurker"\nhp = 14\narmor: 1\ndamage: "d8+1"\ntags: [solitary, large]\n---',
        "Name: Fen Lurker\nType: beast\nHP: 14\nArmor: 1\nDamage Die: d8+1\nIgnores armor: no",
        "Fen Lurker\nA wet thing that hunts.\n14 HP 1 Armor d8+1 damage",
        "Fen Lurker\nSolitary\nIts health, size, and armor vary.\n" + FIGURES,
        "1. Fen Lurker: 14 HP, one Armor, d8+1",
        "- Fen Lurker: 14 HP, 1 Armor, d8+1, messy",
        "&lt;h2&gt;Fen Lurker&lt;/h2&gt;" + FIGURES,
        "name: Fen Lurker\nhp: 14\narmor: 1\ndamage: d8+1\ntags: solitary, large",
        "**Fen Lurker** _(Solitary, Large)_\n> **HP:** 14 **Armor:** 1\n> **Damage:** `d8+1`",
        "\\#\\# Fen Lurker\n\\*Solitary, Large\\*\nTongue \\[d8\\+1 damage\\]\\\n14 HP 1 Armor",
        "# [Fen Lurker](https://example.org/fen)\n***\nSolitary, Large\n" + FIGURES,
        "[b]Fen Lurker[/b]\n[i]Solitary[/i]\n" + FIGURES,
        "Fen Lurker<br>Solitary,&nbsp;Large<br/>Tongue (d8&#43;1 damage) 14 HP 1 Armor",
        "<!DOCTYPE html><html><head><title>Swamp</title><style>p{color:red}</style></head><body>\n"
        '<div class="m"><h3>Fen Lurker</h3>\n<span>Solitary, Large</span><span>Tongue (d8+1 damage)</span>'
        "<span>14 HP</span><span>1 Armor</span></div></body></html>",
        "<table>\n<tr>\n <th>Name</th>\n <th>HP</th>\n <th>Armor</th>\n <th>Damage</th>\n</tr>\n"
        "<tr>\n <td>Fen Lurker</td>\n <td>14</td>\n <td>1</td>\n <td>d8+1</td>\n</tr></table>",
        "Name\tHP\tArmor\tDamage\r\nFen Lurker\t14\t1\td8+1\r\n\t\t\t\r\n",
        '"Monster";"Hit Points";"Armour";"Dmg"\n"Fen Lurker";"14,0";"1";"d8+1"',
        "sep=;\nName;HP;Armor;Damage\nFen Lurker;14;1;d8+1",
        " name , max_hp , armor , attack \n Fen Lurker , 14.0 , 1 , Tongue (d8+1 damage)",
        "| **Name** | HP | Armor | Damage |\n|:--|--:|:-:|---|\n| **Fen Lurker** | 14 | 1 | d8\\+1 |",
        "Name | HP | Armor | Damage\n--- | --- | --- | ---\nFen Lurker | 9/14 | 1 | d8+1",
        ",HP,Armor,Damage\nFen Lurker,14 HP,1 Armor,d8+1 damage",
    ],
    "d8+1, 2 piercing": [
        HEAD + FIGURES + "\nGrabby, Very wet, Piercing 2",
        HEAD + FIGURES + "\nVery grabby, 2 Piercing",
        HEAD + FIGURES + "\nClose\n2 piercing",
        HEAD + FIGURES + "\nClose; Messy; 2 piercing",
        HEAD + FIGURES + "\nClose range, two piercing",
        HEAD + FIGURES + "\nPiercing: 2",
        HEAD + FIGURES + "\nSpecial Qualities: Slime\nClose, 2 piercing",
        HEAD + FIGURES + "\nClose Messy and 2 piercing",
        HEAD + FIGURES + "\nClose, grabs and holds its prey, 2 piercing",
        HEAD + FIGURES + "\nPiercing 2",
        HEAD + FIGURES + "\nTags: grabby, armor piercing 2",
        HEAD + FIGURES + " (close, 2 piercing)",
        HEAD + "Tongue (d8+1 damage), grabby, 2 piercing, 14 HP, 1 Armor",
        HEAD + "Tongue (close, 2 piercing) d8+1 damage 14 HP 1 Armor",
        HEAD + "Tongue d8+1 acid damage, piercing 2\n14 HP 1 Armor",
        HEAD + "Tongue (d8+1 damage, 2 piercing) 14 HP 1 Armor\nClose, 2 piercing",
        "Fen Lurker\n2 piercing, Solitary\n" + FIGURES,
        "Fen Lurker\nSolitary, Undead, Piercing 2\n" + FIGURES,
        'Name,Tags,HP,Armor,Attack,Damage\nFen Lurker,"Solitary, 2 piercing",14,1,Tongue,d8+1',
        "Name,HP,Armor,Damage,Piercing,Ignores Armor\nFen Lurker,14,1,d8+1,2,FALSE",
    ],
    "d8+1, ignores armor": [
        "Fen Lurker Solitary, Ignores Armor " + FIGURES,
        HEAD + FIGURES + "\nGrabby, ignoring armour.",
        HEAD + "14 HP 1 Armor\nTongue d8+1 which ignores armor",
        "Name,HP,Armor,Damage,Ignores armor?\nFen Lurker,14,1,d8+1,yes",
    ],
    "d8+1, stun": [HEAD + FIGURES + "\nClose, Stun", HEAD + "Tongue d8+1 stun damage 14 HP 1 Armor"],
    "d8+d4+1": [HEAD + FIGURES + "\nClose, +1d4 damage", "Fen Lurker\nGroup, +d4 damage\n" + FIGURES],
    "b[2d8]+1": [
        HEAD + "Tongue (2d8+1 damage, take the better) 14 HP 1 Armor",
        HEAD + "Tongue (2d8+1 damage) (take the higher) 14 HP 1 Armor",
        HEAD + "Tongue (2d8+1 damage) 14 HP 1 Armor\nClose, Keep highest",
        HEAD + "Tongue d8, roll twice and take the better\n14 HP 1 Armor\nClose, damage +1",
        HEAD + "Tongue best of 2d8+1 14 HP 1 Armor",
        HEAD + "Tongue d8+1 with advantage, 14 HP, 1 Armor",
        HEAD + "14 HP 1 Armor\nDamage: 2d8kh1+1",
        HEAD + "Tongue b\\[2d8\\]\\+1 damage 14 HP 1 Armor",
    ],
    "3d6kh2": [
        HEAD + "Tongue 3d6 drop lowest 14 HP 1 Armor",
        HEAD + "Tongue (best two of 3d6) 14 HP 1 Armor",
    ],
    "{d8,d6}kh": [HEAD + "Tongue {1d8,1d6}kh 14 HP 1 Armor"],
    "3": [
        HEAD + "Tongue (3 damage) 14 HP 1 Armor",
        HEAD + "HP: 14\nArmor: 1\nDamage: 3",
        HEAD + "Tongue - 3 damage - 14 HP - 1 Armor",
    ],
}
WRITTEN = [(line, text) for line, texts in BLOCKS.items() for text in texts]


@pytest.mark.parametrize(("line", "text"), WRITTEN)
def test_it_is_read_rightly_with_nothing_left_over(line, text):
    (one,) = read(text).characters
    assert (in_brief(one), one.not_understood) == (("Fen Lurker", 14, 1, line), [])


@pytest.mark.parametrize(("line", "text"), [one for one in WRITTEN if "<!" not in one[1]])
def test_and_so_are_several_in_a_row(line, text):
    names = ["Fen Lurker", "Large Spider", "Unit 7", "The Grey One"]
    found = read("\n\n".join(text.replace(names[0], name) for name in names)).characters
    assert list(map(in_brief, found)) == [(name, 14, 1, line) for name in names]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + "Tongue d8+1 doubled\n14 HP 1 Armor", "doubled"),
        (HEAD + "14 HP 1 Armor\nTongue d8+1 x2", "x2"),
        (HEAD + "14 HP 1 Armor\nTongue d8+1 per head", "per head"),
        (HEAD + "Tongue (d8+1 damage) twice 14 HP 1 Armor", "twice"),
        (HEAD + "Tongue d8+1 piercing 14 HP 1 Armor", "piercing"),
        (HEAD + FIGURES + " (3 against arrows)", "3 against arrows"),
        (HEAD + FIGURES + "\nClose, 1 peircing", "1 peircing"),
        (HEAD + FIGURES + "\nClose, Double damage", "Double damage"),
        (HEAD + FIGURES + "\nClose, Halves armor", "Halves armor"),
        (HEAD + FIGURES + "\nClose, +2 damage vs elves", "vs elves"),
        (HEAD + FIGURES + "\nClose, Ignores armor when wet", "when wet"),
        (HEAD + FIGURES + "\nClose, not stun", "not stun"),
        (HEAD + FIGURES + "\nClose, does not ignore armor", "does not ignore armor"),
        (HEAD + "Tongue (d8+1 damage) cannot stun 14 HP 1 Armor", "cannot stun"),
        ("Fen Lurker\nGroup, never ignores armor\n" + FIGURES, "never ignores armor"),
        (HEAD + FIGURES + "\nClose, Keep highest", "Keep highest"),
        (HEAD + FIGURES + "\nClose, +1 armor", "+1 armor"),
        (HEAD + FIGURES + "\nClose\nSpecial Qualities: Ignores armor", "Ignores armor"),
        (HEAD + FIGURES + "\nClose\nIt hums. Its barbs have 2 piercing.", "2 piercing"),
        (HEAD + FIGURES + "\nClose\nClaw (d6 damage)", "Claw (d6 damage)"),
        (HEAD + FIGURES + "\nTreasure: 2d6 coins", "Treasure: 2d6"),
        (HEAD + "Tongue (d8+1 damage) or Claw (d6 damage), ignores armor 14 HP 1 Armor", "ignores armor"),
        (HEAD + "Tongue d8+1\nClaw d6\n14 HP 1 Armor", "Claw d6"),
        ("Fen Lurker\nLevel 2, 14 HP, 1 Armor, d8+1 damage", "Level 2"),
        ("Fen Lurker\nSolitary, Ignroes armor\n" + FIGURES, "Ignroes armor"),
        ("Name,HP,Armor,Damage,XP\nFen Lurker,14,1,d8+1,50", "XP: 50"),
        ("Name,HP,Armor,Damage\nFen Lurker,14,1,d8+1, 1 piercing", "1 piercing"),
        ("Name,HP,Armor,Damage\nFen Lurker,１４,1,d8+1\nTotal,14,1,", "Total 14 1"),
        ("Swamp monsters,,,\n\nName,HP,Armor,Damage\nFen Lurker,14,1,d8+1", "Swamp monsters"),
    ],
)
def test_what_is_not_read_does_not_count_and_is_said_and_kept(text, words):
    (one,) = read(text).characters
    assert in_brief(one) == ("Fen Lurker", 14, 1, "d8+1")
    assert words in " ".join(one.not_understood)
    assert words in one.fields["notes"]


def test_one_monster_a_line_without_armor():
    lines = [
        "Ogre: Group, Large. Instinct: to smash. Club (d8) 10 HP",
        "Mud Imp: Horde. Instinct: to hide. Bite (d4) 3 HP",
    ]
    found = read("\n".join(lines * 2)).characters
    assert list(map(in_brief, found)) == [("Ogre", 10, 0, "d8"), ("Mud Imp", 3, 0, "d4")] * 2
    assert [one.fields["notes"] for one in found[:2]] == ["Instinct: to smash.", "Instinct: to hide."]


def test_a_list_typed_in_haste():
    found = read("goblin d6 3hp\norc d8 6hp 1 armor\nogre d10+2 1,200hp").characters
    assert list(map(in_brief, found)) == [
        ("goblin", 3, 0, "d6"),
        ("orc", 6, 1, "d8"),
        ("ogre", 1200, 0, "d10+2"),
    ]


@pytest.mark.parametrize("name", ["Bite 2x", "Half of", "Bite 2"])
def test_an_attacks_name_that_looks_like_arithmetic_is_said(name):
    assert name in read(f"{HEAD}{name} d8 14 HP 1 Armor").characters[0].not_understood[0]


WORDS = [
    "Grabby",
    "wet",
    "zap",
    "Close",
    "Horde",
    "2 piercing",
    "Ignores Armor",
    "(d6)",
    "d4",
    "Level 3",
    "+5",
]
WORDS += ["7 HP", "9 Armor", "Instinct:", "Attack:", "Tags:", "keep highest", "•", "(", ")", "Bog.", "88"]


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(
        st.tuples(st.integers(0, 6), st.sampled_from(WORDS), st.sampled_from([" ", ", ", "\n"])), max_size=5
    )
)
def test_no_word_is_dropped_wherever_it_stands(extras):
    parts = ["Fen Lurker\n", "Solitary\n", "Tongue ", "(d8 damage) ", "14 HP ", "1 Armor\n", "Reach\n"]
    for at, word, space in extras:
        parts[at] += word + space
    with suppress(RulesError):
        kept = str([list(one.fields.values()) for one in read("".join(parts)).characters]).lower()
        written = set(re.findall("[a-z]+|[0-9]+", "".join(parts).lower())) - {"hp", "armor", "attack", "tags"}
        assert [word for word in written if word not in kept] == []


def test_a_spreadsheet_keeps_its_words_and_says_which_cells_are_no_numbers():
    lurker, fog = read(
        'Name,HP,Armor,Damage,Instinct,Notes\nFen Lurker,14,-,d8,To lurk,"Wet,\n""cold"""\n\nFog,lots,,,,'
    ).characters
    assert (in_brief(lurker), lurker.not_understood) == (("Fen Lurker", 14, 0, "d8"), [])
    assert lurker.fields["notes"] == 'Instinct: To lurk\nWet,\n"cold"'
    assert (fog.fields["no_statistics"], fog.fields["notes"]) == (True, "HP: lots")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<?xml version="1.0"?><monster><name>Imp</name><hp>3</hp></monster>', "This is XML"),
        ('<monster name="Imp" stats="Bite (d6) 3 HP 1 Armor"/>', "This is XML"),
        ("<monster>\nBite (d6) 3 HP 1 Armor", "This is XML"),
        ("Fen Lurker,14,1,d8+1", "headings Name and HP"),
        pytest.param("Name,HP\n" + "Imp,3\n" * 501, "500", id="many rows"),
        pytest.param('Name,HP\nImp,"' + "x" * 200_000, "Line 2", id="open quote"),
    ],
)
def test_refusals_name_their_cause(text, message):
    with pytest.raises(RulesError, match=message):
        read(text)
