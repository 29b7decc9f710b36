from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.engine.forecast import forecast
from pyrules.scenario import table_of
from tests.rules.support import chances, spread, walk

PARTY = {"Ava": {"skills": {"Boxing": 1}, "boost": 2, "hp": 3}, "Bo": {"hp": 2}, "Door": {"kind": "opponent"}}
SCENARIO = {"game": "roll-1", "characters": PARTY}
TABLE = table_of(SCENARIO)
WHO = st.sampled_from(list(PARTY))
SEVERAL = st.lists(WHO, min_size=1, max_size=2)
AMOUNT = st.integers(0, 9)
TRAIT = st.sampled_from(["physical", "mental", "social"])


def action(do, **parameters):
    return st.fixed_dictionaries({"do": st.just(do), **parameters})


ACTIONS = st.one_of(
    action("attack", who=WHO, target=SEVERAL, trait=TRAIT),
    action("defend", who=SEVERAL, damage=AMOUNT, trait=TRAIT),
    action("harm", who=SEVERAL, damage=AMOUNT),
    action("heal", who=WHO, target=SEVERAL, success=st.none() | st.booleans()),
    action("be_healed", who=SEVERAL, amount=AMOUNT),
    action("edit", who=WHO, set=st.fixed_dictionaries({"hp": AMOUNT})),
    action("new_scene"),
    action("long_rest"),
)


@given(st.lists(ACTIONS, min_size=5, max_size=20), st.integers(0, 99))
def test_damage_never_heals_and_status_follows_hp(actions, seed):
    for played, before, after in walk(SCENARIO, actions, seed):
        for old, new in zip(before.characters.values(), after.characters.values(), strict=True):
            if played["do"] != "edit":
                assert new.hp <= old.hp if played["do"] in ("attack", "defend", "harm") else new.hp >= old.hp
            assert new.is_out() == (new.hp == 0)
            assert new.boost == (0 if new.is_out() else old.boost)


@pytest.mark.parametrize("size", [1, 2, 5, 100])
def test_a_pools_chance_of_a_1(size):
    table = table_of({"game": "roll-1", "characters": {"Ava": {"social": 1, "items": {"Proof": size - 1}}}})
    attack = {"do": "attack", "who": "Ava", "trait": "social", "items": ["Proof"]}
    assert chances(table, attack) == {"roll a 1 and succeed": 1 - Fraction(5, 6) ** size}


@pytest.mark.parametrize(
    ("played", "who"),
    [
        ({"do": "attack", "who": "Ava", "target": "Door", "trait": "social", "skills": ["Boxing"]}, "Door"),
        ({"do": "defend", "who": "Ava", "damage": 3, "trait": "mental"}, "Ava"),
        ({"do": "heal", "who": "Ava", "target": "Bo"}, "Bo"),
    ],
)
def test_the_chart_equals_resolving_every_face(played, who):
    hp = TABLE.characters[who].hp
    (chart,) = forecast(TABLE, played).charts
    assert chart.spread == spread(TABLE, played, lambda table: abs(table.characters[who].hp - hp))


def test_each_of_several_defenders_has_their_own_chances():
    defend = {"do": "defend", "who": ["Ava", "Bo"], "damage": 3, "trait": "mental"}
    found = chances(TABLE, defend)
    assert found["roll a 1 and succeed (Bo)"] == Fraction(11, 36)
    assert found["knock out Bo"] == spread(TABLE, defend, lambda table: table.characters["Bo"].is_out())[True]
