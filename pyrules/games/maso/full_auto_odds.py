"""The odds of full auto, whose damage rolls have too many combinations to be run one by one."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from pyrules.dice import distribution, parse
from pyrules.engine import Play
from pyrules.engine.hit import DAMAGE
from pyrules.engine.outcome import Foresight, Topic
from pyrules.games.maso.character import Combatant
from pyrules.games.maso.damage import DEFIES, DOWNS, INJURES, Damaging

MOST_TOTALS = 500
Ways = Mapping[int, int]  # In how many ways a hit deals each amount.
S = TypeVar("S", bound=Hashable)


def foresight(
    play: Play[Combatant],
    action: Damaging,
    victims: Sequence[str],
    dice: str,
    penetration: int,
    rolled: Sequence[int],
    count: int,
) -> Foresight | None:
    """What `count` hits will do, of which `rolled` are known. None if the dice are too large."""
    expression = parse(dice)
    if (expression.maximum - expression.minimum) * count > MOST_TOTALS:
        return None
    ways = Counter[int]()
    for total, number in distribution(expression).totals():
        ways[max(0, total)] += number
    hits: list[Ways] = [*({hit: 1} for hit in rolled), *[ways] * (count - len(rolled))]
    if play.ruling("full_auto") == "summed":
        hits = [_after(hits, 0, lambda total, hit: total + hit)]
    spreads = {}
    chances: dict[Topic, Fraction] = {}
    if not victims:
        totals = _after(hits, 0, lambda total, hit: total + (hit if action.final is None else action.final))
        spreads[Topic(DAMAGE)] = _shares(totals)
    for victim in map(play.get, victims):
        if not victim.is_out():
            target = _Target(play, action, victim, penetration)
            spreads[Topic(DAMAGE, victim.id)] = target.damage(hits)
            chances |= target.chances(hits)
    return Foresight(spreads, chances)


def _after(hits: Sequence[Ways], start: S, step: Callable[[S, int], S]) -> Counter[S]:
    """In how many ways the hits lead to each state."""
    states = Counter({start: 1})
    for ways in hits:
        before, states = states, Counter()
        for state, so_far in before.items():
            for hit, number in ways.items():
                states[step(state, hit)] += so_far * number
    return states


def _shares(ways: Counter[int]) -> dict[int, Fraction]:
    everything = ways.total()
    return {value: Fraction(number, everything) for value, number in ways.items()}


class _Target:
    """The arithmetic of `Damaging.land` on plain numbers. A test holds the two to the same answers."""

    def __init__(self, play: Play[Combatant], action: Damaging, victim: Combatant, penetration: int) -> None:
        self.victim, self.penetration, self.final = victim, penetration, action.final
        self.wears, self.carries = play.ruling("armour") == "wears", play.ruling("overflow") == "carries"
        self.reset = max(1, victim.max_hp - action.penalty_for(victim))
        self.to_down = max(1, victim.max_injuries - len(victim.injuries)) if victim.status == "ok" else 0

    def damage(self, hits: Sequence[Ways]) -> dict[int, Fraction]:
        """The chance of each total past their armour."""
        totals = Counter[int]()
        for (_, total), ways in _after(hits, (self.victim.armour, 0), self._add).items():
            totals[total] += ways
        return _shares(totals)

    def chances(self, hits: Sequence[Ways]) -> dict[Topic, Fraction]:
        """The chances that `lose_hp` names."""
        victim, injuries = self.victim, Counter[int]()
        for (*_, taken), ways in _after(hits, (victim.armour, victim.hp, 0), self._hurt).items():
            injuries[taken] += ways
        needs = {DEFIES: (self.to_down + 1) * (victim.status != "defying"), DOWNS: self.to_down, INJURES: 1}
        shares = _shares(injuries).items()
        return {
            Topic(phrase, victim.id): Fraction(sum(share for taken, share in shares if 0 < least <= taken))
            for phrase, least in needs.items()
        }

    def _past(self, armour: int, hit: int) -> tuple[int, int]:
        blocked = min(max(0, armour - self.penetration), hit)
        return armour - blocked * self.wears, hit - blocked if self.final is None else self.final

    def _add(self, state: tuple[int, int], hit: int) -> tuple[int, int]:
        armour, damage = self._past(state[0], hit)
        return armour, state[1] + damage

    def _hurt(self, state: tuple[int, int, int], hit: int) -> tuple[int, int, int]:
        (armour, damage), (_, hp, taken) = self._past(state[0], hit), state
        while damage and damage >= hp and taken <= self.to_down:
            damage, hp, taken = (damage - hp) * self.carries, self.reset, taken + 1
        return (armour, hp - damage, taken) if taken <= self.to_down else (0, 0, taken)
