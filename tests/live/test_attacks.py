"""Ammunition, Abilities and counters at a table that several devices share."""

from tests.live.group import playing


def test_full_auto_spends_the_rounds_once_and_every_hit_reaches_the_gms_foe():
    group, gm, sergeant = playing("maso", "Sgt. Oyelaran")
    who, foe = gm.get("Sgt. Oyelaran").id, gm.get("Dock Raider").id
    sergeant.begin("attack", who=who, target=[foe], fire="full_auto", sure_hit=True, over=1)
    sergeant.tap(*["d6 shows 1"] * 4, "Apply")
    group.settle()
    assert [phone.get("Sgt. Oyelaran").weapons[0].ammo for phone in group.phones] == [5, 5]
    assert gm.get("Dock Raider").hp == 2


def test_an_ability_hits_the_gms_foe_through_its_defenses():
    group, gm, wick = playing("kleptonomicon", "Wick")
    wick.begin("attack", who=gm.get("Wick").id, target=[gm.get("Vault wraith").id])
    wick.tap("d10 shows 5", "Apply")
    group.settle()
    assert gm.get("Vault wraith").health == 15


def test_the_gms_action_refills_a_players_counter():
    group, gm, wick = playing("kleptonomicon", "Wick")
    luck = {"name": "Luck", "value": 1, "max": 3, "refills": "end_episode"}
    wick.do("edit", who=gm.get("Wick").id, set={"counters": [luck]})
    wick.tap("Luck minus 1")
    group.settle()
    assert gm.get("Wick").get("counters")[0].value == 0
    gm.do("end_episode")
    group.settle()
    assert [phone.get("Wick").get("counters")[0].value for phone in group.phones] == [3, 3]
