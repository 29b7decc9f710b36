import pytest

from pyrules import RulesError
from tests.rules.support import after, steps

GAME = "go-action-fun-time"


def ava(fields, *actions, **scenario):
    return after(GAME, {"Ava": fields}, *actions, **scenario)["Ava"]


def pick(character, *keys):
    return tuple(character[key] for key in keys)


def hit(difference, **more):
    return {"do": "take_hit", "who": "Ava", "difference": difference, **more}


def days(number):
    return {"do": "pass_days", "days": number}


def edit(**changes):
    return {"do": "edit", "who": "Ava", "set": changes}


@pytest.mark.parametrize(
    ("rounding", "difference", "left"),
    [("down", 7, 3), ("up", 5, 2), ("up", 4, 3), ("nearest", 5, 3), ("nearest", 6, 2), ("up", 0, 4)],
)
def test_rounding(rounding, difference, left):
    assert ava({}, hit(difference), rulings={"rounding": rounding})["core_dice"] == left


def test_a_ruling_is_named_only_where_it_mattered():
    assert "ruling: rounding" in steps(GAME, {"Ava": {}}, hit(5))
    assert "ruling" not in steps(GAME, {"Ava": {}}, hit(4))


def test_a_hit_without_damage_leaves_the_last_blow():
    assert ava({}, hit(4), hit(2), hit(0))["last_blow"] == "hurt"
    assert ava({}, hit(3))["last_blow"] is None


def test_a_blow_is_judged_by_its_whole_damage():
    result = ava({}, hit(12, to_stats={"ST": 3}))
    assert pick(result, "core_dice", "st", "last_blow", "unconscious_minutes") == (4, -3, "knockout", 3)


def test_a_new_knockout_keeps_the_longer_minutes_and_other_words_leave_them():
    first = hit(12, to_stats={"st": 1})
    assert ava({}, first, hit(4, to_stats={"dx": 2}, permanent="dx"))["unconscious_minutes"] == 3
    result = ava({}, first, hit(4, to_stats={"dx": 2}, permanent="dx", consequence="Lost her hat"))
    assert pick(result, "status", "unconscious_minutes", "consequences") == (
        "unconscious",
        3,
        ["Lost her hat"],
    )


def test_a_permanent_loss_stops_at_minus_three():
    result = ava({}, hit(16, to_stats={"st": 3}, permanent="st"))
    assert pick(result, "st", "max_st") == (-3, -1)
    spent = {"core_dice": 1, "willpower": -3}
    result = ava(
        spent | {"stats": [{"name": "Wit"}]}, hit(1, realm="mental", to_stats={"wit": 1}, permanent="wit")
    )
    assert result["stats"] == [{"name": "Wit", "value": -1, "lost": 1}]


def test_other_realms_use_their_own_stats_and_the_same_divisor():
    result = ava({"en": 1}, hit(20, realm="emotional", to_stats={"maturity": 1}, permanent="maturity"))
    assert pick(result, "core_dice", "maturity", "max_maturity", "grace_emotional") == (1, -2, -1, 5)


@pytest.mark.parametrize(
    ("fields", "action", "message"),
    [
        ({}, hit(16, realm="mental", to_stats={"willpower": 1}), "Give “permanent”: willpower"),
        ({}, hit(0, to_stats={"st": 1}), "damage to Ava is 0"),
        ({}, hit(4, to_stats={"st": 1, "dx": 1}), "so 2 cannot go"),
        ({}, hit(40, to_stats={"st": 2, "ST": 2}), "below -3"),
        ({}, hit(4, to_stats={"willpower": 1}), "no physical stat"),
        ({}, hit(4, realm="mental", to_stats={"st": 1}), "no mental stat"),
        ({}, hit(16, to_stats={"st": 1}), "Give “permanent”"),
        ({"dx": -3}, hit(16, to_stats={"st": 1}, permanent="dx"), "no further"),
        ({}, hit(-1), "Difference"),
        ({}, hit(4, attack=9), "either"),
        ({}, {"do": "take_hit", "who": "Ava", "attack": "-3"}, "negative"),
        ({}, {"do": "roll", "who": "Ava", "using": "Juggling"}, "no “Juggling”"),
        ({"unconscious_minutes": 2}, {"do": "attack", "who": "Ava"}, "unconscious"),
        ({"core_dice": 0}, {"do": "pass_days", "who": "Ava"}, "dead"),
        ({"stats": [{"name": "en"}]}, days(1), "already a stat"),
    ],
)
def test_refusals(fields, action, message):
    with pytest.raises(RulesError, match=message):
        ava(fields, action)


def test_damage_to_the_dead_changes_nothing():
    assert ava({}, hit(16), hit(9, to_stats={"st": 1}), days(99)) == ava({}, hit(16))


def test_a_needless_death_says_what_would_have_avoided_it():
    assert "Moving 2 or more" in steps(GAME, {"Ava": {}}, hit(20))
    assert "Moving" not in steps(GAME, {"Ava": {"role": "extra"}}, hit(20))


def test_final_overrules_the_dice_of_damage():
    assert ava({}, hit(40, final=1))["core_dice"] == 3


def test_the_difference_is_rolled_with_the_defenders_adjustments():
    action = {"do": "take_hit", "who": "Ava", "attack": "3d6+5", "using": ["dx", "dodge"], "adjustment": -1}
    fields = {"dx": 2, "skills": {"Dodge": 1}, "defence_bonus": 1}
    assert ava(fields, action | {"dice": [6, 5, 4, 1, 2, 3, 3]})["core_dice"] == 2  # 20 - 12 = 8
    assert ava(fields, action | {"dice": [1, 1, 1, 6, 6, 6, 6]})["core_dice"] == 4


def test_one_attack_roll_meets_each_defence_and_each_victims_choices():
    cast = {"Ava": {"core_dice": 2, "attack_bonus": 8}, "Bo": {}, "Goon": {"role": "extra"}}
    action = {"do": "attack", "who": "Ava", "target": ["Bo", "Goon"], "each": {"Bo": {"to_stats": {"dx": 3}}}}
    result = after(GAME, cast, action | {"dice": [6, 6, 2, 2, 2, 2, 6, 5, 6]})
    assert pick(result["Bo"], "core_dice", "dx", "status") == (4, -3, "unconscious")
    assert result["Goon"]["core_dice"] == 2


def test_an_attack_needs_no_target():
    attack = {"do": "attack", "who": "Ava", "dice": [6, 6, 4, 4]}
    assert "= 20" in steps(GAME, {"Ava": {}}, attack)
    assert "Difference 11," in steps(GAME, {"Ava": {}}, attack | {"defence": 9})
    assert "= 3 dice" in steps(GAME, {"Ava": {}}, attack | {"defence": 9, "divisor": 3})


def test_dice_return_every_n_days_and_n_does_not_shrink():
    twice = hit(4), hit(3)
    assert ava({}, *twice)["recovery_days"] == 4
    assert [ava({}, *twice, *[days(1)] * n)["core_dice"] for n in range(6)] == [2, 2, 3, 3, 4, 4]


def test_stats_take_four_times_as_long_and_energy_twice():
    assert ava({}, hit(8, to_stats={"st": 1}))["recovery_days"] == 1 + 4
    assert ava({}, hit(8, to_stats={"st": 1}, energy=True))["recovery_days"] == 2 + 8
    assert ava({}, hit(4, energy=True), hit(3))["recovery_days"] == 2 + 4
    assert ava({}, hit(4, energy=True), days(2), hit(4))["recovery_days"] == 1


def test_a_permanent_loss_never_heals():
    result = ava({}, hit(16, to_stats={"st": 1}, permanent="dx"), days(999), {"do": "new_episode"})
    assert pick(result, "core_dice", "st", "dx", "status", "recovery_days") == (4, 0, -1, "ok", 0)


def test_an_episode_returns_all_dice_and_one_stat_point():
    blow = hit(16, to_stats={"st": 1, "dx": 2}, permanent="en")
    assert pick(ava({}, blow, {"do": "new_episode"}), "core_dice", "st", "dx") == (4, -1, -1)
    assert pick(ava({}, blow, {"do": "new_episode", "stats": {"Ava": "st"}}), "st", "dx") == (0, -2)


def test_waking():
    assert ava({}, hit(12), {"do": "pass_minutes", "minutes": 2})["unconscious_minutes"] == 1
    for action in ({"do": "pass_minutes", "minutes": 3}, {"do": "wake", "who": "Ava"}, edit(status="ok")):
        assert pick(ava({}, hit(12), action), "status", "unconscious_minutes") == ("ok", 0)


def test_granted_healing_stops_at_the_maximum():
    assert ava({}, hit(8), {"do": "heal", "who": "Ava", "amount": 5})["core_dice"] == 4
    assert ava({}, hit(8, to_stats={"en": 2}), {"do": "heal", "who": "Ava", "stat": "EN"})["en"] == -1


def test_edits_keep_the_sheet_in_step():
    assert pick(ava({}, edit(max_st=2)), "st", "max_st") == (2, 2)
    assert pick(ava({}, edit(st=2)), "st", "max_st") == (2, 2)
    assert pick(ava({}, edit(st=-1), edit(max_st=2)), "st", "max_st") == (1, 2)
    assert ava({}, edit(core_dice=0))["status"] == "dead"
    assert pick(ava({}, hit(16), edit(core_dice=2)), "status", "max_core_dice") == ("ok", 4)


def test_defaults_follow_the_role():
    assert pick(ava({}), "core_dice", "plot_points", "foe") == (4, 24, False)
    assert pick(ava({"role": "extra"}), "core_dice", "plot_points", "foe") == (3, 0, True)
