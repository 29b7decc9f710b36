"""The rest of a simulation's answer: who goes down, how long it takes, and what was assumed."""

from collections import Counter

from pyrules.engine import Character, counted
from pyrules.simulation import Simulation, Spread, Tally

from ...widgets.basic import hint, notice
from ...widgets.danger import share
from ...widgets.html import Html, Node, h

MOST_BARS = 10


def cautions(simulation: Simulation) -> Node:
    """Why fights stay undecided, and anything odd about the fighters."""
    tally = simulation.tally
    why = [f"Undecided in {share(n, tally.runs)}. {reason}" for reason, n in tally.undecided.most_common(2)]
    odd = [text for text in simulation.warnings if text not in simulation.lever_warnings]
    return [notice(text) for text in (*why, *odd)]


def details(simulation: Simulation) -> Node:
    """Each hero's chance to go down, and the spread of the rounds."""
    party = [one for one in simulation.table.characters.values() if not one.foe]
    return (
        h("h3.form-section", "Chance to go down"),
        h("ul.danger-heroes", [_hero(simulation, one) for one in party]),
        h("h3.form-section", "How long it takes"),
        _rounds(simulation.tally),
    )


def assumptions(simulation: Simulation) -> Node:
    """The tactics, and how far to trust them."""
    return (
        h("h3.form-section", "Tactics assumed"),
        h("ul.danger-tactics", [h("li", line) for line in simulation.assumptions]),
        h("p", h("b", "Real players do better."), " These are assumptions, and not rules of the game."),
        hint("“Give or take” is the margin of error, at 95% confidence. It does not cover the tactics."),
    )


def _hero(simulation: Simulation, hero: Character) -> Html:
    tally, tactics = simulation.tally, simulation.tactics
    if tactics.is_down(hero):
        return h("li", h("span", hero.name), " ", h("b", "Already down"))
    down = tally.down[hero.id]
    left = _usually(Spread.of(tally.health[hero.id])) if tally.runs else "…"
    return h(
        "li",
        h("span", hero.name, " ", h("small", f"Health {tactics.health(hero)}, usually {left} afterwards")),
        " ",
        h("b", share(down, tally.runs)),
        h("span.track", h("i.dire"), style=f"--share:{down / (tally.runs or 1):.0%}"),
    )


def _usually(spread: Spread) -> str:
    return f"{spread.low} to {spread.high}" if spread.low < spread.high else str(spread.low)


def _rounds(tally: Tally) -> Html:
    counts = tally.rounds - Counter({max(tally.rounds, default=0): tally.undecided.total()})
    if not counts:
        return h("figure.chart.danger-rounds", h("figcaption", "It never ends." if tally.runs else "…"))
    spread, total = Spread.of(counts), counts.total()
    length = f"{_usually(spread)} rounds" if spread.low < spread.high else counted(spread.low, "round")
    bars = _bars(counts, spread)
    columns = [
        h(
            "span.bar",
            h("small", share(times, total) if times else "\u00a0"),
            h("i", style=f"height:{2.5 * times / max(bars.values()):.2f}rem"),
            h("span", label),
        )
        for label, times in bars.items()
    ]
    words = ", ".join(f"{label}: {share(times, total)}" for label, times in bars.items() if times)
    return h(
        "figure.chart.danger-rounds",
        h("figcaption", f"Usually {length}{', when it ends at all' if tally.undecided else ''}."),
        h("div.bars", columns, role="img", aria_label=f"Rounds. {words}"),
    )


def _bars(counts: Counter[int], spread: Spread) -> dict[str, int]:
    """The last bar takes in the rare long fights."""
    first, longest = min(counts), max(counts)
    width = max(-(-(spread.high - first + 1) // (MOST_BARS - 2)), 1)
    starts = range(first, longest + 1, width)[: MOST_BARS if width == 1 else MOST_BARS - 1]
    bars = {}
    for start in starts:
        end = longest if start == starts[-1] else start + width - 1
        label = str(start) if start == end else f"{start}+" if start == starts[-1] else f"{start}–{end}"
        bars[label] = sum(times for rounds, times in counts.items() if start <= rounds <= end)
    return bars
