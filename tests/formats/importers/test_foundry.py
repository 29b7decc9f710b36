import json

import pytest

from pyrules import RulesError
from pyrules.formats.importers import read
from tests.formats.importers.exports import SCORES, actor, equipment, imported, item, npc


def test_a_biography_becomes_text():
    assert imported(actor())[0].notes == "Salt & iron\n• Owes a debt"


def test_moves_spells_and_bonds_go_to_their_places():
    odile, doubts = imported(
        actor(
            item("Turn Away", "move", rollType="WIS", moveResults={"success": {"value": "<p>They flee</p>"}}),
            item("Armored", "move"),
            item("Volley", "move", moveType="basic", rollType="DEX"),
            item(
                "Mend", "spell", description="Heal an ally of 1d8 damage.", rollFormula="1d8", prepared=True
            ),
            item(
                "Spark",
                "spell",
                description="Deal 2d4 damage that ignores armor.",
                rollFormula="2d4",
                spellLevel=3,
            ),
            item("Omens", "spell", rollFormula="1d4"),
            item("Bram owes me a boat", "bond"),
        )
    )
    assert [(move.name, move.roll, move.text) for move in odile.moves] == [
        ("Turn Away", "wis", "10+: They flee"),
    ]
    assert odile.class_moves == ("Dwarf", "Armored")
    mend, spark, omens = odile.spells
    assert (mend.healing, mend.damage, mend.prepared) == ("1d8", "", True)
    assert (spark.damage, spark.level, spark.prepared) == ("2d4 ignores armor", 3, False)
    assert (omens.damage, omens.text) == ("", "Roll: 1d4")
    assert (odile.bonds, odile.armored, doubts) == (("Bram owes me a boat",), True, "")


def test_gear_keeps_its_uses_and_one_bad_tag_costs_no_other():
    odile, doubts = imported(
        actor(
            equipment("Arrows", "3 ammo", uses=2, quantity=2, equipped=None),
            equipment("Bandages", uses=3, price=5),
            equipment("Pick", "close", "1 peircing", "+1 damage"),
        )
    )
    arrows, bandages, pick = odile.gear[3:]
    assert (arrows.left, arrows.equipped, bandages.tags, bandages.left) == (5, False, "5 coins, 3 uses", 3)
    assert pick.tags == "close, +1 damage"
    assert "1 peircing" in doubts
    assert "1 peircing" in odile.notes


def test_no_uses_is_foundrys_default_so_ammo_arrives_full():
    assert imported(actor(equipment("Arrows", "3 ammo", uses=0)))[0].gear[-1].left == 3


@pytest.mark.parametrize(
    ("description", "text", "damage", "healing"),
    [
        ("<p>Heal them of [[1d8]] damage.</p>", "Heal them of 1d8 damage.", "", "1d8"),
        ("Deal +[[/roll 1d4]] damage.", "Deal +1d4 damage.", "+1d4", ""),
        (
            "Deal [[/r 2d6+1]] fire damage, 1 piercing.",
            "Deal 2d6+1 fire damage, 1 piercing.",
            "2d6+1 1 piercing",
            "",
        ),
        ("Deal [[/r 1d6]]{d6 damage}.", "Deal d6 damage.", "1d6", ""),
        ("Wait [[/gmr 1d4 # days]] for @UUID[Item.x1]{Rain}.", "Wait 1d4 days for Rain.", "", ""),
    ],
)
def test_inline_rolls_become_words_and_dice(description, text, damage, healing):
    (move,) = imported(actor(item("Knack", "move", description=description)))[0].moves
    assert (move.text, move.damage, move.healing) == (text, damage, healing)


def test_a_pack_has_one_actor_a_line_and_later_lines_win():
    lines = [
        npc() | {"_id": "a"},
        npc() | {"_id": "b", "name": "Gone"},
        npc() | {"_id": "c", "name": "Roof Kite"},
        {"$$deleted": True, "_id": "b"},
        npc(ac={"value": 4}) | {"_id": "a"},
    ]
    pack = "\r\n\r\n".join(map(json.dumps, lines)) + "\n"
    found = [(one.fields["name"], one.fields["base_armor"]) for one in read(pack).characters]
    assert found == [("Gutter Kite", 4), ("Roof Kite", 2)]
    with pytest.raises(RulesError, match=r"line 9.*ends too soon"):
        read(pack[:-30])


def test_a_monsters_tag_that_changes_its_damage_counts():
    monster = npc()
    monster["data"]["tagsString"] = "group, +2 damage, ignore armour"
    assert imported(monster)[0].attack_tags == "+2 damage, Ignore armour"


def test_their_armor_and_max_hp_are_trusted_and_negative_hp_is_clamped():
    odile, doubts = imported(actor(ac={"value": 3}, hp={"value": -4, "max": 22}))
    assert (odile.armor, odile.max_hp, odile.hp, odile.status) == (3, 22, 0, "dying")
    assert "gives 2 armor and Foundry has 3" in doubts
    assert "HP was -4" in doubts


@pytest.mark.parametrize(
    ("damage", "line", "doubt"),
    [
        ({"value": "d8", "misc": "1d4"}, "d8+1d4", ""),
        ({"piercing": 2, "ignoreArmor": True}, "d6, 2 piercing, ignores armor", ""),
        ({"dmgBonus": 1}, "d6", ""),
        ({"misc": "+1"}, "d6+1", "counted twice"),
        ({"value": "d8", "misc": "+@str.mod"}, "d8", "@str.mod"),
        ({"value": "lots"}, "d6", "lots"),
    ],
)
def test_damage(damage, line, doubt):
    odile, doubts = imported(actor(damage={"value": "d6"} | damage))
    assert (odile.damage, bool(doubts)) == (line, bool(doubt))
    assert doubt in doubts


def test_modifiers_in_place_of_scores():
    modifiers = dict(zip(SCORES, (3, 2, 1, 0, -1, -3), strict=True))
    odile, doubts = imported(actor(scores=modifiers))
    assert {stat: odile.modifier(stat) for stat in SCORES} == modifiers | {"con": 0}  # Sick.
    assert (odile.max_hp, odile.max_load) == (20, 11)
    assert "modifiers" in doubts


def test_one_low_score_stays_a_score_and_says_so():
    odile, doubts = imported(actor(scores=SCORES | {"cha": 3}))
    assert odile.cha == 3
    assert "CHA below 4" in doubts


def test_a_class_of_its_own():
    odile, _ = imported(actor(class_="The Lamplighter", hp={"value": 1, "max": 17}, weight={"max": 7}))
    assert (odile.class_, odile.class_name, odile.base_hp, odile.max_load) == (
        "custom",
        "The Lamplighter",
        5,
        7,
    )


def test_what_has_no_field_goes_to_the_notes():
    odile, doubts = imported(
        actor(
            item("Mule", "mount", speed=4),
            luck={"value": 7},
            resource1={"label": "Faith", "value": 1, "max": 3},
        )
    )
    for kept in ("Mule", '"speed":4', 'luck: {"value":7}', "Faith: 1 of 3"):
        assert kept in odile.notes
    assert "luck" in doubts


def test_a_monster():
    kite, doubts = imported(npc())
    assert (kite.kind, kite.hp, kite.max_hp, kite.armor, kite.damage) == (
        "monster",
        9,
        9,
        2,
        "2d8kl1-2, 1 piercing",
    )
    assert (kite.tags, kite.attack_tags, kite.moves[0].name) == (
        "Group, Small",
        "Close, Messy",
        "Snatch a hat",
    )
    assert (kite.notes, doubts) == ("Special qualities: Wings", "")


def test_a_monster_without_statistics_is_not_dead():
    kite, _ = imported(npc(hp={"value": 0, "max": 0}, damage={"value": "", "piercing": None}))
    assert (kite.no_statistics, kite.status, kite.damage) == (True, "ok", "")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (actor() | {"flags": {"exportSource": {"system": "dnd5e"}}}, "system “dnd5e”"),
        (actor() | {"_stats": {"exportSource": {"systemId": "pf2e"}}}, "system “pf2e”"),
        (actor() | {"system": {"attributes": {"hp": {}}}}, "lacks HP or damage"),
        ([equipment("Rope")], "“equipment”, not an actor"),
        (actor(*[equipment("Rope")] * 500), "500 entries"),
    ],
)
def test_a_near_miss_names_its_cause(data, message):
    with pytest.raises(RulesError, match=message):
        imported(data)
