"""A game of your own: plain data that becomes a `Game` like any other. See docs/own-game.md."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pyrules.engine import REQUIRED, Action, Clock, Game, Group, Table
from pyrules.engine.fields import Field
from pyrules.games import OWN_GAME
from pyrules.games.own_game.changing import ChangeGame
from pyrules.games.own_game.character import damage_types, rules_of, sheet_for
from pyrules.games.own_game.definition import Definition
from pyrules.games.own_game.fields import Defined
from pyrules.games.own_game.hits import Attack, TakeDamage
from pyrules.games.own_game.recovery import Heal, Rest
from pyrules.games.own_game.rolls import MakeCheck, MakeRoll, prompts
from pyrules.games.own_game.tactics import tactics_for

PLAIN = {
    "name": "My game",
    "pools": [{"id": "hp", "name": "HP", "max": 10}],
    "triggers": [{"when": "emptied", "pool": "hp", "status": "dead"}],
    "rests": [{"name": "Full rest", "restores": {"hp": "all"}}],
}


def define(data: object) -> Game:
    """The game that a definition describes. Raises RulesError, naming the fault, for a wrong one."""
    return _game(json.dumps(Group("A game's definition", Definition).read(data).dump()))


@lru_cache(maxsize=16)
def _game(text: str) -> Game:
    """The same definition gives the same classes, so that characters can pass between its tables."""
    rules = Definition.create(json.loads(text))
    pools = {pool.id: pool.name for pool in rules.pools}
    actions = (
        _with(TakeDamage, type=damage_types(rules)),
        _with(Attack, type=damage_types(rules)),
        _with(Heal, pool=Defined("Pool", pools, default=rules.pools[-1].id)),
        _with(Rest, name=Defined("Rest", {one.name: one.name for one in rules.rests}, default=REQUIRED)),
        _with(MakeCheck, stat=Defined("Stat", rules.numbers)),
        _with(MakeRoll, name=Defined("Roll", {one.id: one.name for one in rules.rolls})),
        ChangeGame,
    )
    return Game(
        id=OWN_GAME,
        title=rules.name,
        credit=rules.credit or "A game of this table's own.",
        character=sheet_for(rules),
        actions=actions,
        sample={"Sam": {"damage": "d6"}, "Bandit": {"foe": True, "damage": "d6"}},
        prompts=prompts,
        clock=Clock(),
        prefill=_prefill,
        tactics=lambda: tactics_for(rules),
        definition=rules.dump(),
        define=define,
    )


def _with(action: type[Action], **fields: Field[Any]) -> type[Action]:
    return type(action.__name__, (action,), fields)


def _prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    if action.get("do") == ChangeGame.do:
        return {"definition": table.game.definition, **action}
    if action.get("do") == Rest.do and "who" not in action:
        party = [one.id for one in table.characters.values() if not (one.foe or one.is_out())]
        return {
            "who": party,
            **({"name": rests[0].name} if (rests := rules_of(table.game).rests) else {}),
            **action,
        }
    return action


GAME = define(PLAIN)
