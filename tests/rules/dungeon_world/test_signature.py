"""The fighter's signature weapon and its enhancements."""

import pytest

from pyrules import RulesError
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import Item
from pyrules.games.dungeon_world.signature import enhanced, enhancements_of, new_weapon, signature_weapon

SWORD = new_weapon("Sword", "Close", "Ancient")


@pytest.mark.parametrize(
    ("enhancement", "detail", "tags"),
    [
        ("Hooks and spikes", "", "close, +1 damage, 3 weight"),
        ("sharp", "", "close, 2 piercing, 2 weight"),
        ("Perfectly weighted", "", "close, precise, 2 weight"),
        ("Serrated edges", "", "close, +1 damage, 2 weight"),
        ("Glows", "orcs", "close, 2 weight"),
        ("Huge", "", "close, messy, forceful, 2 weight"),
        ("Versatile", "reach", "close, reach, 2 weight"),
        ("Well-crafted", "", "close, 1 weight"),
    ],
)
def test_an_enhancement_changes_the_tags(enhancement, detail, tags):
    assert enhanced(SWORD, enhancement, detail).tags == f"signature, {tags}"


def test_enhancements_add_up_on_a_typed_weapon_and_keep_its_description():
    axe = Item.create({"name": "Axe", "tags": "Close,+1 Damage, 1 piercing", "text": "My mother’s."})
    for name in ("Serrated edges", "Sharp", "Well-crafted"):
        axe = enhanced(axe, name)
    assert axe.tags == "Close, +2 damage, 3 piercing, 0 weight"
    assert axe.text == "My mother’s.\nEnhancements: Serrated edges, Sharp, Well-crafted"
    assert enhancements_of(axe) == ["Sharp", "Serrated edges", "Well-crafted"]


@pytest.mark.parametrize(
    ("enhancement", "detail", "words"),
    [
        ("Serated edge", "", "“Serated edge” is not an enhancement.*Serrated edges"),
        ("Sharp", "", "already has “Sharp”.*Huge"),
        ("Versatile", "close", "“close” is not a further range.*Reach; Hand"),
        ("Versatile", "", "further range is needed"),
    ],
)
def test_an_illegal_enhancement_is_refused_by_name(enhancement, detail, words):
    with pytest.raises(RulesError, match=words):
        enhanced(enhanced(SWORD, "Sharp"), enhancement, detail)


def test_the_signature_weapon_is_found_by_its_tag_or_else_its_name():
    def found(*gear):
        weapon = signature_weapon(Creature.create({"name": "Hob", "gear": list(gear)}))
        return weapon and weapon.name

    named, tagged = {"name": "Signature weapon"}, SWORD.but(name="Gutripper").dump()
    assert (found(named, tagged), found(named), found({"name": "Axe"})) == ("Gutripper", named["name"], None)
