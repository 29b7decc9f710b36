from pyrules.games.go_action_fun_time.character import CastMember
from pyrules.games.go_action_fun_time.combat import adjustments
from tests.rules.support import after, steps

GAME = "go-action-fun-time"


def hit(damage, who="Ava", **more):
    return {"do": "take_hit", "who": who, "difference": 1, "final": damage, **more}


def test_a_second_blow_does_not_shorten_unconsciousness():
    party = after(GAME, {"Ava": {"core_dice": 5}}, hit(4), hit(1, to_stats={"st": 1}, permanent="dx"))
    assert party["Ava"]["unconscious_minutes"] == 4


def test_a_second_hit_does_not_shorten_recovery():
    first = hit(3, to_stats={"st": 1}), {"do": "pass_days", "days": 4}
    days = [after(GAME, {"Ava": {}}, *first, *more)["Ava"]["recovery_days"] for more in ([], [hit(1)])]
    assert days == [8, 10]


def test_each_victim_can_have_their_own_consequence():
    party = after(
        GAME, {"Ava": {}, "Bo": {}}, hit(3, ["Ava", "Bo"], each={"Ava": {"consequence": "Disarmed"}})
    )
    assert [(one["status"], one["consequences"]) for one in party.values()] == [
        ("ok", ["disarmed"]),
        ("unconscious", []),
    ]


def test_a_talent_and_a_skill_of_one_name_are_told_apart():
    fields = {"talents": {"Fencing": 1}, "skills": {"Fencing": 3}}
    known = adjustments(CastMember.create({"name": "Ava", **fields}))
    assert (known["Fencing"], known["Fencing (skill)"]) == (1, 3)
    assert "Fencing (skill) +3" in steps(
        GAME, {"Ava": fields}, {"do": "roll", "who": "Ava", "using": "Fencing (skill)"}
    )
