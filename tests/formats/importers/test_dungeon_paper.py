import json

import pytest

from pyrules import RulesError
from pyrules.formats.importers import read
from tests.formats.importers.exports import imported, paper, paper_character, paper_item


def test_the_lost_plus_comes_back_for_shields_and_damage_only():
    odile, _ = imported(paper(paper_item("Pike", Two_handed=None, Piercing=1, Coins=9)))
    assert [item.tags for item in odile.gear] == [
        "1 armor, worn, 1 weight",
        "+1 armor, worn, 2 weight",
        "close, +1 damage, 2 weight",
        "two-handed, 1 piercing, 9 coins",
    ]


def test_armor_that_differs_from_theirs_is_said():
    odile, doubts = imported(paper(paper_item("Plate", Armor=3, Worn=None)))
    assert odile.armor == 4
    assert "4 here and 5 in Dungeon Paper" in doubts


def test_the_app_counts_armor_only_on_what_is_tagged_worn():
    assert "3 here and 2 in Dungeon Paper" in imported(paper(paper_item("Tower Shield", Armor=1)))[1]
    assert imported(paper(paper_item("Hide Armor", Armor=1)))[1] == ""


def test_figures_that_the_player_set_stand():
    odile, _ = imported(paper(stats={"maxHP": 30, "armor": 0, "load": 15, "damageDice": "1d12"}))
    assert (odile.max_hp, odile.armor, odile.max_load, odile.damage) == (30, 0, 15, "d12")


def test_a_tag_that_is_switched_off_does_not_count():
    odile, doubts = imported(paper(paper_item("Cart", {"countWeight": False}, Weight=20)))
    assert odile.weight == 5
    assert "Cart: 20 weight" in doubts


def test_fractions_are_rounded_down_and_said():
    odile, doubts = imported(paper(paper_item("Cheese", amount=1.5), coins=2.75))
    assert (odile.gear[-1].quantity, odile.coins) == (1, 2)
    assert ("amount: 1.5" in doubts, "coins: 2.75" in doubts) == (True, True)


def test_moves_spells_bonds_and_notes_go_to_their_places():
    odile, doubts = imported(
        paper(
            moves=[{"name": "Ambush", "description": "Deal +1d4 damage.", "dice": ["2d6+DEX", "1d4"]}],
            spells=[{"name": "Glow", "level": "rote", "prepared": True}, {"name": "Ward", "level": "3"}],
            notes=[{"title": "Debts", "category": "Town", "description": "Bram: 4 coins"}],
            sessionMarks=[
                {"type": "bond", "description": "I trust Bram", "completed": False},
                {"type": "flag", "description": "Gullible", "completed": True},
            ],
        )
    )
    assert (odile.moves[0].roll, odile.moves[0].damage) == ("dex", "+1d4")
    assert [(spell.level, spell.prepared) for spell in odile.spells] == [(0, True), (3, False)]
    assert (odile.bonds, doubts) == (("I trust Bram",), "")
    assert odile.notes == "Town, Debts: Bram: 4 coins\nFlag: Gullible (done)"


def test_a_class_of_its_own():
    odile, _ = imported(paper(**{"class": {"name": "Tinker", "hp": 5, "load": 4, "damageDice": "1d4"}}))
    assert (odile.class_name, odile.max_hp, odile.max_load, odile.damage) == ("Tinker", 17, 5, "d4")


def test_many_characters_and_a_library():
    export = {
        "moves": [{"name": "Mine"}],
        "characters": [paper_character(), paper_character(displayName="Bram")],
    }
    odile, bram = read(json.dumps(export)).characters
    assert (odile.fields["name"], bram.fields["name"]) == ("Odile", "Bram")
    assert "library (moves)" in odile.not_understood[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"displayName": "Old", "classKey": "thief"}, "older format"),
        (paper() | {"characters": []}, "no characters"),
    ],
)
def test_a_near_miss_names_its_cause(data, message):
    with pytest.raises(RulesError, match=message):
        imported(data)
