import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.dice import RandomDice
from pyrules.engine.forecast import forecast
from pyrules.games.go_action_fun_time import GAME
from pyrules.scenario import perform, table_with
from tests.rules.support import chances, spread, walk

WHO = st.sampled_from(list(GAME.sample))
STAT = st.sampled_from(["st", "dx", "en", "willpower", "Logic"])
BLOW = {
    "to_stats": st.dictionaries(STAT, st.integers(0, 3), max_size=2),
    "consequence": st.sampled_from(["unconscious", "disarmed"]),
    "realm": st.sampled_from(["physical", "physical", "mental"]),
    "energy": st.booleans(),
}


def action(do, optional=None, **needed):
    return st.fixed_dictionaries({"do": st.just(do), **needed}, optional=optional)


ACTIONS = st.one_of(
    action("take_hit", BLOW, who=WHO, difference=st.integers(0, 30), permanent=STAT),
    action("attack", BLOW, who=WHO, target=st.lists(WHO, max_size=2), permanent=STAT),
    action("pass_days", days=st.integers(0, 9)),
    action("heal", {"stat": STAT}, who=WHO),
    action("wake", who=WHO),
    action("remove", who=WHO),
    *map(action, ("new_episode", "pass_minutes", "end_round")),
)


@given(st.lists(ACTIONS, max_size=14), st.sampled_from(["down", "up", "nearest"]))
def test_invariants(actions, rounding):
    scenario = {"game": GAME.id, "characters": GAME.sample, "rulings": {"rounding": rounding}}
    for played, before, after in walk(scenario, actions):
        for id_, new in after.characters.items():
            old, sign = before.characters[id_], -1 if played["do"] in ("take_hit", "attack") else 1
            assert sign * (new.core_dice - old.core_dice) >= 0
            assert (new.status == "dead") == (new.core_dice == 0)
            assert (new.status == "unconscious") == (new.unconscious_minutes > 0)
            for was, now in zip(old.abilities(), new.abilities(), strict=True):
                assert sign * (now.now - was.now) >= 0
                assert -3 <= now.now <= now.unhurt <= was.unhurt


@given(st.integers(1, 3), st.integers(0, 3), st.booleans())
def test_recovery_takes_exactly_the_days_shown(damage, moved, energy):
    blow = {"difference": 4 * damage, "to_stats": {"dx": min(moved, damage)}, "energy": energy}
    table = perform(
        table_with(GAME, {"Ava": {}}), {"do": "take_hit", "who": "Ava", **blow}, RandomDice()
    ).table
    for _ in range(table.characters["Ava"].recovery_days):
        assert table.characters["Ava"].missing()
        table = perform(table, {"do": "pass_days"}, RandomDice()).table
    assert not table.characters["Ava"].missing()


def test_odds_match_every_face():
    table = table_with(GAME, {"Goon": {"role": "extra"}})
    hit = {"do": "take_hit", "who": "Goon", "attack": "d6+12"}
    blows = spread(table, hit, lambda after: after.characters["Goon"].last_blow)
    assert chances(table, hit) == {
        "do Goon no damage": blows[None],
        "deal Goon a knock-out blow": blows["knockout"],
        "kill Goon": blows["fatal"],
    }


@pytest.mark.parametrize(("st_", "mortal"), [(-3, 0), (-2, 1), (-1, 2)])
def test_odds_count_a_death_only_where_no_spread_avoids_it(st_, mortal):
    table = table_with(GAME, {"Ava": {"core_dice": 4, "st": st_, "dx": -3, "en": -3}})
    hit = {"do": "take_hit", "who": "Ava", "attack": "d6", "defence": 0}
    odds = chances(table, hit)
    assert odds.get("deal Ava a mortal blow", 0) * 6 == mortal
    assert odds["kill Ava"] * 6 == 3 - mortal
    assert ("Ava moves damage to stats rather than die" in forecast(table, hit).assumptions) == bool(mortal)
