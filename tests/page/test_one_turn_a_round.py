"""However the GM's screen is tapped, everyone has one turn a round, and the screen shows who has had it."""

import os
import random
import re

import pytest

from pyrules.dice import RandomDice
from pyrules.games import BUILT_IN, load_game
from tests.page.browserless import sample, tap
from tests.page.mishaps import after_a_mishap
from tests.page.player import handler_of, random_call
from tests.page.sight import in_sight
from web.app.screens import order
from web.app.state import drafting, editing, navigation
from web.app.state.app import App
from web.app.widgets.html import dom_id

SEEDS = int(os.environ.get("SCARSHEET_TAP_SEEDS", "2"))
GAMES = [game for game in BUILT_IN if load_game(game).clock]
DEATHS = {
    "kleptonomicon": {"vitality": 0},
    "maso": {"status": "dead"},
    "go-action-fun-time": {"core_dice": 0},
}
LONG = 900


def at_the_table(game):
    session = sample(game)
    session.call(navigation.go, "table")
    return session


def next_turn_button(session):
    return next(call for _, call, _ in session.controls() if handler_of(call) == "_advance")


def finish(session):
    """Roll and apply the form that came up, if one did, and put off whatever the rules then ask."""
    for handler in (drafting.roll, drafting.apply):
        if session.app.drafts and session.app.dialogs:
            session.call(handler)
    while session.app.dialogs:
        session.call(App.close)


def turns_taken(session):
    """Everyone carries a timer, so what it has lost is the number of turns that they have ended."""
    everyone = session.app.table.characters.items()
    return {id_: LONG - one.effects[0].turns for id_, one in everyone if one.effects}


def shown_with(session, badge):
    rows = re.findall(r"<li class='row.*?id='([^']*)'(.*?)</li>", session.page)
    marked = {row for row, html in rows if badge in html}
    return {id_ for id_ in session.app.table.characters if dom_id("row", id_) in marked}


def play_a_step(session, chance, game):
    table = session.app.table
    who = chance.choice(list(table.characters))
    step = chance.choices(("turn", "order", "own", "join", "leave", "die", "end"), (10, 6, 2, 1, 1, 1, 0.4))[
        0
    ]
    if step == "turn":
        call = next_turn_button(session)
        session.call(*call)
        finish(session)
        if chance.random() < 0.3:  # The second click of a double click, on the button as it was.
            after = session.app.table.dump()
            assert "moved on" in session.call(*call)
            assert session.app.table.dump() == after
    elif step == "order":
        session.call(lambda app: app.show(order.order_dialog))
        session.call(*random_call(session, chance))
    elif step == "own" and game == "kleptonomicon" and table.setup.order:
        session.call(drafting.begin, {"do": "end_turn", "who": who})
    elif step == "join":
        effects = [{"name": "Timer", "turns": LONG}]
        session.call(drafting.perform, {"do": "add", "set": {"name": "Rat", "foe": True, "effects": effects}})
    elif step == "leave" and table.characters[who].foe:
        session.call(drafting.perform, {"do": "remove", "who": who})
    elif step == "die":
        assert session.call(drafting.perform, {"do": "edit", "who": who, "set": DEATHS[game]}) is None
    elif step == "end":
        session.call(drafting.begin, {"do": "end_fight"})
    finish(session)
    return step


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", GAMES)
def test_everyone_has_one_turn_a_round(game, seed, monkeypatch):
    chance, dice, session = random.Random(seed), RandomDice(seed), at_the_table(game)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    everyone = list(session.app.table.characters)
    session.call(drafting.perform, {"do": "add_effect", "who": everyone, "name": "Timer", "turns": LONG})
    # For each state of the table, what the timers stood at when its round began.
    starts, rounds = {place(session): turns_taken(session)}, 0
    for _ in range(120):
        if chance.random() < 0.15:
            session = after_a_mishap(session, chance)
            finish(session)
            if place(session) not in starts:
                session.call(navigation.redo)
            session.call(navigation.go, "table")
        start, was = starts[place(session)], session.app.table.setup.round
        step = play_a_step(session, chance, game)
        now, table = turns_taken(session), session.app.table
        taken = {id_: count - start.get(id_, 0) for id_, count in now.items()}
        assert set(taken.values()) <= {0, 1}
        if table.setup.round > was:
            assert all(count or table.characters[id_].is_out() for id_, count in taken.items())
            rounds += 1
        start = now if table.setup.round > was or step == "end" else start
        starts[place(session)] = start
        acted = {id_ for id_, count in now.items() if count > start.get(id_, 0)}
        assert shown_with(session, "Had their turn") == acted
        acting = shown_with(session, "▶ Their turn")
        assert acting.isdisjoint(acted)
    assert rounds >= 5


def place(session):
    """A full store may shorten the log, so the table itself says where play stands."""
    return repr(session.app.table.dump())


def test_next_turn_names_the_turn_that_it_ends_and_can_be_overruled():
    session = at_the_table("kleptonomicon")
    faller = session.app.character
    session.call(drafting.perform, {"do": "set_order", "order": list(session.app.table.characters)})
    session.call(drafting.perform, {"do": "fall", "who": faller.id, "distance": 8})
    tap(session, "Next turn")
    assert f"End {faller.name}'s turn" in in_sight(session.top)
    assert "Overrule" in in_sight(session.top)
    session.call(editing.change, ["final"], "0")
    tap(session, "Apply")
    after = session.app.table.characters[faller.id]
    assert (after.health, after.shield, after.falling) == (faller.health, faller.shield, 0)


def test_a_put_off_next_turn_does_not_end_a_later_turn():
    session = at_the_table("maso")
    tap(session, "End round")
    session.call(drafting.roll)
    session.call(App.close)
    session.call(drafting.begin, {"do": "end_round"})
    session.call(drafting.roll)
    session.call(drafting.apply)
    assert "Unfinished" not in session.page
    assert session.app.table.setup.round == 2


def test_the_end_of_a_round_shows_an_unanswered_ultimatum_first():
    session = at_the_table("kleptonomicon")
    session.call(drafting.perform, {"do": "trap", "who": session.app.character.id, "phase": "encounter"})
    tap(session, "End round")
    assert session.app.table.setup.round == 1
    assert "has still to answer the ultimatum" in session.top
    assert "Overrule" not in session.top


def test_the_sheet_of_someone_who_has_acted_says_so_and_offers_no_second_end():
    session = sample("kleptonomicon")
    session.call(drafting.perform, {"do": "set_order", "order": list(session.app.table.characters)})
    tap(session, "End Turn")
    tap(session, "Apply")
    assert "Had their turn" in session.page
    with pytest.raises(LookupError):
        tap(session, "End Turn")
