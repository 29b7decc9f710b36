"""Actions that change several owners' characters end as they would on one device."""

import pytest

from pyrules.dice import RandomDice
from pyrules.frontend import Command, History, submit
from tests.live.group import Group, playing
from web.app.state import drafting
from web.app.storage import new_id

PARTY = {
    "Ava": {"class": "paladin", "class_moves": ["Lay on Hands"], "hp": 15},
    "Bo": {
        "class": "cleric",
        "class_moves": ["Divine Intervention"],
        "holds": {"Divine Intervention": 1},
        "hp": 3,
    },
    "Cy": {"class": "thief", "class_moves": ["Backstab"], "gear": [{"name": "Dagger", "tags": "hand"}]},
    "Ogre": {"kind": "monster", "max_hp": 30, "base_armor": 2, "damage": "d8+5"},
}
STAB = ["+1 forward, to you or an ally", "Their armor -1"]
ACTIONS = [
    ("Ava", {"do": "give_healing", "who": "Ava", "target": ["Bo"], "amount": "1d8", "transfer": True}),
    ("Ava", {"do": "move", "who": "Ava", "name": "Aid or Interfere", "target": ["Cy"], "bonus": 9}),
    ("Ava", {"do": "take_damage", "who": "Ava", "damage": "9", "using": ["Bo: Divine Intervention"]}),
    (
        "Cy",
        {
            "do": "move",
            "who": "Cy",
            "name": "Backstab",
            "target": ["Ogre"],
            "ally": "Ava",
            "options": STAB,
            "bonus": 9,
        },
    ),
    ("Cy", {"do": "attack", "who": "Cy", "target": ["Ogre", "Bo"], "weapon": "Dagger"}),
    ("Bo", {"do": "end_of_session", "who": ["Ava", "Bo", "Cy"], "looted": True, "alignment": ["Cy"]}),
    ("GM", {"do": "attack", "who": "Ogre", "target": ["Ava", "Cy"]}),
    ("GM", {"do": "make_camp", "who": ["Ava", "Bo"], "ration": False}),
    ("GM", {"do": "end_fight"}),
]


def seated():
    group = Group()
    gm = group.gm
    gm.do("remove", who=list(gm.app.table.characters))
    gm.do("receive", characters=[{"id": name, "name": name, **fields} for name, fields in PARTY.items()])
    group.start()
    return group, {"GM": gm} | {name: group.join(f"Play {name}") for name in ("Ava", "Bo", "Cy")}


@pytest.mark.parametrize(("actor", "action"), ACTIONS)
def test_the_parts_add_up_to_the_whole(actor, action):
    group, phones = seated()
    before, command = group.gm.app.table, Command({"id": new_id(), "action": action})
    command = command.but(faces=command.rolled(before, RandomDice(3)))
    whole = submit(before, History(), command).table
    assert whole.dump() != before.dump()
    phones[actor].app.submit(command)
    for _ in range(3):
        group.settle()
        for phone in group.phones:
            if phone.app.open_forms:
                assert phone.call(drafting.apply) is None
    assert [one.report() for one in group.gm.app.table.characters.values()] == [
        one.report() for one in whole.characters.values()
    ]


def test_a_move_at_a_foe_offers_damage_to_it_and_troubles_nobody():
    group, phones = seated()
    phones["Cy"].begin("move", who="Cy", name="Hack and Slash", target=["Ogre"])
    phones["Cy"].tap("d6 shows 6", "d6 shows 6", "Apply, then: Deal damage")
    assert phones["Cy"].app.draft.action["target"] == ["Ogre"]
    done = group.gm.app.store.history.done
    group.settle()
    assert (group.gm.app.store.history.done, group.gm.app.dialogs) == (done, [])


def test_aid_that_fails_opens_nothing_on_the_friends_phone():
    group, phones = seated()
    phones["Ava"].begin("move", who="Ava", name="Aid or Interfere", target=["Cy"])
    phones["Ava"].tap("d6 shows 1", "d6 shows 1", "Apply")
    group.settle()
    assert phones["Cy"].app.dialogs == []
    assert "Waiting" not in phones["Ava"].text
    phones["Ava"].call("state.navigation:undo")
    group.settle()
    assert "has undone" not in phones["Cy"].text


def test_a_bonus_against_one_foe_is_not_spent_on_another():
    group, phones = seated()
    bonus = {"name": "Grudge", "damage": "+4", "once": True, "against": "Ogre"}
    phones["Cy"].do("edit", who="Cy", set={"bonuses": [bonus]})
    group.gm.do("add", set={"name": "Rat", "kind": "monster", "max_hp": 20})
    group.settle()
    for name, still_on in ("Rat", True), ("Ogre", False):
        phones["Cy"].do("attack", who="Cy", target=group.gm.get(name).id, instead="5")
        group.settle()
        assert any(one.on for one in group.gm.get("Cy").bonuses) == still_on
    assert (group.gm.get("Rat").hp, group.gm.get("Ogre").hp) == (15, 23)


def test_a_request_reaches_both_characters_of_a_player_who_has_two():
    group, _, phone = playing("dungeon-world", "Wren")
    phone.tap("Live. Playing together", "Choose a character", "Play Isaude")
    group.settle()
    gm = group.gm
    gm.do("use_item", who=gm.get("Wren").id, item="Bandages", target=gm.get("Isaude").id)
    group.settle()
    phone.tap("Apply")
    group.settle()
    assert (gm.get("Isaude").hp, gm.get("Wren").item("Bandages").left) == (10, 2)


def test_a_round_that_a_player_ends_passes_for_the_gms_own_characters_too():
    group, gm, pim = playing("kleptonomicon", "Pim Larkspur")
    gm.do("add_effect", who=gm.get("Wick").id, name="Dazzled", turns=1)
    gm.do("set_order", order=[gm.get("Pim Larkspur").id])
    group.settle()
    pim.do("end_turn", who=pim.app.character.id)
    group.settle()
    assert (gm.app.table.setup.round, gm.get("Wick").effects) == (2, ())
