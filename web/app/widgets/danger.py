"""How dangerous some foes are to the party, in a few words and a bar that sharpen while they are shown.

Import it inside the function that needs it, so that the simulation stays out of the page's start.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from pyrules.engine import Character, Table
from pyrules.frontend import percent
from pyrules.simulation import Simulation, Tally, margin

from ..state.estimates import Estimate, estimate
from .basic import hint
from .html import Html, Node, h, island, join


def danger_of(table: Table, foes: Sequence[Character], levers: Mapping[str, Any] = {}) -> Html:
    """The danger of these foes, in place of the table's own. List one several times for a group of it.

    A dialog or the page may hold one. It must be drawn on every paint, so not inside a remembered drawing.
    """
    job = estimate(table, foes, levers)
    return join(
        danger_summary(job), job.subject and hint("Simple tactics are assumed. Real players do better.")
    )


def danger_summary(job: Estimate[Simulation]) -> Html:
    """An estimate in brief. It keeps its height as it sharpens, so nothing moves under a finger."""
    body = _summary(job.subject.tally, done=job.done) if job.subject else hint(job.refusal)
    return island("danger", "section.danger-summary", body, aria_label="Danger", aria_busy=not job.done)


def share(times: int, runs: int) -> str:
    """A share of the fights as a percentage. An estimate never claims to be certain."""
    if not runs:
        return "…"
    return percent(min(max(Fraction(times, runs), Fraction(1, 1000)), Fraction(999, 1000)))


def verdict(tally: Tally) -> str:
    """The danger in a word or two."""
    wins, down = tally.party_wins / tally.runs, tally.someone_down / tally.runs
    if 2 * tally.undecided.total() > tally.runs:
        return "Nobody wins"
    if wins >= 0.9:
        return "Safe" if down < 0.1 else "Some risk" if down < 0.5 else "A costly win"
    return "Dangerous" if wins >= 0.6 else "Deadly" if wins >= 0.2 else "Hopeless"


def _summary(tally: Tally, *, done: bool) -> Node:
    runs = tally.runs
    parts = {"won": tally.party_wins, "undecided": tally.undecided.total(), "lost": tally.foes_win}
    bar = [h("i", class_=kind, style=f"width:{times / (runs or 1):.1%}") for kind, times in parts.items()]
    words = ", ".join(f"{kind} {share(times, runs)}" for kind, times in parts.items() if times)
    return (
        h("p.danger-verdict", verdict(tally) if runs else "Working it out…"),
        h("div.danger-bar", bar, role="img", aria_label=f"Fights {words or 'are being played'}"),
        h(
            "div.danger-figures",
            h("p", h("b", share(tally.party_wins, runs)), " the party wins"),
            h("p", h("b", share(tally.someone_down, runs)), " someone goes down"),
        ),
        hint(_margin(tally, done=done)),
    )


def _margin(tally: Tally, *, done: bool) -> str:
    if not tally.runs:
        return "This fight is too large to finish here." if done else "Playing the first fights…"
    widest = max(margin(n, tally.runs) for n in (tally.party_wins, tally.someone_down, *tally.down.values()))
    fights = f"{tally.runs:,} fights" if tally.runs > 1 else "one fight"
    return f"Give or take {ceil(100 * widest)}%, from {fights}{'.' if done else '…'}"
