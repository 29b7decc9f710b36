from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules.games.kleptonomicon import GAME as KLEPTONOMICON
from pyrules.games.kleptonomicon.kinds import MAJORS, MINORS
from tests.rules.kleptonomicon.helpers import GAME, TOUGH, ava, do, layers
from tests.rules.support import walk

PARTY = {name: fields | {"max_vitality": 15} for name, fields in KLEPTONOMICON.sample.items()}
HARMFUL = ("take_damage", "deal_damage", "end_turn", "next_turn", "catch", "be_caught", "close_trap", "fall")
one_of = st.sampled_from
anyone, some = one_of(list(PARTY)), st.lists(one_of(list(PARTY)), max_size=3, unique=True)
amounts = st.integers(0, 40) | one_of(["d10", "3d10+2", "d4-3"])
kinds = one_of([*MAJORS, *MINORS, "solid/blunt", "fluid/fire"])


def action(name, /, **parameters):
    return st.fixed_dictionaries({"do": st.just(name), "who": anyone, **parameters})


actions = st.one_of(
    action("take_damage", amount=amounts, major=one_of(list(MAJORS)), dodge=st.booleans()),
    action("deal_damage", target=some, amount=amounts, minor=one_of(MINORS)),
    action("fall", distance=st.integers(0, 250)),
    action("catch", target=anyone),
    action("shorten_fall", by=st.integers(1, 120)),
    action("trap", phase=one_of(["freeplay", "encounter"]), allies=some, damage=amounts),
    action("rescue", target=anyone, how=one_of(["help", "push", "pass"]), gets_clear=st.booleans()),
    action("reorder_rescue", order=some),
    action("ultimatum", side=one_of(["way_out", "or_else"])),
    action("rest", gain=one_of(["shield", "dodge_point", "health", "vitality"])),
    action("heal", amount=amounts, pool=one_of(["health", "vitality"])),
    action("add_condition", name=one_of(["stunned", "surprised"]), turns=st.integers(0, 2)),
    action("remove_condition", name=one_of(["stunned", "surprised"])),
    one_of(["end_turn", "close_trap", "be_caught", "be_rescued", "remove"]).flatmap(action),
    one_of([{"do": "next_turn"}, {"do": "end_episode"}, {"do": "set_order", "order": list(PARTY)}]),
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(actions, min_size=10, max_size=30))
def test_any_evening_keeps_the_invariants(evening):
    for played, before, after in walk({"game": GAME, "characters": PARTY}, evening):
        for id_, now in after.characters.items():
            was = before.characters[id_]
            assert now.is_out() == (now.vitality == 0)
            assert bool(now.falling) == bool(now.allowance)
            assert now.shield >= 0
            assert all(stacks > 0 for stacks in now.conditions.values())
            assert all(timer.stacks <= now.stacks(timer.name) for timer in now.timers)
            if played["do"] in HARMFUL or was.is_out():
                assert all(now.get(key) <= was.get(key) for key in ("shield", "health", "vitality"))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(0, 200), one_of(MINORS), kinds, kinds, kinds, st.integers(0, 9))
def test_nothing_changes_true_damage(amount, minor, immune, resist, weak, shield):
    defended = TOUGH | {"immune": [immune], "resist": [resist], "weak": {weak: 3}, "shield": shield}
    hurt = ava(defended, do("take_damage", amount=amount, major="true", minor=minor))
    assert layers(hurt) == (shield, 300 - amount, 50 - amount // 10)
