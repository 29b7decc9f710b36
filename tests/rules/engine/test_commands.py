"""The record of what someone did: its faces by roll, its offers, and its replay."""

import json

import pytest

from pyrules import RulesError, play
from pyrules.dice import RandomDice, parse
from pyrules.engine.command import Command
from pyrules.engine.faces import Face, Pool, Roller, RollId, WantedDie
from pyrules.engine.history import History, submit
from pyrules.engine.offers import dismissed, open_offers
from pyrules.scenario import scenario_of, table_of
from tests.rules.engine.tiny import table
from tests.rules.support import submitted

CREW = table_of({"game": "kleptonomicon", "characters": {"Ava": {}, "Bo": {}, "Cyr": {}}})


def faces_after(first, changed, *dice, at=CREW):
    """The faces that `changed` uses, of those that were rolled for `first`."""
    held = submitted(at, History(), first | {"dice": list(dice)}).outcome.faces
    outcome = Command({"action": first | changed, "faces": held}).resolve(at)
    used = {(id_.who, id_.purpose): [face.value for face in faces] for id_, faces in outcome.faces.items()}
    return used, outcome.pending and outcome.pending.die


def test_an_ally_keeps_their_own_die_when_another_drops_out():
    trap = {"do": "trap", "who": "Ava", "phase": "freeplay", "allies": ["Bo", "Cyr"]}
    assert faces_after(trap, {"allies": ["Cyr"]}, 3, 8) == ({("Cyr", "Test"): [8]}, None)


def test_the_dodge_does_not_take_the_damage_die():
    hit = {"do": "take_damage", "who": "Ava", "amount": "d10+3", "major": "solid", "dodge": True}
    assert faces_after(hit, {"amount": "11"}, 8, 2) == ({("Ava", "Test"): [2]}, None)


def test_an_advantage_asks_for_a_die_of_its_own():
    hit = {"do": "take_damage", "who": ["Ava", "Bo"], "amount": "d10", "major": "solid", "dodge": True}
    wanted = WantedDie(RollId("Ava", "Test"), 10, after=(2,))
    assert faces_after(hit, {"advantages": 1}, 8, 2, 5) == ({("", "Damage"): [8]}, wanted)


def test_attack_and_defence_keep_their_dice_when_a_second_victim_splits_the_throw():
    cast = table_of({"game": "go-action-fun-time", "characters": {"Ava": {"max_core_dice": 1}, "Bo": {}}})
    used, wanted = faces_after(
        {"do": "take_hit", "who": ["Ava"], "attack": "2d6"}, {"attack": "d6"}, 1, 2, 6, at=cast
    )
    assert (used, wanted) == ({("", "Attack"): [1], ("Ava", "Defence"): [6]}, None)
    used, wanted = faces_after(
        {"do": "take_hit", "who": ["Ava"], "attack": "2d6"}, {"who": ["Ava", "Bo"]}, 1, 2, 6, at=cast
    )
    assert (used, wanted.roll) == ({("", "Attack"): [1, 2], ("Ava", "Defence"): [6]}, RollId("Bo", "Defence"))


def test_a_roll_that_is_made_twice_has_two_sets_of_faces():
    d6 = parse("d6")
    roller = Roller(None, {RollId("", "Luck"): [Face(6, 2)], RollId("", "Luck", 1): [Face(6, 5)]})
    assert [roller.throw(d6, [Pool(d6, "Luck")]).total for _ in range(2)] == [2, 5]


def test_the_log_keeps_the_command_with_only_the_faces_that_counted():
    action = {"do": "punch", "who": "Ava", "damage": "d6"}
    faces = [{"for": "Damage", "dice": [[6, 4], [8, 7]]}, {"for": "More", "dice": [[6, 1]]}]
    command = Command.create({"id": "c1", "actor": "Bo", "action": action, "faces": faces})
    after, history, _ = submit(table(), History(), command)
    assert after.characters["Ava"].hp == 6
    assert history.done[0].command().dump() == command.dump() | {
        "faces": [{"for": "Damage", "dice": [[6, 4]]}]
    }
    for held in (history, history.undo(after)[1]):
        with pytest.raises(RulesError, match="done already"):
            submit(after, held, command)


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ([], "Damage: a d6 has no face"),
        ([{"for": "Damage", "dice": [[6, 7]]}], "face of a d6 must be a whole number from 1 to 6"),
        ([{"for": "Damage", "dice": [4]}], r"such as \[6, 4\]"),
        ([{"purpose": "Damage"}], "no field “purpose”"),
    ],
)
def test_a_command_with_bad_faces_is_refused(faces, message):
    command = {"action": {"do": "heal", "who": "Ava", "amount": "d6"}, "faces": faces}
    with pytest.raises(RulesError, match=message.replace("Damage:", "Healing:")):
        play({"game": "maso", "characters": {"Ava": {}}, "actions": [command]})


def test_a_step_names_its_character_by_id_and_keeps_the_name_of_the_time():
    twins = table(a={"name": "Orc"}, b={"name": "Orc"})
    _, history, _ = submitted(twins, History(), {"do": "punch", "who": ["a", "b"], "damage": 1})
    assert [(step.who, step.name) for step in history.done[0].read_steps()] == [("a", "Orc"), ("b", "Orc")]


def test_an_offer_stands_until_it_is_taken_or_dismissed():
    at, history, _ = submitted(
        table(), History(), {"do": "punch", "who": ["Ava", "Bo"], "damage": 10, "fall": "left"}, id_="p"
    )
    at, history, _ = submitted(at, history, {"do": "doubles", "who": "Ava"})
    ava, bo = open_offers(history.done)
    assert (ava.who, bo.who) == (["Ava"], ["Bo"])
    faces = Command({"action": ava.ways[0].action}).resolve(at, RandomDice(0)).faces
    at, history, _ = submit(
        at, history, Command({"action": ava.ways[0].action, "faces": faces, "offer": ava.id})
    )
    assert open_offers(history.done) == [bo]
    history = dismissed(history.undo(at)[1], [bo.id])
    assert [offer.id for offer in open_offers(history.done)] == [ava.id]


def test_a_log_replays_with_the_ids_that_it_gave_to_newcomers():
    at, history = CREW._replace(id="crew"), History()
    at, history, _ = submitted(at, history, {"do": "add", "set": {"name": "Rat"}, "count": 2}, id_="k3")
    rats = list(at.characters)[3:]
    at, history, _ = submitted(
        at, history, {"do": "take_damage", "who": rats, "amount": "d4", "major": "solid"}
    )
    scenario = json.loads(json.dumps(scenario_of(at, history)))
    assert (rats[0], len(scenario["table"]["characters"]), len(scenario["actions"])) == ("k3", 3, 2)
    assert play(scenario)["table"] == at.dump()
    with pytest.raises(RulesError, match="not from both"):
        play(scenario | {"characters": {}})
