"""What a trigger, a roll or a rest does to a character, and the odds of it."""

from pyrules.engine import Play
from pyrules.games.own_game.character import Figure
from pyrules.games.own_game.fields import capital
from pyrules.games.own_game.parts import DEAD, OK, PoolRule, Result


def bring_about(play: Play[Figure], id_: str, result: Result) -> None:
    """Carry out a result. The dead stay as they are."""
    if result.say:
        play.step(result.say, play.get(id_))
    if result.status:
        _set_status(play, id_, result.status)
    if result.mark and not play.get(id_).is_out():
        _mark(play, play.get(id_), result)
    if result.regain and not play.get(id_).is_out():
        regain(play, id_, play.get(id_).rules.pools[-1], result.regain)


def _set_status(play: Play[Figure], id_: str, status: str) -> None:
    before = play.get(id_)
    if status != before.state and not before.is_out():
        words = f"No longer {before.state}" if status == OK else f"Status: {status}"
        play.step(words, play.put(before.with_status(status)))


def _mark(play: Play[Figure], figure: Figure, result: Result) -> None:
    tally = next(one for one in figure.rules.tallies if one.id == result.mark)
    count = min(figure.get(tally.id) + result.marks, tally.at)
    play.step(f"{tally.name}: {count} of {tally.at}", play.put(figure.but(**{tally.id: count})))
    if count == tally.at:
        _set_status(play, figure.id, tally.status)


def regain(play: Play[Figure], id_: str, pool: PoolRule, amount: int) -> int:
    """Raise a pool, and end a status that came of its being empty. Gives how much it rose."""
    figure = play.get(id_)
    was, amount, replaces = int(figure.get(pool.id)), max(amount, 0), pool.temporary and not pool.stacks
    now = max(was, min(amount if replaces else was + amount, figure.maximum(pool)))
    why = ", the higher of the two" if replaces and was else ", its maximum" if now < was + amount else ""
    play.step(f"{pool.name} {was} → {now}{why}", play.put(figure.but(**{pool.id: now})))
    if now > was and figure.state in figure.rules.ended_by(pool.id):
        _set_status(play, id_, OK)
    return now - was


def note_status_odds(play: Play[Figure], before: Figure, *, never: str = "") -> None:
    """Name each status for the odds, death first."""
    after = play.get(before.id)
    for status in reversed(before.rules.statuses):
        phrase = {DEAD: "kill {who}", OK: "bring {who} back"}.get(status, f"leave {{who}} {status}")
        happened = after.state == status != before.state
        play.chance(phrase, happened, who=before, never=never if status == DEAD else "")


def with_new_status(words: str, before: Figure, after: Figure) -> str:
    """A headline, followed by the status if that has changed."""
    if after.state == before.state:
        return words
    change = f"no longer {before.state}" if after.state == OK else after.state
    return words if words.casefold() == change else f"{words}, {change}" if words else capital(change)
