"""How a simulated fight goes in a game of your own."""

from pyrules.engine import Action, Play, Tactics, Target
from pyrules.engine.resolve import action_type
from pyrules.games.own_game.character import Figure
from pyrules.games.own_game.definition import Definition
from pyrules.games.own_game.rolls import due


class _AttackAndItsRolls(Action):
    """The game's own attack, and then each roll that its triggers ask of the target."""

    do = label = "attack"
    who = Target("Who")
    target = Target("Target")

    def run(self, play: Play[Figure]) -> None:
        action_type(play.game, "attack")({"who": self.who, "target": (self.target,)}).run(play)
        while asked := [
            roll.id for roll in due(play.get(self.target)) if roll.id in play.get(self.target).asked
        ]:
            action_type(play.game, "roll")({"who": self.target, "name": asked[0]}).run(play)


class _UsualAttacks(Tactics):
    assumptions = (
        "Each in turn deals their usual attack to the standing enemy with the least left in their pools.",
        "Every attack lands: there is no roll to hit.",
        "A roll that a hit asks for is made at once. One that repeats, such as a death save, is not made.",
        "Whoever has nothing left in any pool is out. Nobody heals or flees.",
    )

    def attack(self, attacker: Figure, target: Figure) -> Action | None:
        return _AttackAndItsRolls({"who": attacker.id, "target": target.id}) if attacker.damage else None

    def health(self, character: Figure) -> int:
        return sum(character.get(pool.id) for pool in character.rules.pools)

    def is_down(self, character: Figure) -> bool:
        return character.is_down() or not self.health(character)

    def feels_time(self, character: Figure) -> bool:
        return False


def tactics_for(rules: Definition) -> Tactics:
    """The tactics of a definition's fights."""
    kind: type[Tactics] = type(
        "UsualAttacks", (_UsualAttacks,), {"wounds": [pool.id for pool in rules.pools]}
    )
    return kind()
