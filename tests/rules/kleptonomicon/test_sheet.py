from pyrules.games.kleptonomicon.character import Adventurer
from pyrules.games.kleptonomicon.recovery import useless_gains


def sheet(**fields):
    return Adventurer.create({"name": "Ava", **fields})


def test_a_badge_shows_stacks_as_a_multiple():
    assert sheet(conditions={"stunned": 1, "slowed": 2}).badges() == ["Stunned", "Slowed ×2"]


def test_true_is_not_offered_as_a_defense_but_still_opens():
    assert not [kind for kind in Adventurer.weak.names.choices if "true" in kind]
    assert Adventurer.weak.show(sheet(weak={"true": 2}).weak) == "true 2"


def test_a_rest_says_which_gains_would_change_nothing():
    assert set(useless_gains(sheet(health=3))) == {"dodge_point", "vitality"}
    assert set(useless_gains(sheet(vitality=3, shield=1, dodge_points=0))) == {"shield", "health"}
