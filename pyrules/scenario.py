"""Scenarios: a table and its actions as plain data, played from start to end."""

from collections.abc import Mapping
from typing import Any

from pyrules.dice import DiceSource, RandomDice, TypedDice
from pyrules.engine import Game, Table
from pyrules.engine.command import Command
from pyrules.engine.compound import Data
from pyrules.engine.history import History
from pyrules.engine.limits import check_table
from pyrules.engine.outcome import Outcome, in_words
from pyrules.engine.resolve import check_belongings, resolve
from pyrules.engine.table import check_size, read_rulings
from pyrules.errors import RulesError, quoted
from pyrules.games import OWN_GAME, load_game

_KEYS = ("game", "rulings", "characters", "table", "actions", "seed", "tactics")
_CASE_KEYS = ("name", "basis", "expect", "refused")  # A test case is a scenario too.


def play(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """Play a scenario. Gives every character's fields, and each action's arithmetic in words."""
    return played(scenario)[1]


def simulate(scenario: Mapping[str, Any], runs: int = 1000) -> dict[str, Any]:
    """Play a scenario, and then fight its party against its foes `runs` times. Gives how the fights went."""
    from pyrules.simulation import MAX_RUNS, Simulation  # The page does not need it at start.

    if type(runs) is not int or not 1 <= runs <= MAX_RUNS:
        raise RulesError(f"“runs” must be a whole number from 1 to {MAX_RUNS:,}, not {quoted(runs)}.")
    table, _ = played(scenario)
    seed = scenario.get("seed")
    levers = Data("“tactics”").read(scenario.get("tactics", {}))
    # A seed of its own, so that the first fight does not repeat the rolls of the actions.
    simulation = Simulation(table, levers, None if seed is None else f"fights {seed}")
    for _step in simulation.steps(runs):
        pass
    return simulation.report()


def played(scenario: Mapping[str, Any]) -> tuple[Table, dict[str, Any]]:
    """The table after a scenario's actions, and what `play` says of it."""
    table = table_of(scenario)
    actions, seed = scenario.get("actions", []), scenario.get("seed")
    if not isinstance(actions, list | tuple):
        raise RulesError(f"“actions” must be a list, not {quoted(actions)}.")
    if seed is not None and type(seed) not in (int, str):
        raise RulesError(f"“seed” must be a whole number or text, not {quoted(seed)}.")
    dice, log = RandomDice(seed), []
    for number, action in enumerate(actions, 1):
        try:
            outcome = perform(table, Data("An action").read(action), dice)
        except RulesError as error:
            raise RulesError(f"Action {number}: {error}") from None
        table = outcome.table
        log.append({"title": outcome.title, "result": outcome.headline, "steps": in_words(outcome.steps)})
    saved = {"table": table.dump()} if "table" in scenario else {}
    return table, {"characters": report(table), "log": log, **saved}


def table_of(scenario: Mapping[str, Any]) -> Table:
    """A scenario's table before its actions."""
    for key in Data("A scenario").read(scenario):
        if key not in _KEYS + _CASE_KEYS:
            raise RulesError(f"A scenario has no key {quoted(key)}. Its keys are: {', '.join(_KEYS)}.")
    named = scenario.get("game")
    if not isinstance(named, str | Mapping):
        raise RulesError("A scenario needs “game”, such as dungeon-world, or a game's definition.")
    game = load_game(named) if isinstance(named, str) else load_game(OWN_GAME).defined_by(named)
    if "table" not in scenario:
        table = table_with(game, Data("“characters”").read(scenario.get("characters", {})))
    elif "characters" in scenario:
        raise RulesError("A scenario starts from “characters” or from a saved “table”, not from both.")
    else:
        table = Table.load(game, Data("“table”").read(scenario["table"]))
        check_table(table)
    rulings = read_rulings(game, Data("“rulings”").read(scenario.get("rulings", {})))
    return (
        table._replace(setup=table.setup.but(rulings={**table.setup.rulings, **rulings}))
        if rulings
        else table
    )


def table_with(game: Game, party: Mapping[str, Any]) -> Table:
    """A table of characters whose ids are their names."""
    check_size(len(party))
    characters = {}
    for name, fields in party.items():
        try:
            character = game.character.create({"name": name, **Data("A character").read(fields)})
            check_belongings(game, character)
        except RulesError as error:
            raise RulesError(f"Character {quoted(name)}: {error}") from None
        characters[name] = character.but(id=name)
    return Table.new(game)._replace(characters=characters)


def perform(table: Table, action: Mapping[str, Any], dice: DiceSource) -> Outcome:
    """Resolve an action or a logged command to its end, with its own dice if it lists them."""
    if "action" in action and "do" not in action:
        outcome = Command.create(action).resolve(table)
        outcome.check_complete()
        return outcome
    faces = action.get("dice")
    if faces is not None and not isinstance(faces, list | tuple):
        raise RulesError(f"“dice” must be a list of faces, not {quoted(faces)}.")
    typed = None if faces is None else TypedDice(faces)
    outcome = resolve(table, {key: value for key, value in action.items() if key != "dice"}, typed or dice)
    outcome.check_complete()
    if typed:
        typed.check_all_used()
    return outcome


def scenario_of(table: Table, history: History) -> dict[str, Any]:
    """A table's log as a scenario that `play` replays to this same table.

    It reaches back as far as the log has commands: entries that the first release wrote have none.
    """
    commands = []
    while history.done and history.done[-1].action:
        commands.append(history.done[-1].command().dump())
        table, history = history.undo(table)
    return {"game": table.game.id, "table": table.dump(), "actions": commands[::-1]}


def report(table: Table) -> dict[str, dict[str, Any]]:
    """Every field of every character, by id."""
    return {
        id_: {key: value for key, value in character.as_ruled(table.ruling).report().items() if key != "id"}
        for id_, character in table.characters.items()
    }
