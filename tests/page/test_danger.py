"""“How dangerous?”: the answer sharpens and moves, and the table changes only when the GM says so."""

import re
import subprocess
import sys
from random import Random

import pytest

from pyrules.games import BUILT_IN
from tests.page.browserless import sample, tap
from tests.page.player import HOSTILE, random_call
from tests.page.sight import in_sight
from web.app.state import background, drafting, estimates
from web.app.state.navigation import go, undo
from web.site.tools import ROOT


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(estimates, "RUNS", 200)
    estimates._jobs.clear()


def opened(game="dungeon-world", *actions):
    session = sample(game)
    for action in actions:
        assert session.call(drafting.perform, action) is None
    session.call(go, "table")
    tap(session, "More for the table")
    tap(session, "How dangerous?")
    return session


def finished(session):
    """Work and paint as the shell does, until nothing more is asked for. Gives what the GM then sees."""
    background.after_paint()
    session.draw()
    while background.after_paint():
        while not background.work():
            pass
        session.draw()
    return in_sight(session.top)


def chance_of_a_fall(session):
    return int(re.search(r"(\d+)% someone goes down", finished(session))[1])


def test_a_game_of_your_own_is_weighed_again_when_its_rules_change():
    session = sample("own-game")
    for one in session.app.table.characters.values():
        session.call(drafting.perform, {"do": "edit", "who": one.id, "set": {"armor": 0 if one.foe else 6}})
    session.call(go, "table")
    tap(session, "More for the table")
    tap(session, "How dangerous?")
    assert chance_of_a_fall(session) <= 1
    definition = {**session.app.table.game.definition, "armor": {"at_most": 0}}
    assert session.call(drafting.perform, {"do": "change_game", "definition": definition}) is None
    assert 20 < chance_of_a_fall(session) < 60


def foes(session):
    return [one.name for one in session.app.table.characters.values() if one.foe]


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_game_gets_an_answer_with_its_margin_and_its_tactics(game):
    session = opened(game)
    assert "Working it out" in session.top
    seen = finished(session)
    assert re.search(r"\d% the party wins", seen)
    assert re.search(r"Give or take \d%, from 200 fights\.", seen)
    assert re.search(r"Usually \d+( to \d+)? rounds?\.", seen)
    assert all(
        line in seen for line in (*session.app.table.game.tactics().assumptions, "Real players do better")
    )


def test_more_foes_move_the_answer_and_reach_the_table_only_when_asked_as_one_step():
    session = opened()
    table, before = session.app.table, chance_of_a_fall(session)
    tap(session, "One Barrow Hound more")
    tap(session, "Try another foe")
    session.call("screens.danger.picker:_search", "ogres")
    tap(session, "Ogre")
    assert chance_of_a_fall(session) > before + 20
    assert session.app.table is table
    tap(session, "Reset")
    assert chance_of_a_fall(session) == before

    tap(session, "One Barrow Hound fewer")
    assert "Add a foe" in finished(session)
    tap(session, "Try another foe")
    session.call("screens.danger.picker:_search", "goblin")
    tap(session, "Goblin<")
    tap(session, "One Goblin more")
    tap(session, "Put on the table")
    assert foes(session) == ["Goblin 1", "Goblin 2"]
    assert "Put on the table" not in session.top
    session.call(undo)
    assert foes(session) == ["Barrow Hound"]


def test_a_hurt_foe_fights_as_it_is_and_one_that_is_added_is_unhurt():
    session = opened()
    hound = next(one for one in session.app.table.characters.values() if one.foe)
    session.call(drafting.perform, {"do": "edit", "who": hound.id, "set": {"hp": 1}})
    assert "Safe" in finished(session)
    tap(session, "One Barrow Hound more")
    tap(session, "Put on the table")
    assert [one.hp for one in session.app.table.characters.values() if one.foe] == [1, 10]


def test_a_prepared_fight_is_tried_and_revised_without_starting_it():
    session = opened("maso", {"do": "prepare_fight", "name": "Docks"})
    assert "the party wins" in finished(session)
    tap(session, "One Dock Raider more")
    tap(session, "Save to this fight")
    assert foes(session) == []
    session.call(drafting.perform, {"do": "start_fight", "name": "Docks"})
    assert foes(session) == ["Dock Raider", "Dock Raider 2"]


def test_the_levers_move_the_answer_and_are_still_set_when_it_is_opened_again():
    session = opened()
    plain = chance_of_a_fall(session)
    tap(session, "Isaude")
    at_range = chance_of_a_fall(session)
    tap(session, "Close")
    tap(session, "How dangerous?")
    assert chance_of_a_fall(session) == at_range < plain - 10
    session.call("screens.danger.what_if:set_lever", "fierce", True)
    assert chance_of_a_fall(session) > at_range
    tap(session, "Brannoc")
    assert re.search("What if.*Brannoc, so they fight in melee.*Find the number", finished(session))


def test_it_finds_the_number_and_trying_it_gives_that_chance():
    rat = {"name": "Rat", "kind": "monster", "max_hp": 2, "damage": "d4"}
    session = opened("dungeon-world", {"do": "end_fight"}, {"do": "add", "set": rat})
    tap(session, "1 in 4")
    found = re.search(r"(\d+) × Rat it is (\d+)%\. With \d+ it is (\d+)%", finished(session))
    number, chance, below = map(int, found.groups())
    assert below <= 25 <= chance
    tap(session, f"Try {number}")
    assert chance_of_a_fall(session) == chance


def test_a_stalemate_and_a_refusal_say_why():
    wall = {"name": HOSTILE, "kind": "monster", "max_hp": 5, "base_armor": 50}
    session = opened("dungeon-world", {"do": "end_fight"}, {"do": "add", "set": wall})
    assert re.search("Nobody wins.*No roll lets the party hurt", finished(session))
    assert "<img" not in session.top
    god = {"name": "God", "kind": "monster", "no_statistics": True}
    assert "no HP for God" in finished(opened("dungeon-world", {"do": "add", "set": god}))


def test_leaving_stops_the_work_and_only_a_few_answers_are_kept(monkeypatch):
    monkeypatch.setattr(estimates, "RUNS", 100_000)
    session = opened()
    for _ in range(20):
        tap(session, "One Barrow Hound more")
        background.after_paint()
        background.work()
    assert sum(job._steps is not None for job in estimates._jobs.values()) == 1
    tap(session, "Close")
    assert not background.after_paint()
    assert [job._steps for job in estimates._jobs.values()] == [None] * 12


@pytest.mark.parametrize("game", BUILT_IN)
def test_random_taps_break_nothing(game, monkeypatch):
    monkeypatch.setattr(estimates, "RUNS", 3)
    monkeypatch.setattr(estimates, "MOST_SECONDS", 0.05)
    session, chance = (
        opened(game, {"do": "prepare_fight", "name": "A"}, {"do": "start_fight", "name": "A"}),
        Random(1),
    )
    for _ in range(25):
        assert (
            session.call(*random_call(session, chance, lambda call: "App.close" not in call[0] or 1e-9))
            is None
        )
        assert "cannot be shown" not in finished(session)


def test_none_of_it_is_imported_before_it_is_opened():
    code = (
        "import sys, tests.page.conftest; from tests.page.browserless import sample; "
        f"[sample(game, wide=True) for game in {list(BUILT_IN)}]; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "web.app.screens.table" in loaded
    assert [name for name in loaded if re.search(r"simulation|danger|estimates|games\..*tactics", name)] == []
