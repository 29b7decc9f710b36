"""Simulated fights in every game agree with an exact calculation."""

import pytest

import pyrules
from tests.rules.simulation.exact import dice, dungeon_world, in_turn

RUNS = 4000


def agrees(exact, game, characters, **more):
    """Within four standard errors, which a right answer misses once in 16,000 times."""
    found = pyrules.simulate({"game": game, "characters": characters, "seed": 1, **more}, RUNS)
    pairs = [(found[key], exact[key]) for key in ("party_wins", "foes_win")]
    pairs += zip((one["down"] for one in found["characters"].values()), exact["down"], strict=True)
    assert 0.1 < exact["party_wins"] < 0.9, "A one-sided fight would prove little"
    for share, chance in pairs:
        assert share == pytest.approx(chance, abs=4 * (chance * abs(1 - chance) / RUNS) ** 0.5 + 1e-3)
    assert found["rounds"]["mean"] == pytest.approx(exact["rounds"], rel=0.04)


def fighter(hp, armor, *sides, plus=0, modifier=0):
    return {"hp": hp, "armor": armor, "dice": sides, "plus": plus, "modifier": modifier}


def monster(hp, damage, armor=0):
    return {"kind": "monster", "max_hp": hp, "damage": damage, "base_armor": armor}


ARMS = [
    {"name": "Club", "tags": "close"},
    {"name": "Sword", "tags": "close, +1 damage"},
    {"name": "Bow", "tags": "near, +2 damage"},
    {"name": "Mail", "tags": "1 armor, worn"},
]
AVA = {"class": "fighter", "str": 16, "dex": 13, "hp": 7, "gear": ARMS}
BO = {"class": "wizard", "str": 8, "hp": 5}
GANG = {"Rat 1": monster(3, "d4"), "Brute": monster(7, "d6+1", 1), "Rat 2": monster(3, "d4")}
EXACT_GANG = [fighter(3, 0, 4), fighter(7, 1, 6, plus=1), fighter(3, 0, 4)]
EXACT_AVA, EXACT_BO = fighter(7, 1, 10, plus=1, modifier=2), fighter(5, 0, 4, modifier=-1)


def test_dungeon_world_one_on_one():
    exact = dungeon_world([EXACT_AVA, fighter(12, 1, 8, plus=1)], 1)
    agrees(exact, "dungeon-world", {"Ava": AVA, "Orc": monster(12, "d8+1", 1)})


@pytest.mark.slow
def test_dungeon_world_outnumbered():
    agrees(
        dungeon_world([EXACT_AVA, EXACT_BO, *EXACT_GANG], 2), "dungeon-world", {"Ava": AVA, "Bo": BO, **GANG}
    )


def test_dungeon_world_at_range_against_fiercer_monsters():
    exact = dungeon_world([fighter(7, 1, 10, plus=2, modifier=1), EXACT_BO, *EXACT_GANG], 2, [0], fierce=True)
    tactics = {"ranged": ["Ava"], "fierce": True}
    agrees(exact, "dungeon-world", {"Ava": AVA, "Bo": BO, **GANG}, tactics=tactics)


def test_dungeon_world_class_moves_and_a_bystanders_spell_count():
    """Merciless is +1d4 damage, Iron Hide +1 armor, and Bless +1 to Ava's rolls while Cyr lives."""
    ava = AVA | {"class_moves": ["Merciless", "Iron Hide"]}
    cyr = {"class": "cleric", "hp": 0, "sustained": ["Bless"], "spell_targets": {"Bless": ["Ava"]}}
    exact = dungeon_world([fighter(7, 2, 10, 4, plus=1, modifier=3), fighter(0, 0, 6), fighter(30, 1, 10)], 2)
    agrees(exact, "dungeon-world", {"Ava": ava, "Cyr": cyr, "Troll": monster(30, "d10", 1)})


@pytest.mark.parametrize(("tactics", "pools"), [({}, (3, 2)), ({"skilled": ["Ava"]}, (5, 2))])
def test_roll_1(tactics, pools):
    def hit(state, attacker, target):
        pool = pools[min(attacker, target)]
        lucky = 1 - (5 / 6) ** pool
        success, failure = (pool, 0) if attacker < 2 else (max(3 - pool, 0), 3)
        return [(lucky, max(state[target] - success, 0)), (1 - lucky, max(state[target] - failure, 0))]

    characters = {
        "Ava": {"physical": 3, "max_hp": 5, "skills": {"Darts": 1, "Boxing": 2}},
        "Bo": {"physical": 2, "max_hp": 6},
        "Bear": {"kind": "opponent", "max_hp": 11, "threat": 3},
    }
    agrees(in_turn((5, 6, 11), 2, hit), "roll-1", characters, tactics=tactics)


def test_go_action_fun_time():
    attack, defence, endurance = (2, 0, 3), (1, 0, 0), (1, 0, 0)

    def hit(state, attacker, target):
        held = state[target]
        for ours, chance in dice(*[6] * state[attacker]):
            for theirs, share in dice(*[6] * held):
                difference = max(ours + attack[attacker] - theirs - defence[target], 0)
                damage = difference // (held + endurance[target])
                yield chance * share, 0 if damage * 2 > held else held - damage

    characters = {
        "Ava": {"max_core_dice": 3, "attack_bonus": 2, "defence_bonus": 1, "en": 1},
        "Bo": {"max_core_dice": 2},
        "Baron": {"role": "guest", "foe": True, "max_core_dice": 3, "attack_bonus": 3},
    }
    agrees(in_turn((3, 2, 3), 2, hit), "go-action-fun-time", characters)


@pytest.mark.slow
def test_maso():
    """A fighter is (HP, free Injury slots). An Injury resets HP to 10, and the last slot Downs."""
    nerves, sides, piercing, armour = (5, 3, 5), (10, 6, 12), (1, 0, 0), (2, 0, 3)

    def hit(state, attacker, target):
        hp, slots = state[target]
        lands = sum(chance for roll, chance in dice(6, 6, 6) if roll + nerves[attacker] >= 15)
        yield 1 - lands, state[target]
        for roll, chance in dice(sides[attacker]):
            damage = max(roll - max(armour[target] - piercing[attacker], 0), 0)
            yield lands * chance, (hp - damage, slots) if damage < hp else (10, slots - 1)

    def one(at, **more):
        gun = {"name": "Gun", "damage": f"d{sides[at]}", "penetration": piercing[at]}
        return {"nerves": nerves[at], "armour": armour[at], "weapons": [gun], **more}

    exact = in_turn(
        ((10, 2), (10, 1), (10, 2)),
        2,
        hit,
        health=lambda one: one[0] + 10 * one[1],
        stands=lambda one: one[1],
    )
    agrees(exact, "maso", {"Ava": one(0), "Bo": one(1, max_injuries=1), "Raider": one(2, foe=True)})


def test_kleptonomicon():
    """A fighter is (Shield, Health, Vitality, Dodge Points). The wraith resists, and only Ava can Dodge."""

    def landed(one, damage):
        shield, health, vitality, points = one
        rest = max(damage - shield, 0)
        vitality -= damage // 10 + (rest if not health else 0)
        return max(shield - damage, 0), max(health - rest, 0), max(vitality, 0), points

    def hit(state, attacker, target):
        *layers, points = state[target]
        for roll, chance in dice(12):
            amount = roll // 2 if target else roll
            if not points:
                yield chance, landed(state[target], amount)
            for face, share in dice(10) if points else ():
                off = amount if face + 2 >= 10 else max(1, amount // 2) if face + 2 >= 7 else 1
                yield chance * share, landed((*layers, 0), amount - off)

    blade = [{"name": "Blade", "amount": "d12", "major": "solid"}]
    characters = {
        "Ava": {"shield": 2, "max_health": 10, "max_vitality": 4, "rogue": 2, "attacks": blade},
        "Wraith": {"foe": True, "max_health": 7, "max_vitality": 3, "max_dodge_points": 0}
        | {"resist": ["solid"], "attacks": blade},
    }
    exact = in_turn(((2, 10, 4, 1), (0, 7, 3, 0)), 1, hit, health=sum, stands=lambda one: one[2])
    agrees(
        exact,
        "kleptonomicon",
        characters,
        rulings={"at_zero_health": "point_for_point", "tenth": "before_shield"},
    )
