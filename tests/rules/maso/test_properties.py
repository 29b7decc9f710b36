import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.engine.forecast import forecast
from pyrules.games.maso import GAME
from pyrules.games.maso.character import CONDITIONS, INJURIES
from pyrules.scenario import table_with
from tests.rules.support import chances, spread, walk

WHO = st.sampled_from(list(GAME.sample)[1:])
INJURY = st.sampled_from(list(INJURIES))
CONDITION = st.sampled_from(list(CONDITIONS))
SMALL = st.integers(0, 12)
HIT = {"injury": INJURY, "penetration": SMALL, "reset_penalty": SMALL}
RULINGS = st.fixed_dictionaries(
    {one.id: st.sampled_from(list(one.answers)) for one in GAME.rulings if len(one.answers) > 1}
)


def action(do, optional=None, **needed):
    return st.fixed_dictionaries({"do": st.just(do), "who": WHO, **needed}, optional=optional)


ACTIONS = st.one_of(
    action("take_hit", HIT, damage=st.sampled_from([0, 5, 20, 60, "3d6", "d6-3"])),
    action("attack", HIT, target=st.lists(WHO, max_size=2), damage=st.just("4d6"), sure_hit=st.booleans()),
    action("defy_death", {"curse": st.booleans()}, stat=st.just("body")),
    action("strain", by=st.sampled_from(["dash", "bright_light", "overload"])),
    action("heal", {"clear": CONDITION}, amount=SMALL),
    action("use_kit", {"clear": CONDITION, "target": WHO}, hp=SMALL),
    *(action(do, injury=INJURY) for do in ("add_injury", "pick_injury", "clear_injury")),
    *map(action, ("vehicle_round", "inflict", "long_term_care", "stay_down", "remove")),
    st.just({"do": "end_round"}),
)


@given(st.lists(ACTIONS, max_size=20), RULINGS)
def test_invariants(actions, rulings):
    for played, before, after in walk(
        {"game": "maso", "characters": GAME.sample, "rulings": rulings}, actions
    ):
        for id_, new in after.characters.items():
            old = before.characters[id_]
            assert new.hp >= 1
            assert min(new.armour, new.kit) >= 0
            assert len(set(new.conditions)) == len(new.conditions)
            assert (new.status == "dead") == (new.wounds >= new.max_injuries)
            assert new is old or old.status != "dead"
            if played["do"] in ("take_hit", "attack", "end_round"):
                assert (len(new.injuries), -new.hp) >= (len(old.injuries), -old.hp)


@pytest.mark.parametrize(
    "action",
    [
        {"do": "take_hit", "who": "Ava", "damage": "2d6"},
        {"do": "attack", "who": "Bo", "target": "Ava", "damage": "d6+2"},
        {"do": "end_round"},
    ],
)
def test_odds_match_every_face(action):
    hurt = {"hp": 3, "armour": 2, "injuries": ["bleeding"], "conditions": ["bleeding"]}
    table = table_with(GAME, {"Ava": hurt, "Bo": {"nerves": 4}})
    assert (
        chances(table, action)["Down Ava"]
        == spread(table, action, lambda t: t.characters["Ava"].status)["downed"]
    )


def test_defy_death_odds_match_every_face():
    table = table_with(GAME, {"Ava": {"status": "downed", "wits": 3, "wounds": 1}})
    action = {"do": "defy_death", "who": "Ava", "stat": "wits"}
    found = spread(table, action, lambda after: after.characters["Ava"].status)
    assert chances(table, action) == {"succeed and get up": found["ok"], "die": found["dead"]}


@pytest.mark.parametrize(
    ("conditions", "target", "never"),
    [
        (["concussed"], 15, "cannot succeed while Concussed"),
        (["concussed", "pain"], 15, "cannot succeed while Concussed and in Pain"),
        (["pain"], 24, "cannot succeed against 24"),
    ],
)
def test_the_odds_say_why_death_cannot_be_defied(conditions, target, never):
    table = table_with(GAME, {"Ava": {"status": "defying", "body": 5, "conditions": conditions}})
    success = forecast(table, {"do": "defy_death", "who": "Ava", "stat": "body", "target": target}).chances[0]
    assert (success.probability, success.never) == (0, never)
