"""At a live table the GM sets the rulings, and advantage travels with its roll."""

from tests.live.group import playing


def test_a_player_is_told_that_the_gm_sets_a_ruling_and_their_form_follows_it():
    group, gm, brannoc = playing("dungeon-world", "Brannoc")
    brannoc.begin("take_damage", who=brannoc.get("Brannoc").id, damage=["d8 ignores armor"], halve=True)
    brannoc.tap("d8 shows 7", "ruling")
    assert "only the GM sets rulings" in brannoc.text
    assert not [call for _, call, _ in brannoc.controls() if "set_table" in str(call)]
    gm.tap("Menu", "Rulings", "Up")
    assert "only the GM" not in gm.text
    group.settle()
    brannoc.tap("Done")
    assert brannoc.outcome.headline == "4 damage"


def test_a_foes_advantage_reaches_the_player_who_is_hit():
    group, gm, brannoc = playing("dungeon-world", "Brannoc")
    gm.begin("take_damage", who=gm.get("Brannoc").id, damage=["d8 ignores armor"])
    gm.tap("Advantage", "d8 shows 2", "d8 shows 6", "Send to")
    group.settle()
    assert "House rule, advantage on Damage" in brannoc.text
    assert brannoc.outcome.headline == "6 damage"
