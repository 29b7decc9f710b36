"""What a roll came to: the dice as they fell, and the result in large type."""

from pyrules.frontend import Outcome, in_words

from ..widgets.dice import die, tray
from ..widgets.html import Html, Node, h, join

MOST_LARGE_DICE = 5
MOST_BY_THE_RESULT = 16
MOST_GROUPS_BY_THE_RESULT = 4
MOST_DRAWN = 100


def rolled(outcome: Outcome) -> Html:
    """The dice and the headline. A graded result has a shape and a mark as well as a colour."""
    spoken = h("span.unseen", ". " + ". ".join(in_words(outcome.steps)[:12]))
    words = outcome.headline and (h("b", outcome.headline), spoken)
    look = {"class_": length_of(outcome.headline), "data_grade": outcome.grade}
    # Not wrapped with the dice: a screen reader announces only a status that stays where it was.
    verdict = h("p.verdict.rolled", words, look, role="status", id="verdict")
    return join(_fits(outcome) and _dice(outcome), verdict)


def length_of(headline: str) -> str:
    """The class that sizes a headline: the shorter it is, the larger."""
    return "short" if len(headline) <= 12 else "medium" if len(headline) <= 30 else "long"


def dice_among_steps(outcome: Outcome) -> Node:
    """The dice that are not beside the result, because it is still to come or they are too many."""
    return not (outcome.complete and _fits(outcome)) and 0 < _count(outcome) <= MOST_DRAWN and _dice(outcome)


def _count(outcome: Outcome) -> int:
    return sum(len(one.roll.faces) for one in outcome.thrown)


def _fits(outcome: Outcome) -> bool:
    return 0 < _count(outcome) <= MOST_BY_THE_RESULT and len(outcome.thrown) <= MOST_GROUPS_BY_THE_RESULT


def _dice(outcome: Outcome) -> Html:
    pools = [one.pool for one in outcome.thrown]
    purposes, owners = {pool.purpose for pool in pools}, {pool.who.id for pool in pools if pool.who}
    rolls = []
    for one in outcome.thrown:
        name = one.pool.who.name if one.pool.who and len(owners) > 1 else ""
        label = ": ".join(filter(None, (name, one.pool.purpose if len(purposes) > 1 else "")))
        rolls.append((label, [die(*fallen) for fallen in one.dice()]))
    return tray(rolls, "many" * (_count(outcome) > MOST_LARGE_DICE))
