import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.formats.importers import read
from pyrules.games.dungeon_world.book import bestiary
from tests.rules.support import after

MONSTERS = [listing.fields for listing in bestiary()]
ARMED = [monster for monster in MONSTERS if "damage" in monster]
KEYS = ("name", "kind", "tags", "attack", "damage", "attack_tags", "max_hp", "base_armor", "no_statistics")
ORKASTER = """Goblin Orkaster  Solitary, Small, Magical
Acid orb (d10+1 damage ignores armor)  12 HP  0 Armor
Near, Far"""
# Model-written, and full of the words that mean something elsewhere in a block.
PROSE = [
    "Far below the hills they wait, a large, patient group. Ask the Guild of Salt what that costs.",
    "Close your eyes! A horde of them can strip 3 HP from a knight before his armor hits the floor.",
    "Small comfort: its spit (1d4 damage) only stings. “Keep away,” says old Marrow.",
]
MOVES = [
    ["Call the horde", "Hide in a group"],
    ["Spit from far, far away"],
    ["Explode", "Bite for d6 damage"],
]


def parts(monster):
    turn = len(monster["name"]) % 3
    quality = ["Special Qualities: Burrowing", "Special Qualities: Wings, Many eyes", ""][turn]
    return monster | {"quality": quality, "prose": PROSE[turn], "moves": MOVES[len(monster["tags"]) % 3]}


def block(monster, heading, figures, bullet="• "):
    found = parts(monster)
    lines = [
        heading.format(**found),
        figures.format(**found) if "damage" in monster else "",
        found["quality"],
    ]
    lines += [f"{found['prose']} Instinct: To feed", *(bullet + move for move in found["moves"])]
    return "\n".join(line.strip() for line in lines if line)


def book(monster, bullet="• "):
    figures = "{attack} ({damage})\t{max_hp} HP\t{base_armor} Armor\n{attack_tags}"
    return block(monster, "{name}\t{tags}", figures, bullet)


LAYOUTS = {
    "book": book,
    "no bullets": lambda monster: book(monster, ""),
    "website": lambda monster: block(
        monster, "{name}\n{tags}", "{attack} ({damage}); {max_hp} HP; {base_armor} Armor\n{attack_tags}", "- "
    ),
    "a part a line": lambda monster: block(
        monster, "{name}\n{tags}", "{attack}\n({damage})\n{attack_tags}\n{max_hp} HP\n{base_armor} Armor"
    ),
    "markdown": lambda monster: block(
        monster,
        "### {name}\n_{tags}_",
        "**{attack}** ({damage}) | {max_hp} HP | {base_armor} Armor\n*{attack_tags}*",
        "* ",
    ).replace("\n__", ""),
    "labels": lambda monster: block(
        monster,
        "{name}\n{tags}",
        "HP: {max_hp} Armor: {base_armor}\nAttack: {attack} ({damage})\nRange: {attack_tags}",
    ),
    "no brackets": lambda monster: block(
        monster, "{name} {tags}", "{attack}: {damage} {max_hp} hp, {base_armor} armour\n{attack_tags}"
    ),
    "blank lines": lambda monster: book(monster).replace("\n", "\r\n \r\n"),
    "upper case": lambda monster: book(monster).upper(),
    "lower case": lambda monster: book(monster).lower(),
}


def figures(fields):
    return {key: str(fields[key]).lower() for key in KEYS if fields.get(key, "") != ""}


def assert_reads(text, monsters):
    found = read(text).characters
    assert [figures(one.fields) for one in found] == [figures(monster) for monster in monsters]
    for one, monster in zip(found, monsters, strict=True):
        assert bool(one.not_understood) == ("damage" not in monster), one.not_understood
    return found


def letters(text):
    return "".join(filter(str.isalnum, text.lower()))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_whole_bestiary_in_one_paste(layout):
    monsters = MONSTERS if layout not in ("no bullets", "upper case", "lower case") else ARMED
    found = assert_reads("\n".join(map(LAYOUTS[layout], monsters)), monsters)
    for one, monster in zip(found, map(parts, monsters), strict=True):
        written = [monster["quality"], monster["prose"], "Instinct: To feed", *monster["moves"]]
        assert letters(one.fields["notes"]) == letters("".join(written))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_monster_alone(layout):
    for monster in MONSTERS:
        assert_reads(LAYOUTS[layout](monster), [monster])


@pytest.mark.parametrize("width", [1, 17, 30, 45, 72, 10**6])
def test_however_the_lines_broke(width):
    def broken(text):
        return textwrap.fill(" ".join(text.split()), width, break_long_words=False)

    assert_reads(broken(" ".join(map(book, ARMED))), ARMED)
    for monster in ARMED:
        assert_reads(broken(book(monster)), [monster])


@pytest.mark.parametrize("between", ["\n", " ", " / "])
def test_figures_alone(between):
    line = "{name} {tags}{0}{attack} ({damage}) {max_hp} HP {base_armor} Armor{0}{attack_tags}"
    assert_reads("\n".join(line.format(between, **monster) for monster in ARMED), ARMED)


@given(st.lists(st.sampled_from([" ", "\n", "\t", "\u00a0", "\r\n\r\n", "\r"]), min_size=18, max_size=18))
def test_any_break_between_any_words(breaks):
    text = "".join(word + space for word, space in zip(ORKASTER.split(), breaks, strict=False))
    assert read(text) == read(ORKASTER)


@pytest.mark.parametrize(
    "layout",
    [
        "{name}  Group, Small\n{prose}\n• Hide\nPinch (d6 damage)  4 HP  2 Armor\nClose",
        "{name}\n{prose} Instinct: To feed\nGroup, Small\nPinch (d6 damage)  4 HP  2 Armor\nClose",
        "{name}  Group, Small\n{prose}\nHP: 4\nArmor: 2\nAttack: Pinch (d6 damage), close",
    ],
)
def test_a_description_between_the_heading_and_the_figures(layout):
    prose = {"Mud Crab": "It waits under the silt.", "Goblin": "It runs sideways."}
    text = "\n\n".join(layout.format(name=name, prose=words) for name, words in prose.items())
    found = [one.fields for one in read(text).characters]
    assert [one["name"] for one in found] == list(prose)
    for one in found:
        assert (one["tags"], one["attack"], one["damage"]) == ("Group, Small", "Pinch", "d6 damage")
        assert (one["attack_tags"], one["max_hp"], one["base_armor"]) == ("Close", 4, 2)
        assert one["notes"].startswith(prose[one["name"]])


@pytest.mark.parametrize(
    "after",
    [
        "Goblin (d6 damage) 3 HP 1 Armor",
        "Captain Vex (d8 damage) 12 HP 2 Armor",
        "Mud Crab\nPinch (d6 damage) 4 HP 2 Armor",
    ],
)
def test_a_monster_without_figures_does_not_take_the_next_ones(after):
    first, second = read(f"Old Fog  Solitary, Huge\nIt cannot be fought.\n{after}").characters
    assert first.fields["no_statistics"]
    assert after.startswith(second.fields["name"])


@pytest.mark.parametrize(
    ("figures_", "lost"),
    [
        ("Touch (d6 damage) 16 HP 0 Armor\nClose, Reach, Ignores Armor", 6),
        ("Touch (d6 damage) 16 HP 0 Armor\nIgnores\narmour, Close", 6),
        ("Touch (d6 damage) 16 HP 0 Armor\nClose, 1 piercing", 4),
        ("Touch (d6 damage) 16 HP 0 Armor\nIgnores Armor", 6),
        ("Touch (d6 damage) 16 HP 0 Armor\nClose, +2 piercing", 5),
        ("HP: 16\nArmor: 0\nDamage: Touch d6 (close, 1 piercing)", 4),
    ],
)
def test_piercing_among_the_attacks_tags_counts(figures_, lost):
    (ghost,) = read(f"Ghost  Solitary, Devious\n{figures_}").characters
    characters = {"Ghost": ghost.fields, "Ava": {"max_hp": 20, "base_armor": 3}}
    attack = {"do": "attack", "who": "Ghost", "target": "Ava", "dice": [6]}
    assert after("dungeon-world", characters, attack)["Ava"]["hp"] == 20 - lost


def test_the_preview():
    imported = read(ORKASTER)
    assert (imported.format, imported.game) == ("Dungeon World stat blocks", "dungeon-world")
    assert imported.characters[0].understood == [
        "Tags: Solitary, Small, Magical",
        "Attack: Acid orb",
        "Damage: d10+1 damage ignores armor",
        "Attack tags: Near, Far",
        "HP: 12 of 12",
        "Base armor: 0",
    ]


@pytest.mark.parametrize(
    ("heading", "name", "tags", "attack"),
    [
        ("Large Spider Solitary, Large\nSmall bite", "Large Spider", "Solitary, Large", "Small bite"),
        ("Goblin Horde Horde\nGroup hug", "Goblin Horde", "Horde", "Group hug"),
        ("Elder Dragon Solitary, Undead, Huge Bite", "Elder Dragon", "Solitary, Undead, Huge", "Bite"),
        ("Hand of the Pale King (Solitary)\nGrip", "Hand of the Pale King", "Solitary", "Grip"),
        ("Grak, Eater of Maps\nSolitary\nBite", "Grak, Eater of Maps", "Solitary", "Bite"),
        (
            "Bog thing\nGroup, Orga-\nnized, Terri\u00adfying\nﬁst",
            "Bog thing",
            "Group, Organized, Terrifying",
            "fist",
        ),
        ("Name: Mud Imp\nTags: Horde, Tiny\nAttack: Splat", "Mud Imp", "Horde, Tiny", "Splat"),
        ("Mud Imp\nHorde\nTiny\nSplat", "Mud Imp", "Horde, Tiny", "Splat"),
        ("Mud Imp\nSplat", "Mud Imp", None, "Splat"),
        ("Mud Imp", "Mud Imp", None, None),
    ],
)
@pytest.mark.parametrize("before", ["", ORKASTER + "\n", book(ARMED[0]) + "\n"])
def test_a_gms_own_monster(before, heading, name, tags, attack):
    fields = read(f"{before}{heading} (d6 damage) 4 HP 1 Armor").characters[-1].fields
    assert (fields["name"], fields.get("tags"), fields.get("attack")) == (name, tags, attack)


@pytest.mark.parametrize(
    ("figures_", "expected"),
    [
        ("Bite (b(2d6)+1 damage) 4 HP 1 Armor", {"damage": "b(2d6)+1 damage", "attack": "Bite"}),
        ("Claw(d6−1) 4HP 1Armor", {"damage": "d6−1", "attack": "Claw", "max_hp": 4, "base_armor": 1}),
        ("Bite (d6) 2/4 HP Armor 1", {"hp": 2, "max_hp": 4, "base_armor": 1}),
        ("Bite (2d10+2·b damage) 4 HP 1 Armor", {"damage": "b[2d10]+2 damage"}),
        ("\x1b[31mE\u0301pe\u0301e\x1b[0m (d6) 4 HP 1 Armor", {"attack": "Épée"}),
        ("4 HP\nBite (d6)\n1 Armor\nClose", {"max_hp": 4, "base_armor": 1, "attack_tags": "Close"}),
        ("Bite (d6) 4 HP 1 Armor\nClose\nReach", {"attack_tags": "Close, Reach"}),
        ("Bite (d6) 1 Armor 4 HP", {"max_hp": 4, "base_armor": 1}),
        ("Bite d6+1 Armor 2 Hit Points 4", {"damage": "d6+1", "max_hp": 4, "base_armor": 2}),
    ],
)
def test_figures_as_people_write_them(figures_, expected):
    assert read(f"Imp Horde\n{figures_}").characters[0].fields.items() >= expected.items()


@pytest.mark.parametrize(
    ("text", "kept", "said"),
    [
        ("Cavern Dwellers\n" + ORKASTER, "Cavern Dwellers", "Before the stat block"),
        ("Imp Horde\nBite (d6 damage 1 peircing) 3 HP 0 Armor", "1 peircing", "piercing"),
        ("Imp Horde\nBite (d6 damage) Claw (d8 damage) 3 HP 0 Armor", "Claw (d8 damage)", "Claw"),
        ("Imp Horde\nBite (d6 damage) 3 HP 200 Armor", "200", "0 to 99"),
        ("Imp Horde, Tiny\nBite (d6 damage) many HP", "many HP", "No HP"),
        ("Imp Horde\nBite (d6 damage) 3 HP\nIt hums.", "It hums.", "No armor"),
        (ORKASTER + "\nIts shell has 4 HP 2 Armor.", "4 HP 2 Armor", "fits no stat block"),
        (ORKASTER + "\n" + "Word. " * 4000, "Word.", "left out"),
    ],
)
def test_what_is_not_understood_is_kept_and_said(text, kept, said):
    (monster,) = read(text).characters
    assert kept in monster.fields["notes"]
    assert said in " ".join(monster.not_understood)


@pytest.mark.parametrize("width", [40, 60, 80])
def test_the_whole_bestiary_in_a_narrow_column(width):
    lines = "\n".join(map(book, MONSTERS)).splitlines()
    assert_reads("\n".join(textwrap.fill(line, width) for line in lines), MONSTERS)


def test_a_table_holds_500():
    assert len(read("\n".join([ORKASTER] * 500)).characters) == 500
    with pytest.raises(RulesError, match="500"):
        read("\n".join([ORKASTER] * 501))
