"""Each answer of The Kleptonomicon's rulings gives its own result."""

from functools import partial

from tests.rules.rulings.answers import each_answer

answers = partial(each_answer, "kleptonomicon")
TOUGH = {"health": 200, "max_health": 200, "vitality": 50, "max_vitality": 50, "shield": 0}
AVA = {"Ava": TOUGH}
END = {"do": "end_turn", "who": "Ava"}


def hit(amount, **more):
    return {"do": "take_damage", "who": "Ava", "amount": amount, "major": "solid", "minor": "fire", **more}


def fall(distance):
    return {"do": "fall", "who": "Ava", "distance": distance}


def test_defenses():
    cast = {"Ava": TOUGH | {"resist": ["solid", "fire"], "weak": {"fire": 4}}}
    assert answers("defenses", cast, hit(8), read="health") == [194, 192, 197]


def test_tenth_after_defenses():
    cast = {"Ava": TOUGH | {"resist": ["solid"]}}
    assert answers("tenth_after_defenses", cast, hit(40), read="health vitality") == [(180, 48), (180, 46)]
    for cast, more in (({"Ava": TOUGH | {"immune": ["fire"]}}, {}), (AVA, {"final": 0})):
        assert answers("tenth_after_defenses", cast, hit(40, **more), read="vitality", marked=False) == [
            50,
            50,
        ]


def test_basic_melee():
    cast = AVA | {"Bo": {"rogue": 3}}
    attack = {"do": "attack", "who": "Bo", "target": "Ava", "dice": [5]}
    assert answers("basic_melee", cast, attack, read="health") == [200, 199]


def test_mixed_dodge():
    cast = {"Ava": TOUGH | {"dodge_points": 1}}
    assert answers("mixed_dodge", cast, hit(5, dodge=True, dice=[8]), read="health") == [197, 198]


def test_exactly_3():
    assert answers("exactly_3", AVA, fall(3), read="falling") == [3, 0]
    assert answers(
        "exactly_3", AVA, fall(5), {"do": "shorten_fall", "who": "Ava", "by": 2}, read="falling"
    ) == [3, 0]
    assert answers("exactly_3", AVA, {"do": "catch", "who": "Ava", "distance": 3}, read="health") == [
        199,
        200,
    ]


def test_long_fall():
    assert answers("long_fall", AVA, fall(102), END, read="falling health") == [(2, 200), (0, 100)]
    assert answers("long_fall", AVA, fall(103), END, read="falling", marked=False) == [3, 3]


def test_rescue_ties():
    cast = AVA | {"Bo": {}, "Cy": {"edge": 2}}
    trap = {"do": "trap", "who": "Ava", "phase": "freeplay", "allies": ["Bo", "Cy"], "dice": [5, 3]}
    assert answers("rescue_ties", cast, trap, read="rescue_order") == [["Bo", "Cy"], ["Cy", "Bo"]]


def test_rescues():
    trap = {"do": "trap", "who": "Cy", "phase": "freeplay", "allies": ["Bo", "Ava"], "dice": [5, 3]}
    helped = {"do": "rescue", "who": "Bo", "target": "Cy"}
    pushed = helped | {"who": "Ava", "how": "push", "gets_clear": False}
    cast = AVA | {"Bo": {}, "Cy": {}}
    assert answers(
        "rescues", cast, trap, helped, pushed, read=lambda all_: all_["Ava"]["trap"].get("advantages")
    ) == [0, 1]


def test_new_peril():
    assert answers("new_peril", AVA, fall(20), fall(5), read="falling") == [5, 25]


def test_episode():
    assert answers("episode", AVA, fall(20), {"do": "end_episode"}, read="falling") == [0, 20]
