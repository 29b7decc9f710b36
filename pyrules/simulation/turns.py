"""The turns of one round: the usual ones, or a game's own."""

from collections.abc import Callable, Sequence
from typing import Any

from pyrules.engine import Action, Character, Offer, Table, Tactics
from pyrules.engine.turns import EndRound
from pyrules.engine.wording import names
from pyrules.simulation.fight import HEALTH, Fight, Fighter

Turn = tuple[Callable[[Fight, Any], None], Any]  # A function, and what it gets after the fight.
_END_ROUND = EndRound()


class OwnTurns(Tactics):
    """The tactics of a built-in game whose fighters do not simply take turns to attack."""

    def turns(self, fight: Fight) -> Sequence[Turn]:
        """The turns of the round that begins. They may depend on health and on who stands."""
        raise NotImplementedError

    def read_offers(self, offers: Sequence[Offer]) -> Any:
        """What `Fight.act` gives back for an action's offers. It must name no character."""
        raise NotImplementedError

    def warnings(self, table: Table) -> list[str]:
        """What the GM should know about these fighters. Raises RulesError if they cannot fight."""
        raise NotImplementedError


def turns_of(fight: Fight, *, clock: bool) -> Sequence[Turn]:
    """The turns of the round that begins."""
    if isinstance(fight.tactics, OwnTurns):
        return fight.tactics.turns(fight)
    turns: list[Turn] = [(_attack_the_weakest, one) for one in fight.order]
    return [*turns, (_end_round, None)] if clock else turns


def warnings_about(table: Table, tactics: Tactics) -> list[str]:
    """What would make the GM doubt the result, such as a fighter who has no attack."""
    if isinstance(tactics, OwnTurns):
        return tactics.warnings(table)
    standing = [one for one in table.characters.values() if not tactics.is_down(one)]
    enemy = {not one.foe: one for one in standing}
    return no_attack([one for one in standing if tactics.attack(one, enemy[one.foe]) is None])


def no_attack(unarmed: Sequence[Character]) -> list[str]:
    """The warning about those who cannot attack, if there are any."""
    return [f"No attack is listed for {names(unarmed)}, so they deal no damage."] if unarmed else []


def _attack_the_weakest(fight: Fight, attacker: Fighter) -> None:
    if attacker.state.standing or fight.tactics.fights_on(attacker.state.character, fight.ruling):
        enemies = fight.party if attacker.foe else fight.foes
        fight.act(fight.tactics.attack, attacker, min(enemies, key=HEALTH))


def _end_round(fight: Fight, _: None) -> None:
    if waiting := [one for one in fight.fighters if one.state.feels_time]:
        fight.act(_ending, waiting[0], waiting[0], others=waiting)


def _ending(*_: Character) -> Action:
    return _END_ROUND
