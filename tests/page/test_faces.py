"""No edit of a form moves a face to another roll, and closing and reopening a form never rolls again."""

import random
import re
from collections import Counter

import pytest

from pyrules import RulesError
from pyrules.dice import RandomDice
from tests.page.browserless import sample, tap
from tests.page.player import handler_of, random_call
from web.app.state import drafting
from web.app.state.app import App
from web.app.widgets.events import find

A, B, C = range(3)  # The sample's first three characters.
AMOUNTS = ["", "2", "11", "d6", "2d6", "d10", "d10+3", "d6+d10", "d"]
# For each game, what is set up first, and then every action that rolls.
FORMS = {
    "dungeon-world": (
        [
            {"do": "edit", "who": B, "set": {"hp": 0}},
            {"do": "edit", "who": A, "set": {"gear": [{"name": "Salve", "heals": "d6"}]}},
        ],
        [
            {"do": "take_damage", "who": A, "damage": ["d6+d10"]},
            {"do": "hazard", "who": A, "severity": "blood"},
            {"do": "attack", "who": A, "extra": "+d10"},
            {"do": "move", "who": A, "stat": "str"},
            {"do": "heal", "who": A, "amount": "d6"},
            {"do": "give_healing", "who": A, "amount": "d6"},
            {"do": "use_item", "who": A, "item": "Salve"},
            {"do": "last_breath", "who": B},
        ],
    ),
    "kleptonomicon": (
        [{"do": "trap", "who": C, "phase": "encounter", "damage": "d10", "passed_damage": "d10"}],
        [
            {"do": "take_damage", "who": [A, B], "amount": "d10+3", "dodgers": [A, B]},
            {"do": "take_damage", "who": A, "amount": "d10+3", "dodge": True},
            {"do": "deal_damage", "who": A, "amount": "d10"},
            {"do": "trap", "who": A, "phase": "freeplay", "allies": [B, C]},
            {"do": "close_trap", "who": C},
            {"do": "rescue", "who": A, "how": "push", "willing": False, "stat": "edge"},
            {"do": "test", "who": A, "stat": "edge"},
            {"do": "heal", "who": A, "amount": "d10"},
            {"do": "heal_other", "who": A, "amount": "d10"},
            {"do": "rest", "who": A, "gain": "health"},
        ],
    ),
    "go-action-fun-time": (
        [],
        [
            {"do": "take_hit", "who": A, "attack": "2d6"},
            {"do": "take_hit", "who": [A, B], "attack": "2d6"},
            {"do": "attack", "who": A, "target": [B]},
            {"do": "roll", "who": A},
        ],
    ),
    "maso": (
        [{"do": "vehicle_round", "who": B}, {"do": "set_condition", "who": [A, C], "condition": "bleeding"}],
        [
            {"do": "take_hit", "who": A, "damage": "2d6"},
            {"do": "attack", "who": A, "target": [C], "modifier": 5},
            {"do": "check", "who": A, "stat": "body"},
            {"do": "defy_death", "who": B, "stat": "body"},
            {"do": "heal", "who": A, "amount": "d6"},
            {"do": "end_round"},
        ],
    ),
    "roll-1": (
        [],
        [
            {"do": "defend", "who": [A, B], "damage": 3},
            {"do": "attack", "who": A},
            {"do": "heal", "who": B},
        ],
    ),
}


def with_ids(session, action):
    ids = list(session.app.table.characters)

    def named(who):
        return [ids[at] for at in who] if isinstance(who, list) else ids[who]

    return {
        key: named(value) if key in ("who", "target", "allies", "dodgers") else value
        for key, value in action.items()
    }


def shown_faces(session):
    """Each face in the arithmetic with whose line it stands in, as a player reads it, not as it is kept."""
    found = Counter()
    for text, who, *_ in () if isinstance(session.outcome, RulesError) else session.outcome.steps:
        owner = "" if text.startswith("Attack") else who
        for sides, faces in re.findall(r"d(\d+)\]? \(([\d, ]+)\)", text) + [
            ("6", one) for one in re.findall(r"^Rolled ([\d, ]+):", text)
        ]:
            found.update((owner, sides, face) for face in faces.split(", "))
    return found


def edits_only(call):
    return call[0].startswith("state.editing") * (0.2 if handler_of(call) == "press" else 1)


def every_edit(session):
    """Makes each single edit that the form offers, and takes it back."""
    draft = session.app.draft
    for kind, (name, *args), tag in session.controls():
        values = [" checked" not in tag] if "type='checkbox'" in tag else AMOUNTS
        for typed in [[value] for value in values] if kind == "input" else [[]]:
            if edits_only([name]):
                find(name)(session.app, *args, *typed)
                yield name, args, typed
                session.app.put_draft(draft)


@pytest.mark.parametrize(
    ("game", "action"),
    [(game, action) for game, (_, actions) in FORMS.items() for action in actions],
    ids=lambda value: value if isinstance(value, str) else value["do"],
)
def test_faces_stay_with_their_rolls(game, action, monkeypatch):
    chance, dice, session = random.Random(1), RandomDice(1), sample(game)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    for setup in [*FORMS[game][0], {"do": "set_table", "show_odds": False}]:
        assert session.call(drafting.perform, with_ids(session, setup)) is None
    action = with_ids(session, action)
    for _ in range(3):
        session.app.dialogs.clear()
        session.call(drafting.begin, action)
        session.call(drafting.roll)
        rolled, id_ = shown_faces(session), session.app.draft.id
        assert rolled
        for call in every_edit(session):
            assert shown_faces(session) <= rolled, call
        for _ in range(6):
            if any(edits_only(call) for _, call, _ in session.controls()):
                call = random_call(session, chance, edits_only, AMOUNTS)
                session.call(*call)
                assert shown_faces(session) <= rolled, call
        before = shown_faces(session)
        session.call(App.close)
        session = session.reloaded()
        takes_a_hit = session.app.drafts[id_].kind(session.app.table).role == "take"
        tap(session, "Resume") if takes_a_hit else session.call(drafting.begin, action)
        assert (session.app.draft.id, shown_faces(session)) == (id_, before)
        tap(session, "Cancel")


def test_last_breaths_banner_leads_back_to_the_dice_that_fell():
    session = sample("dungeon-world")
    session.call(drafting.perform, {"do": "take_damage", "who": session.app.character.id, "damage": 99})
    tap(session, "Last Breath")
    session.call(drafting.enter_face, 1)
    session.call(drafting.enter_face, 2)
    session.call(App.close)
    tap(session, "Last Breath")
    assert [roll.faces for roll in session.outcome.rolls] == [(1, 2)]


def test_another_button_for_the_same_attack_leads_back_to_its_dice():
    session = sample("maso")
    for key in (session.app.character.weapons[0].name, "Roll", "Close", "Attack"):
        tap(session, key)
    assert (len(session.app.drafts), bool(session.outcome.rolls)) == (1, True)


def test_a_second_hit_can_be_entered_while_a_rolled_one_waits():
    session = sample("dungeon-world")
    for key in ("Take damage", "d8<", "Roll d8", "Close", "Take damage", "3<", "Apply"):
        tap(session, key)
    assert (len(session.app.store.history.done), len(session.app.drafts)) == (1, 1)
