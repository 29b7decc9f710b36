"""Remembering changes no result: the same dice give the same fights if each action sees the whole table."""

from random import Random

import pytest

import pyrules
from pyrules.engine import Action, Record
from pyrules.engine.resolve import read_action
from pyrules.games import BUILT_IN, load_game
from pyrules.games.dungeon_world.playbooks import CASTERS, moves_of, spells_of
from pyrules.scenario import table_of
from pyrules.simulation import Simulation, estimate, fight
from pyrules.simulation.states import Sheet, State
from pyrules.simulation.trial import Trial

CLASSES = ("bard", "cleric", "druid", "fighter", "paladin", "ranger", "thief", "wizard")
GEAR = [{"name": "Knife", "tags": "hand"}, {"name": "Bow", "tags": "near"}]
GOBLIN = {"kind": "monster", "max_hp": 12, "damage": "d6"}


class Forgetful(fight.Fight):
    def act(self, plan, actor, target, hurts=True, others=()):
        everyone = {one.id: one.now() for one in self.fighters}
        table = self._table._replace(state=self._shared, characters=everyone)
        trial = Trial(table, [], self.draw)
        if action := plan(*(everyone[one.id] for one in (actor, target, *others))):
            (action if isinstance(action, Action) else read_action(table, action)).run(trial)
        self._shared = trial.state(Record)
        for one in self.fighters:
            if (after := trial.characters[one.id]) is not everyone[one.id]:
                self._become(one, State(after, Sheet(after, {}, False), (), self.tactics), True)
        return self._read_offers(trial.offers)


def check(scenario, monkeypatch, runs=25):
    remembered = pyrules.simulate(scenario | {"seed": 3}, runs)
    monkeypatch.setattr(estimate, "Fight", Forgetful)
    assert pyrules.simulate(scenario | {"seed": 3}, runs) == remembered


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_sample_with_three_of_its_foe(game, monkeypatch):
    sample = load_game(game).sample
    foe = list(sample.values())[-1]
    check({"game": game, "characters": {**sample, "Second": foe, "Third": foe}}, monkeypatch)


def random_hero(chance, class_, names):
    hero = {"class": class_, "level": 10, "str": 15, "hp": 12, "gear": GEAR}
    hero["class_moves"] = [move.name for move in moves_of(class_) if chance.random() < 0.7]
    hero["situations"] = chance.sample(["quest", "animal_form", "outnumbered", "sworn"], 2)
    if class_ in CASTERS:
        lasting = [one for one in spells_of(class_) if one.ongoing and (one.modifiers or one.gains)]
        hero["sustained"] = [one.name for one in chance.sample(lasting, min(3, len(lasting)))]
        hero["spell_targets"] = {name: chance.sample(names, 2) for name in hero["sustained"]}
        hero["prepared"] = [one.name for one in spells_of(class_) if one.damage and chance.random() < 0.7]
    return hero


@pytest.mark.parametrize("seed", range(8))
def test_dungeon_world_with_random_class_moves_and_spells(seed, monkeypatch):
    chance, party, foes = Random(seed), ["A", "B", "C"], ["G1", "G2", "G3", "G4"]
    classes = [CLASSES[seed], *chance.sample(CLASSES, 2)]
    heroes = {name: random_hero(chance, one, party + foes) for name, one in zip(party, classes, strict=True)}
    tactics = {"ranged": chance.sample(party, seed % 3), "fierce": seed > 4}
    characters = heroes | dict.fromkeys(foes, GOBLIN)
    check({"game": "dungeon-world", "characters": characters, "tactics": tactics}, monkeypatch, 20)


def test_a_bonus_against_one_foe_is_not_lent_to_its_twin(monkeypatch):
    ava = {"class": "fighter", "class_moves": ["Scent of Blood"], "str": 16}
    check({"game": "dungeon-world", "characters": {"Ava": ava, "G1": GOBLIN, "G2": GOBLIN}}, monkeypatch, 80)


def test_past_its_limit_it_forgets_and_still_gives_the_same_result(monkeypatch):
    scenario = {"game": "maso", "characters": load_game("maso").sample, "seed": 1}
    whole, sizes, restart = pyrules.simulate(scenario, 60), [], fight.Fight.restart
    monkeypatch.setattr(fight, "MOST_RESULTS", 100)
    monkeypatch.setattr(fight.Fight, "restart", lambda self: (restart(self), sizes.append(self.results)))
    assert pyrules.simulate(scenario, 60) == whole
    assert 50 < max(sizes) <= 100


def test_twins_and_bookkeeping_add_nothing_to_work_out(monkeypatch):
    """Ava has 11 totals to her move, 10 to her damage, and 20 HP to lose to a d6 from 1 to 6 goblins."""
    trials, goblin = [], {"kind": "monster", "max_hp": 1, "damage": "d6"}
    monkeypatch.setattr(fight, "Trial", lambda *given: trials.append(1) or Trial(*given))
    table = table_of({"game": "dungeon-world", "characters": {"Ava": {}, **dict.fromkeys("BCDEFG", goblin)}})
    list(Simulation(table, seed=1).steps(3000))
    assert len(trials) <= 11 + 10 + 20 * 6 * 6
