"""What the tests of every game share."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

from pyrules import RulesError, play
from pyrules.dice import RandomDice, Roll
from pyrules.engine import Table
from pyrules.engine.command import Command
from pyrules.engine.forecast import forecast
from pyrules.engine.history import History, submit
from pyrules.engine.resolve import resolve
from pyrules.scenario import perform, scenario_of, table_of

CASES = Path(__file__).parent.parent / "cases"


def cases():
    return [case for path in sorted(CASES.glob("*.json")) for case in json.loads(path.read_text("utf-8"))]


def unordered(value):
    return Counter(json.dumps(item, sort_keys=True) for item in value) if isinstance(value, list) else value


def assert_expected(case, result):
    for name, fields in case["expect"].items():
        for key, value in fields.items():
            assert unordered(result["characters"][name][key]) == unordered(value), (
                f"{case['name']}: {name} {key}"
            )


def after(game, characters, *actions, **scenario):
    """The characters' fields once the actions are played."""
    return play({"game": game, "characters": characters, "actions": list(actions), **scenario})["characters"]


def steps(game, characters, *actions, **scenario):
    """The last action's arithmetic, as one text."""
    log = play({"game": game, "characters": characters, "actions": list(actions), **scenario})["log"]
    return "\n".join(log[-1]["steps"])


def chances(table, action):
    odds = forecast(table, action)
    return {odds.words(chance, table): chance.probability for chance in odds.chances}


def every_outcome(table, action, faces=(), probability=Fraction(1)):
    """Each (probability, table afterwards), by resolving every face of every die."""
    source = _Faces(faces)
    outcome = resolve(table, action, source)
    if outcome.pending is None:
        yield probability, outcome.table
        return
    for face in range(1, source.wanted + 1):
        yield from every_outcome(table, action, (*faces, face), probability / source.wanted)


def spread(table, action, measure):
    """The chance of each value of `measure(table afterwards)`."""
    found = defaultdict(Fraction)
    for probability, result in every_outcome(table, action):
        found[measure(result)] += probability
    return dict(found)


class _Faces:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, expression):
        dice = expression.dice
        if len(self.faces) < len(dice):
            self.wanted = dice[len(self.faces)]
            return None
        used, self.faces = self.faces[: len(dice)], self.faces[len(dice) :]
        return Roll.of(expression, used)


def submitted(table, history, action, dice=None, *, id_="", time=0):
    """Roll the action's dice, and submit it as a command."""
    faces = perform(table, action, dice or RandomDice(0)).faces
    plain = {key: value for key, value in action.items() if key != "dice"}
    return submit(table, history, Command({"id": id_, "action": plain, "faces": faces}), time)


def walk(scenario, actions, seed=0):
    """Play actions and check what holds in every game. Gives (action, before, after) for the legal ones.

    Pools stay in range, nothing mutates a table, a save reads back the same, undo and redo are exact,
    and the log replays.
    """
    table, history, dice, played = table_of(scenario), History(), RandomDice(seed), []
    for action in actions:
        saved = json.dumps(table.dump())
        try:
            done = submitted(table, history, action, dice)
        except RulesError:
            done = None
        assert json.dumps(table.dump()) == saved
        if done:
            _check_table(done.table)
            played.append((action, table, done.table))
            table, history, _ = done
    assert play(json.loads(json.dumps(scenario_of(table, history))))["table"] == table.dump()
    for _, before, _ in reversed(played):
        table, history = history.undo(table)
        assert table.dump() == before.dump()
    for _, _, result in played:
        table, history = history.redo(table)
        assert table.dump() == result.dump()
    return played


def _check_table(table):
    assert Table.load(table.game, json.loads(json.dumps(table.dump()))).dump() == table.dump()
    for character in table.characters.values():
        table.prompts(character)
        for meter in character.meters:
            assert meter.low <= character.get(meter.key) <= meter.maximum(character), meter.key
