"""Damage lines and tags, as people type and paste them."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.games.dungeon_world import GAME
from pyrules.games.dungeon_world.book import bestiary, equipment, starting_gear
from pyrules.games.dungeon_world.classes import CLASSES
from pyrules.games.dungeon_world.line import read_bonus, read_line
from pyrules.games.dungeon_world.tags import read_tags

READINGS = {
    "d8+1, 1 piercing": [
        "d8+1 damage, 1 piercing",
        "D8 + 1 DAMAGE 1 Piercing",
        "1d8+1dmg,1piercing",
        "d8\u00a0+\u202f1\tdamage;\n1\u00a0piercing.",
        "d8 plus 1, one piercing",
        "d8+1, piercing 1",
        "d8+1 (1 piercing)",
        "1 piercing, d8+1",
        "d8 damage, +1 damage, +1 piercing",
        "Bite (d8+1 damage, 1 piercing)",
        "Bite (d8+1 damage 1 piercing) 10 HP 3 Armor Close, Reach",
        "Goblin 2: d8+1 1 piercing",
        "Two claws – d8+1 damage, 1 piercing, messy, forceful",
        "Bite – d8+1 damage – 1 piercing",
        "**d8+1 damage** | 1 piercing • near/far & messy!",
        "`d8+1` to the face, 1 piercing",
    ],
    "d6-2": ["d6–2", "d6 − 2 damage", "d6 — 2", "ｄ６－２", "d6 minus two"],
    "d8, ignores armor": [
        "d8 ignore armor",
        "d8 damage ignores armour",
        "d8, Ignoring Armor",
        "d8 - ignores armor",
        "d8 ignores-armor",
        "ignores armor (d8)",
        "d8 that ignores their  armor",
    ],
    "b[2d8]+2": ["2d8kh+2", "2d8kh1+2", "B[2D8] + 2 damage", "/r 2d8kh+2", "[[2d8kh+2]]", "b(2d8)+2"],
    "b[2d8]+1, 1 piercing": [
        "2d8+1 damage, 1 piercing (take the better)",
        "2d8+1 keep highest 1 piercing",
        "Bite (best of 2d8+1 damage, 1 piercing) 9 HP, Armor 1",
        "Best of (2d8+1), 1 piercing",
        "Take the better: 2d8+1, piercing: 1",
        "d8+1, 1 piercing, with advantage",
        "Lower jaw (d8+1 w/advantage, 1 piercing)",
    ],
    "w[2d8]-2": ["w[2d8-2] damage", "2d8kl-2", "w[2d8]-2damage"],
    "d6, stun": [
        "d6 stun damage",
        "d6, stun",
        "Stun: d6",
        "a d6, stunned",
        "d6 non-lethal",
        "d6 stun-damage",
    ],
    "d6": [
        "Stun baton (d6 damage)",
        "Piercing shriek (d6)",
        "d6 poison damage",
        "d6, two-handed",
        "Ax (d6)",
        "Double axe (d6)",
        "d6 sun damage",
        "d6, point-blank",
    ],
    "5": ["5", " 5 damage ", "5 points of damage", "+5", "5 hp", "5 HP of damage"],
}


@pytest.mark.parametrize(("meaning", "text"), [(key, text) for key in READINGS for text in READINGS[key]])
def test_a_line_is_read(meaning, text):
    assert str(read_line(text)) == meaning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d8, 1 peircing", "“peircing” at character 7. Did you mean “piercing”?"),
        ("d8+1 peircing", "Did you mean “piercing”?"),
        ("d8+1 piercing", "Piercing needs a number"),
        ("d8 - 1 piercing", "Piercing needs a number"),
        ("d8 ignroes armor", "Did you mean “ignores”?"),
        ("d8 ignores armr", "“ignores” at character 4"),
        ("d8 no armor", "“no” at character 4"),
        ("d8 stnu", "Did you mean “stun”?"),
        ("d8 doubled", "might change the number"),
        ("half (d8)", "might change the number"),
        ("Best of (d6)", "“Best of” at character 1"),
        ("2d6 damage with advantage", "two things"),
        ("2d6 to the lower back", "“lower” at character 12"),
        ("d8 w/out stun", "“w” at character 4"),
        ("Double damage: d8", "“Double” at character 1"),
        ("d8, doesn’t ignore armor", "“doesn’t” at character 5"),
        ("d8, cannot stun", "“cannot” at character 5"),
        ("d8 stuned", "Did you mean “stun”?"),
        ("one hundred", "“hundred” at character 5"),
        ("negative 3", "“negative” at character 1"),
        ("d8*+2", "“*+2” at character 3"),
        ("d8 - 12 HP", "“HP” at character 9"),
        ("d8 x2", "“x” at character 4"),
        ("d8/2", "“/2” at character 3"),
        ("d8 + str", "“+ str” at character 4"),
        ("d8+", "“+” at character 3"),
        ("d8 d6", "Join it"),
        ("d8, 2 fire", "Join it"),
        ("1.5", "“.5”"),
        ("d8, 1 piercing, 2 piercing", "twice"),
        ("-3", "negative"),
        ("2 piercing", "no damage"),
        ("101d6", "1 to 100 dice"),
        ("60d6 damage, +60d4", "100 dice at most"),
        ("d101", "1 to 100 sides"),
        ("d6" + " " * 199, "200 characters"),
    ],
)
def test_what_might_change_the_number_is_never_dropped(text, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read_line(text)


def test_other_words_are_kept_to_be_shown():
    line = read_line("Acid orb (d10 fire damage) Near, Messy")
    assert (line.name, line.tags) == ("Acid orb", ("fire", "near", "messy"))


def test_every_monster_is_read_as_printed():
    armed = [listing for listing in bestiary() if "damage" in listing.fields]
    assert (len(bestiary()), len(armed)) == (154, 142)
    for listing in armed:
        printed = listing.fields["damage"]
        line = read_line(printed)
        assert str(line.dice) == printed.partition("damage")[0].strip().replace("-2]", "]-2")
        assert line.piercing == int((re.findall(r"(\d) piercing", printed) or [0])[0])
        assert (line.ignores_armor, line.tags) == ("ignores armor" in printed, ())
        assert str(read_line(GAME.character.create(listing.fields).read_out())) == str(line)


def test_all_the_books_equipment_is_read():
    for shelf in (*equipment().values(), *map(starting_gear, CLASSES)):
        for printed in shelf.values():
            tags = read_tags(printed)
            assert tags.weight == int((re.findall(r"(\d) weight", printed) or [0])[0])
            assert tags.attack.dice.constant == ("+1 damage" in printed)
            assert tags.added_armor == ("+1 armor" in printed)
    assert read_tags(equipment()["Magic weapons and armor"]["Vorpal Sword"]).attack.piercing == 3


def test_tags_are_read_however_they_are_typed():
    tags = read_tags("Close +1d4 Damage 2 Piercing; 2 ARMOUR, +1 armor, weight: 0.5, 3 uses, two-handed")
    assert (tags.attack.as_bonus(), tags.armor, tags.added_armor) == ("+d4, 2 piercing", 2, 1)
    assert (tags.weight, tags.uses, tags.has("two-handed"), tags.has("close")) == (0.5, 3, True, True)
    assert read_tags("nonlethal, bypasses armor").attack.effects == ["ignores armor", "stun"]
    assert not read_tags("precious, damaged, not clumsy").has("clumsy")
    assert read_tags("leather armor 1 weight 10 coins")[1:4] == (0, 0, 1)
    assert read_tags("piercing 2 +1 armor").attack.piercing == 2
    assert read_tags("armor 2 weight 1")[1:4] == (2, 0, 1)
    assert read_tags("single use +1 damage, 1 use per turn, 3 pieces").attack.as_bonus() == "+1"
    assert read_tags("one armor, 5,000 coins").armor == 1
    assert read_tags("glowing, 2 charges, +1 forward to Spout Lore, light armor").attack.as_bonus() == ""


@pytest.mark.parametrize(
    "text",
    [
        "1 peircing",
        "2 amror",
        "1 wieght",
        "+1",
        "+1 dammage",
        "+1 armor vs fire",
        "d8 damage",
        "piercing",
        "clumsey",
        "percise",
        "1/2 weight",
        "½ weight",
    ],
)
def test_a_tag_that_should_count_is_not_ignored(text):
    with pytest.raises(RulesError, match="at character"):
        read_tags(text)


def test_spelling_is_checked_without_loading_difflib_for_ordinary_words():
    code = (
        "import sys; from pyrules.games.dungeon_world.tags import read_tags; "
        "read_tags('close, glowing, elven, 2 charges, 1 weight'); print('difflib' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).strip()
        == b"False"
    )


FRAGMENTS = [
    "d8",
    "1",
    "+",
    "-",
    " ",
    ",",
    "(",
    ")",
    "b[",
    "]",
    "piercing",
    "armor",
    "kh",
    "İ",
    "one",
    "uses",
]


@given(st.text(max_size=30) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_is_read_or_refused_and_reads_back_the_same(text):
    for reader in (read_bonus, read_tags):
        with suppress(RulesError):
            reader(text)
    try:
        line = read_line(text)
    except RulesError:
        return
    assert read_bonus(str(line))[:4] == line[:4]
