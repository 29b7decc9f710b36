"""How a weapon in the plain inventory goes into a game's own attack."""

from contextlib import suppress
from typing import Any

from pyrules.engine.action import Action
from pyrules.engine.belongings import Item
from pyrules.engine.fields import REQUIRED, Dice, Number, Toggle
from pyrules.engine.game import Game
from pyrules.errors import RulesError


def attack_of(game: Game) -> type[Action] | None:
    """The game's main action for dealing damage, if it has one."""
    return next((one for one in game.actions if one.role == "deal" and "who" in one.fields), None)


def weapon_parameters(attack: type[Action]) -> dict[str, str]:
    """For an item's `damage` and `bonus`, the parameter that each fills, where the attack has one."""
    found: dict[str, str] = {}
    for key, field in attack.fields.items():
        needed_dice = isinstance(field, Dice) and field.default is REQUIRED
        if needed_dice or (key in ("damage", "amount") and isinstance(field, Dice | Number)):
            found.setdefault("damage", key)
        elif key in ("bonus", "modifier", "adjustment") and isinstance(field, Number):
            found.setdefault("bonus", key)
    return found


def weapon_attack(game: Game, who: str, item: Item) -> dict[str, Any] | None:
    """The attack with this item, as plain data. None if it is no weapon, or the game has no attack."""
    attack = attack_of(game)
    if attack is None or not item.weapon:
        return None
    filled = {key: item.get(part) for part, key in weapon_parameters(attack).items() if item.get(part)}
    for other in game.actions if not filled else ():  # An attack that asks only whether there is a weapon.
        if other.role == "deal" and isinstance(other.fields.get("weapon"), Toggle):
            return {"do": other.do, "who": who, "weapon": True}
    with suppress(RulesError):  # Words such as "pen 2" move to their own parameters. The form names a slip.
        filled = dict(attack.completed(filled))
    return {"do": attack.do, "who": who, **filled}


def check_damage(game: Game, item: Item) -> None:
    """Refuse damage that the game's attack would refuse."""
    attack = attack_of(game)
    key = weapon_parameters(attack).get("damage") if attack else None
    if not (attack and key):
        raise RulesError(f"{item.name} cannot have damage: an attack in {game.title} takes none.")
    try:
        attack.fields[key].read(item.damage)
    except RulesError as error:
        raise RulesError(f"{item.name}: {error}") from None
