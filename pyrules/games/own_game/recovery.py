"""Healing and rests."""

from collections.abc import Sequence

from pyrules.engine import REQUIRED, Action, Dice, Play, Targets, names
from pyrules.engine.wording import hit_results
from pyrules.games.own_game.character import Figure
from pyrules.games.own_game.fields import Defined
from pyrules.games.own_game.parts import PoolRule
from pyrules.games.own_game.results import regain, with_new_status


def _living(play: Play[Figure], ids: Sequence[str], so: str) -> list[Figure]:
    """The dead are passed over, unless nobody else is named."""
    everyone = [play.get(id_) for id_ in ids]
    if all(one.is_out() for one in everyone):
        everyone[0].check_alive(so)
    for one in everyone:
        if one.is_out():
            play.step("Already dead: nothing changes", one)
    return [one for one in everyone if not one.is_out()]


class Heal(Action):
    """Raise one pool: the last, unless another is named."""

    do, label, role = "heal", "Heal", "heal"
    who = Targets("Who")
    amount = Dice("Amount", default=REQUIRED)
    pool = Defined("Pool", {})

    def run(self, play: Play[Figure]) -> None:
        patients = _living(play, self.who, "cannot be healed")
        pool = patients[0].rules.pool(self.pool)
        play.title = f"{pool.name} for {names(patients)}" if pool.temporary else f"Heal {names(patients)}"
        roll = play.roll(self.amount, "Amount")
        play.step(f"Amount: {roll}")
        results = []
        for one in patients:
            gained = regain(play, one.id, pool, roll.total)
            play.chart(f"{pool.name} gained", gained, one)
            results.append((one, with_new_status(f"+{gained} {pool.name}", one, play.get(one.id))))
        play.headline = hit_results(results)


class Rest(Action):
    """One of the game's rests. Each character rolls their own dice, in the pools' order."""

    do, label = "rest", "Rest"
    who = Targets("Who")
    name = Defined("Rest", {}, default=REQUIRED)

    def run(self, play: Play[Figure]) -> None:
        resting = _living(play, self.who, "cannot rest")
        rules = resting[0].rules
        restores = next(rest.restores for rest in rules.rests if rest.name == self.name)
        play.title = f"{self.name} for {names(resting)}"
        results = []
        for one in resting:
            changes = [
                _restore(play, one.id, pool, restores[pool.id]) for pool in rules.pools if pool.id in restores
            ]
            words = ", ".join(filter(None, changes)) or "Nothing to regain"
            results.append((one, with_new_status(words, one, play.get(one.id))))
        play.headline = hit_results(results)


def _restore(play: Play[Figure], id_: str, pool: PoolRule, share: str) -> str:
    figure = play.get(id_)
    if share == "none":
        if was := figure.get(pool.id):
            play.step(f"{pool.name} {was} → 0", play.put(figure.but(**{pool.id: 0})))
        return f"{pool.name} ends" if was else ""
    if share in ("all", "half"):
        amount = figure.maximum(pool) // (1 if share == "all" else 2)
    else:
        roll = play.roll(share, pool.name, who=figure, purpose=pool.id)
        play.step(f"{pool.name} regains {roll}", figure)
        amount = roll.total
    gained = regain(play, id_, pool, amount)
    play.chart(f"{pool.name} gained", gained, figure)
    return f"+{gained} {pool.name}" if gained else ""
