"""Playing one scene under each answer of a ruling."""

from pyrules import play
from pyrules.errors import RulingError
from pyrules.games import load_game
from pyrules.scenario import perform, table_of

REFUSED = "refused"


def each_answer(game, id_, characters, *actions, read, marked=True):
    """What `read` makes of the characters under each answer, the default first.

    Under every answer, a step or the refusal must lead to the ruling, so that a player can change it back.
    """
    found = []
    for answer in load_game(game).ruling(id_).answers:
        scenario = {"game": game, "characters": characters, "rulings": {id_: answer}}
        table, marks = table_of(scenario), set()
        try:
            for action in actions:
                outcome = perform(table, action, None)
                table = outcome.table
                marks.update(step.ruling for step in outcome.steps)
        except RulingError as refusal:
            found.append(REFUSED)
            marks = {refusal.ruling}
        else:
            after = play(scenario | {"actions": list(actions)})["characters"]
            found.append(read(after) if callable(read) else _fields(after["Ava"], read))
        assert id_ in marks or not marked, answer
    return found


def _fields(character, keys):
    values = tuple(character[key] for key in keys.split())
    return values if values[1:] else values[0]
