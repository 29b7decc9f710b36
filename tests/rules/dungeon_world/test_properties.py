import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules.engine.forecast import forecast
from pyrules.games.dungeon_world import GAME
from pyrules.games.dungeon_world.classes import DEBILITIES, STATS
from pyrules.scenario import table_of
from tests.rules import support

SCENARIO = {"game": GAME.id, "characters": GAME.sample}
WHO = st.sampled_from(list(GAME.sample))
SEVERAL = st.lists(WHO, min_size=1, max_size=3)
LINES = st.sampled_from(
    [0, 3, 30, "d6-4", "w[2d8-2]", "b[2d12]+9, 4 piercing", "d8 stun", "2d6 ignores armor"]
)
DEFENCES = {
    "halve": st.booleans(),
    "cover": st.integers(0, 2),
    "final": st.integers(0, 30),
    "cancel_armor": st.sampled_from(["", "Scale Mail"]),
}


def action(do, who=WHO, optional=None, **needed):
    return st.fixed_dictionaries({"do": st.just(do), "who": who, **needed}, optional=optional)


ACTIONS = st.one_of(
    action("take_damage", SEVERAL, DEFENCES, damage=LINES | st.lists(LINES, min_size=1, max_size=3)),
    action("attack", WHO, DEFENCES, target=SEVERAL, extra=st.sampled_from(["", "-2d6", "+1d4-1"])),
    action("hazard", severity=st.sampled_from(["bruises", "deadly"])),
    action("heal", amount=st.sampled_from([0, 5, 99, "d4-3"])),
    action("move", name=st.sampled_from(["Defend", "Volley", "Hack and Slash", "Magic Missile"])),
    action("use_item", item=st.sampled_from(["Healing Potion", "Bandages", "Dungeon Rations"])),
    action("condition", name=st.sampled_from(["stun", *DEBILITIES]), clear=st.booleans()),
    action("level_up", stat=st.sampled_from(list(STATS))),
    action("bargain", accept=st.booleans()),
    action("edit", set=st.dictionaries(st.sampled_from(["hp", "con", "xp"]), st.integers(0, 18))),
    *map(action, ["last_breath", "make_camp", "recover", "die"]),
)


@given(st.lists(ACTIONS, max_size=25), st.integers(0, 99))
def test_any_evening_keeps_the_invariants(actions, seed):
    for played, before, after in support.walk(SCENARIO, actions, seed):
        for id_, was in before.characters.items():
            now = after.characters[id_]
            assert now.hp > 0 or now.status != "ok"
            if played["do"] in ("take_damage", "attack", "hazard"):
                assert now.hp <= was.hp
            elif played["do"] != "edit":
                assert now.hp >= was.hp
            if was.status == "dead" and played["do"] != "edit":
                assert now.dump() == was.dump()


@pytest.mark.parametrize(
    "hit",
    [
        {"do": "take_damage", "who": "Isaude", "damage": ["b[2d6]+1", "d4"], "halve": True},
        {"do": "attack", "who": "Barrow Hound", "target": "Isaude", "extra": "-1d4", "cover": 2},
        {"do": "hazard", "who": "Isaude", "severity": "deadly"},
    ],
)
def test_the_odds_are_those_of_every_face(hit):
    table = table_of(SCENARIO)
    statuses = support.spread(table, hit, lambda after: after.characters["Isaude"].status)
    lost = support.spread(table, hit, lambda after: 6 - after.characters["Isaude"].hp)
    assert support.chances(table, hit).get("drop Isaude to Last Breath") == statuses.get("dying")
    (chart,) = forecast(table, hit).charts
    assert all(chart.spread[damage] == chance for damage, chance in lost.items() if damage < 6)


def test_the_odds_of_a_miss_are_those_of_every_face():
    table, volley = table_of(SCENARIO), {"do": "move", "who": "Wren", "name": "Volley"}
    xp = support.spread(table, volley, lambda after: after.characters["Wren"].xp)
    assert support.chances(table, volley)["miss (6-) and mark XP"] == xp[4]
