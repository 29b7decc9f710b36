"""The exact chances of small fights, from the games' rules restated. It uses nothing of `pyrules`.

A state is a tuple with one entry for each fighter, the party first. A turn gives (chance, state) pairs.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import prod


@cache
def dice(*sides):
    """(total, chance) pairs."""
    ways = Counter(map(sum, product(*(range(1, one + 1) for one in sides))))
    return [(total, count / prod(sides)) for total, count in ways.items()]


def put(state, at, value):
    return (*state[:at], value, *state[at + 1 :])


def solve(start, heroes, turns_of, stands=bool):
    """Follows every way that the fight can go. `turns_of(state)` lists the turns of a round."""
    result = {"party_wins": 0, "foes_win": 0, "rounds": 0, "down": [0] * len(start)}
    going = {start: 1.0}
    for number in range(1, 101):
        after = defaultdict(float)
        for opening, weight in going.items():
            states = {opening: weight}
            for turn in turns_of(opening):
                reached = defaultdict(float)
                for state, chance in states.items():
                    for share, new in turn(state):
                        reached[new] += chance * share
                states = {s: p for s, p in reached.items() if not _ends(s, p, heroes, stands, number, result)}
            for state, chance in states.items():
                after[state] += chance
        going = {state: chance for state, chance in after.items() if chance > 1e-9}
    assert result["party_wins"] + result["foes_win"] > 0.9999
    return result


def _ends(state, chance, heroes, stands, number, result):
    party, foes = any(map(stands, state[:heroes])), any(map(stands, state[heroes:]))
    if party and foes:
        return False
    result["party_wins" if party else "foes_win"] += chance
    result["rounds"] += chance * number
    result["down"] = [
        down + chance * (not stands(one)) for down, one in zip(result["down"], state, strict=True)
    ]
    return True


def in_turn(start, heroes, hit, health=lambda one: one, stands=bool):
    """Each attacks the weakest enemy. `hit(state, attacker, target)` gives what becomes of the target."""

    def turn_of(at):
        @cache
        def turn(state):
            if not stands(state[at]):
                return [(1, state)]
            enemies = range(heroes, len(state)) if at < heroes else range(heroes)
            target = min((one for one in enemies if stands(state[one])), key=lambda one: health(state[one]))
            return [(chance, put(state, target, new)) for chance, new in hit(state, at, target)]

        return turn

    turns = [turn_of(at) for at in range(len(start))]
    return solve(start, heroes, lambda _: turns, stands)


def dungeon_world(fighters, heroes, ranged=(), fierce=False):
    """Each fighter has `hp`, `armor`, `dice` and `plus`, and a hero also the `modifier` of their move."""

    def struck(state, victim, attackers, less=()):
        best = max((fighters[one] for one in attackers), key=lambda one: sum(one["dice"]) + one["plus"])
        for (roll, chance), (off, share) in product(dice(*best["dice"]), dice(*less)):
            damage = roll - off + best["plus"] + len(attackers) - 1 - fighters[victim]["armor"]
            yield chance * share, put(state, victim, max(state[victim] - max(damage, 0), 0))

    def monsters(state):
        return [at for at in range(heroes, len(state)) if state[at]]

    def front(state):
        standing = [at for at in range(heroes) if state[at]]
        return [at for at in standing if at not in ranged] or standing

    @cache
    def move(hero, helpers):
        @cache
        def turn(state):
            target, found = min(monsters(state), key=state.__getitem__), []
            for roll, chance in dice(6, 6):
                total = roll + fighters[hero]["modifier"]
                less = (6,) if hero in ranged and total < 10 else ()
                for share, hit in struck(state, target, [hero], less) if total >= 7 else [(1, state)]:
                    answered = total < (7 if hero in ranged else 10)
                    answers = struck(hit, hero, [target, *helpers]) if answered else [(1, hit)]
                    found += [(chance * share * part, new) for part, new in answers]
            return found

        return turn

    def free_attacks(state):
        states, targets = [(1, state)], front(state)
        for place, hero in enumerate(targets):
            if attackers := monsters(state)[place :: len(targets)]:
                states = [(p * q, new) for p, old in states for q, new in struck(old, hero, attackers)]
        return states

    def turns_of(state):
        standing, helpers = [at for at in range(heroes) if state[at]], defaultdict(tuple)
        for place, spare in enumerate(sorted(monsters(state), key=state.__getitem__)[len(standing) :]):
            helpers[front(state)[place % len(front(state))]] += (spare,)
        return [move(hero, helpers[hero]) for hero in standing] + [free_attacks] * fierce

    return solve(tuple(one["hp"] for one in fighters), heroes, turns_of)
