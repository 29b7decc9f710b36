"""Each answer of Dungeon World's rulings gives its own result. `A` is the hero, `B` a friend, `M` a foe."""

from fractions import Fraction

import pytest

from pyrules import RulesError, play, simulate
from pyrules.engine.forecast import forecast
from pyrules.games import load_game
from pyrules.scenario import perform, table_of
from tests.rules.dungeon_world.scenes import attack, healing, hit, move, played, prepare
from tests.rules.rulings.answers import REFUSED, each_answer
from tests.rules.support import chances

GAME = "dungeon-world"
DYING = {"hp": 0, "forward": 1}
BREATH, CAMP = {"do": "last_breath", "who": "A"}, {"do": "make_camp", "who": "B"}
SPEAR = {"name": "Spear", "tags": "close, 2 piercing"}
WARD = {"name": "Ward", "armor": 1, "once": True}
RAGE = {"name": "Rage", "damage": "+2", "once": True}
GUARD = {"name": "Guard", "protector": 2, "worn": 1}


def hero(class_, *moves, **fields):
    return {"class": class_, "class_moves": list(moves), **fields}


PRODIGY = hero("wizard", "Prodigy", spellbook=["Alarm", "Telepathy"], move_choices={"Prodigy": ["Alarm"]})
FAVORED = hero("paladin", "Divine Favor", level=3, xp=10)


def cast(fields):
    foe = {"kind": "monster", "max_hp": 50, "base_armor": 4, "damage": "d6"}
    return {"A": {"max_hp": 20, **fields}, "B": {"hp": 1, "max_hp": 40}, "M": foe}


def of(who, *keys):
    return lambda all_: tuple(all_[who][key] for key in keys) if keys[1:] else all_[who][keys[0]]


def bonuses(who, key):
    return lambda all_: [one.get(key) for one in all_[who]["bonuses"]]


SCENES = [
    ("order", {"base_armor": 2}, [hit("10", halve=True)], of("A", "hp"), [17, 16]),
    (
        "piercing_adds",
        {"gear": [SPEAR]},
        [attack(6, weapon="Spear", extra="1 piercing")],
        of("M", "hp"),
        [45, 46],
    ),
    ("stun", {}, [hit("5 stun")], of("A", "hp", "stunned"), [(20, True), (15, True)]),
    ("stun", {}, [hit("50 stun")], of("A", "hp"), [20, 1]),
    ("stable", DYING, [BREATH | {"dice": [5, 5]}], of("A", "status", "hp"), [("stable", 0), ("ok", 1)]),
    (
        "stable",
        DYING,
        [BREATH | {"dice": [4, 4]}, {"do": "bargain", "who": "A", "accept": True}],
        of("A", "status"),
        ["stable", "ok"],
    ),
    (
        "breath_xp",
        DYING,
        [BREATH | {"dice": [3, 3]}],
        of("A", "status", "xp", "forward"),
        [("doomed", 0, 1), ("doomed", 1, 1), ("bargain", 0, 0)],
    ),
    ("rescue", DYING, [{"do": "heal", "who": "A", "amount": 3}], of("A", "status"), ["ok", "dying"]),
    ("hold", {"hold": 2}, [move("Defend", 4, 4)], of("A", "hold"), [1, 2, 3]),
    (
        "one_use",
        {"bonuses": [WARD]},
        [hit("3 ignores armor"), hit("3")],
        of("A", "hp"),
        [15, 14],
    ),
    (
        "always_hold",
        hero("paladin", "Impervious Defender"),
        [move("Defend", 6, 6)],
        of("A", "hold"),
        [1, 0],
    ),
    (
        "always_hold",
        hero("thief", "Trap Expert", "Extremely Cautious"),
        [move("Trap Expert", 6, 6)],
        of("A", "holds"),
        [{"Trap Expert": 4}, {"Trap Expert": 3}],
    ),
    ("on_a_miss", hero("bard", "Duelist’s Parry"), [move("Hack and Slash", 1, 1)], of("A", "armor"), [1, 0]),
    (
        "forward_against",
        hero("bard", "Bamboozle"),
        [move("Parley", 6, 6), move("Defend", 3, 3)],
        of("A", "last_roll"),
        [7, 6],
    ),
    (
        "insight",
        hero("wizard", "Quick Study"),
        [move("Quick Study"), move("Defend", 3, 3, bonuses=["Quick Study"])],
        bonuses("A", "name"),
        [[], ["Quick Study"]],
    ),
    (
        "renewed",
        hero("cleric", "Invigorate"),
        [healing(1), healing(1)],
        bonuses("B", "damage"),
        [["+2"], ["+4"]],
    ),
    (
        "stated_damage",
        {"bonuses": [RAGE]},
        [attack(instead="9")],
        lambda all_: (all_["M"]["hp"], all_["A"]["bonuses"][0].get("on", True)),
        [(43, False), (45, True)],
    ),
    ("dealing", hero("druid", "Balance"), [attack(1)], of("A", "holds"), [{"Balance": 1}, {}]),
    ("dealing", hero("druid", "Balance"), [attack(6)], of("A", "holds"), [{"Balance": 1}] * 2),
    (
        "lost_cantrip",
        hero("wizard"),
        [move("Light", 4, 4, price="forget")],
        of("A", "forgotten"),
        [["Light"], REFUSED],
    ),
    (
        "lost_cantrip",
        hero("cleric", "First Aid"),
        [move("Cure Light Wounds", 4, 4, price="forget")],
        of("A", "forgotten"),
        [["Cure Light Wounds"], REFUSED],
    ),
    (
        "lost_cantrip",
        hero("cleric", "First Aid", prepared=["Cure Light Wounds"]),
        [move("Cure Light Wounds", 4, 4, price="forget")],
        of("A", "forgotten"),
        [["Cure Light Wounds"], REFUSED],
    ),
    (
        "stun",
        hero("wizard", sustained=["Mimic"]),
        [hit("5 stun")],
        of("A", "sustained"),
        [["Mimic"], []],
    ),
    (
        "level_zero",
        PRODIGY,
        [prepare("Alarm"), prepare("Telepathy")],
        of("A", "prepared"),
        [["Telepathy"], ["Telepathy", "Alarm"]],
    ),
    ("level_zero", PRODIGY, [prepare("Alarm")], of("A", "prepared"), [["Alarm"]] * 2),
    (
        "borrowed_level",
        FAVORED,
        [prepare("Bless"), {"do": "level_up", "who": "A", "stat": "str"}],
        of("A", "casting_since"),
        [{"cleric": 3}, {"cleric": 1}],
    ),
    (
        "recast",
        hero("cleric", prepared=["Bless"]),
        [move("Bless", 6, 6, target="B"), move("Bless", 6, 6, target="M")],
        of("A", "sustained", "spell_targets"),
        [(["Bless"] * 2, {"Bless": ["B", "M"]}), (["Bless"], {"Bless": ["M"]})],
    ),
    (
        "divine_presence",
        hero("cleric", sustained=["Divine Presence"]),
        [attack(1, 5, using="Divine Presence")],
        of("M", "hp"),
        [48, 45],
    ),
    (
        "recovery",
        {"debilities": ["weak"]},
        [{"do": "recover", "who": "A", "days": 2}] * 2,
        of("A", "debilities", "days_rested"),
        [(["weak"], 0), ([], 0)],
    ),
    (
        "overloaded",
        {"forward": 1, "gear": [{"name": "Anvil", "tags": "99 weight"}]},
        [move("Defend", fail=True)],
        of("A", "xp", "forward"),
        [(0, 1), (1, 0)],
    ),
    (
        "haggling",
        {"cha": 16, "coins": 5},
        [{"do": "buy", "who": "A", "items": [{"name": "A week’s stay at a peasant inn"}]}],
        of("A", "coins"),
        [5, 4],
    ),
    (
        "mending",
        {"hirelings": [GUARD]},
        [CAMP | {"who": "A"}],
        lambda all_: all_["A"]["hirelings"][0]["worn"],
        [0, 1],
    ),
]


@pytest.mark.parametrize(
    ("id_", "fields", "actions", "read", "results"), SCENES, ids=[one[0] for one in SCENES]
)
def test_each_answer(id_, fields, actions, read, results):
    assert each_answer(GAME, id_, cast(fields), *actions, read=read) == results


def followed(id_, party, action, dice, label=""):
    """Under each answer, the first offer with this in its label, and the table once that is taken too."""
    found = []
    for answer in load_game(GAME).ruling(id_).answers:
        first = perform(table_of({"game": GAME, "characters": party, "rulings": {id_: answer}}), action, None)
        offer = next(one for one in first.offers if label in one.label)
        assert id_ in {step.ruling for step in first.steps}
        found.append((offer.label, perform(first.table, offer.action | {"dice": dice[answer]}, None).table))
    return found


def test_doubled_damage():
    wizard = hero("wizard", "Greater Empowered Magic", prepared=["Magic Missile"], bonuses=[RAGE])
    missile = move("Magic Missile", 6, 6, target="M", boost="effects")
    found = followed("doubled", cast(wizard), missile, {"dice": [3] * 4, "total": [3] * 2})
    # 4d4 + 2, or twice 2d4 + 2, against 4 armor.
    assert [(label, table.characters["M"].hp) for label, table in found] == [
        ("Deal 4d4", 40),
        ("Deal 2d4, doubled", 38),
    ]


def test_doubled_healing():
    bard = hero("bard", "Arcane Art", "Eldritch Chord", "Healing Song")
    song = move("Arcane Art", 6, 6, target="B", options=["Heal 1d8"], double="Heal 1d8")
    found = followed("doubled", cast(bard), song, {"dice": [3] * 3, "total": [3] * 2})
    assert [table.characters["B"].hp for _, table in found] == [10, 13]


def test_doubled_harm_to_the_caster():
    cleric = hero("cleric", "Greater Empower", prepared=["Harm"])
    found = followed(
        "doubled", cast(cleric), move("Harm", 6, 6, boost="effects"), {"dice": [1, 4], "total": [4]}, "Take"
    )
    assert [table.characters["A"].hp for _, table in found] == [15, 12]


def test_a_doubled_total_is_the_better_roll_against_serpents_tears():
    assert (
        played("fighter", "", hit("d6", 3, 4, doubled=True), situations=["serpents_tears"])["A"]["hp"] == 12
    )


def test_sunder():
    stab = move("Backstab", 6, 6, target="M", options=["Your damage +1d6", "Their armor -1"])
    found = followed("sunder", cast(hero("thief", "Backstab")), stab, {"before": [4, 4], "after": [4, 4]})
    assert [(table.characters["M"].hp, table.characters["M"].armor) for _, table in found] == [
        (45, 3),
        (46, 3),
    ]
    alone, party = stab | {"options": ["Their armor -1"]}, cast(hero("thief", "Backstab"))
    assert each_answer(GAME, "sunder", party, alone, read=of("M", "armor")) == [3, 3]


def test_a_spell_that_is_lowered_to_a_cantrip_is_kept_like_one():
    scene = {
        "game": GAME,
        "characters": cast(PRODIGY),
        "actions": [prepare("Alarm"), move("Alarm", 4, 4, price="forget")],
    }
    assert play(scene | {"rulings": {"lost_cantrip": "kept"}})["characters"]["A"]["prepared"] == []
    with pytest.raises(RulesError, match="cannot be lost"):
        play(scene | {"rulings": {"lost_cantrip": "kept", "level_zero": "rote"}})


def test_borrowed_level_sets_what_can_be_prepared():
    scene = {"game": GAME, "characters": cast(FAVORED), "actions": [prepare("Darkness", "Bless")]}
    with pytest.raises(RulesError, match="casts at level 1"):
        play(scene)
    after = play(scene | {"rulings": {"borrowed_level": "whole"}})
    assert after["characters"]["A"]["prepared"] == ["Darkness", "Bless"]


def test_communing_replaces_divine_hold_under_every_answer():
    cleric = cast(hero("cleric", "Divine Intervention", holds={"Divine Intervention": 2}))
    held = each_answer(GAME, "hold", cleric, prepare(), read=of("A", "holds"), marked=False)
    assert held == [{"Divine Intervention": 1}] * 3


def test_camp_healing():
    party = cast(hero("cleric", lingering=["Sanctuary"]))
    odds = [
        forecast(table_of({"game": GAME, "characters": party, "rulings": {"camp_healing": answer}}), CAMP)
        for answer in ("songs", "sanctuary")
    ]
    assert odds[0] is None
    assert list(odds[1].charts[0].spread) == [21, 22, 23, 24]


def test_the_odds_follow_a_ruling():
    blow, odds = {"do": "take_damage", "who": "A", "damage": "d8", "halve": True}, []
    for answer in ("before_armor", "after_armor"):
        table = table_of({"game": GAME, "characters": cast({"base_armor": 2}), "rulings": {"order": answer}})
        odds.append(chances(table, blow)["leave A unhurt"])
    assert odds == [Fraction(5, 8), Fraction(3, 8)]


def test_a_simulated_fight_follows_a_ruling():
    party = {"A": hero("bard", "Duelist’s Parry", hp=4), "M": {"kind": "monster", "max_hp": 9, "damage": "2"}}
    wins = [
        simulate({"game": GAME, "characters": party, "rulings": {"on_a_miss": answer}, "seed": 1}, 500)[
            "party_wins"
        ]
        for answer in ("counts", "needs_a_hit")
    ]
    assert wins[0] > wins[1] + 0.1
