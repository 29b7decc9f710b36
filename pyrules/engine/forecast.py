"""The odds of an action: each possible roll, run through the action itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from pyrules.dice import Expression, Roll, distribution, mean
from pyrules.engine.action import Action, RollName
from pyrules.engine.outcome import Foresight, PendingRoll, Topic
from pyrules.engine.play import Play, Waiting
from pyrules.engine.resolve import read_action
from pyrules.engine.table import Table
from pyrules.errors import RulesError

MAX_TOTALS = 500
MAX_STEPS = 20_000  # Bounds the time when many totals meet many targets.


class Chart(NamedTuple):
    """The chance of each value of an amount, such as one victim's damage."""

    label: str
    who: str
    spread: Mapping[int, Fraction]


class Chance(NamedTuple):
    """How likely something is. `never` is what to say if it cannot happen."""

    topic: Topic
    probability: Fraction
    never: str


class Forecast(NamedTuple):
    """A roll with too many totals has only its range and mean: no charts and no chances."""

    roll: PendingRoll
    mean: Fraction
    charts: Sequence[Chart] = ()
    chances: Sequence[Chance] = ()
    assumptions: Sequence[str] = ()
    roll_names: Sequence[RollName] = ()  # The rolls that may come, of those that can have advantage.

    def words(self, chance: Chance, table: Table) -> str:
        """What follows "30% to", such as "kill Ava". Among several characters it always says whose it is."""
        phrase, who = chance.topic
        name = table.characters[who].name if who in table.characters else ""
        if name and "{who}" not in phrase and any(one.topic.who not in ("", who) for one in self.chances):
            return f"{phrase} ({name})"
        return phrase.replace("{who}", name) if who else phrase


class _Branch(NamedTuple):
    probability: Fraction
    play: Play[Any]
    foreseen: Foresight | None = None

    @property
    def waits(self) -> bool:
        """Whether it needs a roll before its amounts and chances are known."""
        return bool(self.play.pending and not self.foreseen)


class _Scripted:
    def __init__(self, rolls: Sequence[Roll]) -> None:
        self._rolls = iter(rolls)

    def roll(self, expression: Expression) -> Roll | None:
        """The next of the given rolls, or None when they have run out."""
        return next(self._rolls, None)


def forecast(table: Table, action: Mapping[str, Any], rolled: Sequence[Roll] = ()) -> Forecast | None:
    """The odds of the action's next roll, after those already `rolled`. None when it has no more.

    Rolls that follow are included while all their combinations stay within the limits.
    """
    read = read_action(table, action)
    start = _run(table, read, rolled)
    if start.pending is None:
        return None
    try:
        bare = Forecast(start.pending, _mean(start.pending))
    except RulesError:  # Several large keeps, rolled twice, have no exact mean that is quick to find.
        return None
    branches = _deeper(table, read, [_Branch(Fraction(1), start)])
    if branches is None:
        return bare
    if not rolled and any(branch.play.pending for branch in branches) and (key := _victims_key(read)):
        return _victim_by_victim(table, read, key, bare)
    return _summed(bare, _deepest(table, read, branches))


def _mean(pending: PendingRoll) -> Fraction:
    if not pending.throws:
        return mean(pending.expression)
    from pyrules.engine.advantage import kept_mean  # Not needed at start.

    return kept_mean(pending.throws)


def _victims_key(action: Action) -> str | None:
    """The field of a hit that names several victims."""
    key = {"take": "who", "deal": "target"}.get(action.role, "")
    victims = action.given.get(key)
    return key if isinstance(victims, tuple) and len(victims) > 1 else None


def _victim_by_victim(table: Table, action: Action, key: str, bare: Forecast) -> Forecast:
    """One victim's rolls do not touch another, and all their combinations would be too many."""
    parts: list[tuple[str, Forecast]] = []
    named = Counter[Topic]()
    left_out, steps = 0, 0
    for id_ in action.get(key):
        if steps > MAX_STEPS // 2:  # The next victim may take as many again.
            left_out += 1
            continue
        alone = action.but(**{key: (id_,)})
        branches = _deepest(table, alone, [_Branch(Fraction(1), _run(table, alone, ()))])
        steps += sum(len(branch.play.steps) for branch in branches)
        parts.append((id_, _summed(bare, branches)))
        named.update({topic for branch in branches for topic in branch.play.chances})
    assumptions = list(dict.fromkeys(text for _, part in parts for text in part.assumptions))
    return bare._replace(
        charts=[chart for _, part in parts for chart in part.charts],
        # A topic that comes up for several victims does not say whose it is, so it is given its victim.
        chances=[
            one._replace(topic=Topic(one.topic.phrase, id_)) if named[one.topic] > 1 else one
            for id_, part in parts
            for one in part.chances
        ],
        assumptions=assumptions + [f"The last {left_out} are not counted"] * bool(left_out),
        roll_names=[name for _, part in parts for name in part.roll_names],
    )


def _deepest(table: Table, action: Action, branches: list[_Branch]) -> list[_Branch]:
    while any(branch.waits for branch in branches) and (deeper := _deeper(table, action, branches)):
        branches = deeper
    return branches


def _summed(bare: Forecast, branches: list[_Branch]) -> Forecast:
    assumptions = dict.fromkeys(text for branch in branches for text in branch.play.assumptions)
    # What a branch that still waits for a roll has not named yet is unknown, not nothing.
    waiting = [branch.play for branch in branches if branch.waits]
    if waiting:
        assumptions["Later rolls are not counted"] = None
    charts = [one for one in _charts(branches) if all(one[:2] in play.amounts for play in waiting)]
    chances = [one for one in _chances(branches) if all(one.topic in play.chances for play in waiting)]
    names = dict.fromkeys(name for branch in branches for name in branch.play.roll_names)
    return bare._replace(charts=charts, chances=chances, assumptions=[*assumptions], roll_names=[*names])


def _run(table: Table, action: Action, rolls: Sequence[Roll]) -> Play[Any]:
    play: Play[Any] = Play(table, _Scripted(rolls), assuming=True)
    try:
        with suppress(Waiting):
            play.carry_out(action)
    except RulesError as refusal:
        play.amounts, play.chances = {}, {Topic(f"be refused: {refusal}"): (True, "")}
    return play


def _deeper(table: Table, action: Action, branches: list[_Branch]) -> list[_Branch] | None:
    """Split every branch that waits for a roll, unless that passes a limit."""
    size = sum(_size(branch.play.pending) if branch.waits else 1 for branch in branches)
    if size > MAX_TOTALS:
        return None
    deeper: list[_Branch] = []
    for probability, play, foreseen in branches:
        if play.pending is None or foreseen:
            deeper.append(_Branch(probability, play, foreseen))
            continue
        for chance, roll in _results(play.pending):
            after = _run(table, action, [*play.rolls, roll])
            deeper.append(_Branch(probability * chance, after, after.foresee() if after.foresee else None))
            if len(after.steps) * size > MAX_STEPS:
                return None
    return deeper


def _size(pending: PendingRoll | None) -> int:
    if pending is None:
        return 1
    expression = pending.expression
    return prod(expression.dice) if pending.by_faces else expression.maximum - expression.minimum + 1


def _results(pending: PendingRoll) -> Iterator[tuple[Fraction, Roll]]:
    expression = pending.expression
    everything = prod(expression.dice)
    if pending.throws:
        yield from _kept_results(pending)
    elif pending.by_faces:
        chance = Fraction(1, everything)
        for faces in product(*(range(1, sides + 1) for sides in expression.dice)):
            yield chance, Roll.of(expression, faces)
    else:
        for total, ways in distribution(expression).totals():
            yield Fraction(ways, everything), Roll(expression, (), total)


def _kept_results(pending: PendingRoll) -> list[tuple[Fraction, Roll]]:
    from pyrules.engine.advantage import kept_faces, kept_totals

    if pending.by_faces:
        return [(chance, Roll.of(pending.expression, faces)) for chance, faces in kept_faces(pending.throws)]
    kept = kept_totals(pending.throws)
    everything = sum(kept.ways)
    return [
        (Fraction(ways, everything), Roll(pending.expression, (), total)) for total, ways in kept.totals()
    ]


def _charts(branches: list[_Branch]) -> list[Chart]:
    """A branch that names no amount, such as a miss, counts as 0."""
    charts = []
    named = [branch.foreseen.spreads if branch.foreseen else branch.play.amounts for branch in branches]
    for topic in dict.fromkeys(key for amounts in named for key in amounts):
        spread: defaultdict[int, Fraction] = defaultdict(Fraction)
        for probability, play, foreseen in branches:
            if foreseen and topic in foreseen.spreads:
                for amount, share in foreseen.spreads[topic].items():
                    spread[amount] += probability * share
            else:
                spread[play.amounts.get(topic, 0)] += probability
        charts.append(Chart(*topic, dict(sorted(spread.items()))))
    return charts


def _chances(branches: list[_Branch]) -> list[Chance]:
    chances: dict[Topic, Chance] = {}
    for probability, play, foreseen in branches:
        coming = {topic: (share, "") for topic, share in foreseen.chances.items()} if foreseen else {}
        for topic, (share, never) in (play.chances | coming).items():
            so_far = chances.setdefault(topic, Chance(topic, Fraction(0), never))
            if share:
                chances[topic] = so_far._replace(probability=so_far.probability + probability * share)
    return [chance for chance in chances.values() if chance.probability or chance.never]
