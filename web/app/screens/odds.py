"""The chances of the roll that is about to be made."""

from fractions import Fraction

from pyrules.engine import Table
from pyrules.frontend import Chance, Chart, Forecast, forecast, percent

from ..drafts.concealed import rough_state
from ..widgets.basic import hint
from ..widgets.form import Form
from ..widgets.html import Html, Node, h

MOST_BARS = 24
MOST_LABELLED_BARS = 12


def odds_of(form: Form) -> Forecast | None:
    """The odds of the form's next roll, if it has one and the table shows odds."""
    outcome = form.outcome
    if outcome is None or outcome.pending is None or not form.table.setup.show_odds:
        return None
    table, command = form.draft.as_typed(form.table).seen(form.table)
    odds = forecast(table, command.action, outcome.rolls)
    unknown = {id_ for id_, one in table.characters.items() if rough_state(one)}
    return odds and odds._replace(
        charts=[chart for chart in odds.charts if chart.who not in unknown],
        chances=[chance for chance in odds.chances if chance.topic.who not in unknown],
    )


def odds_in_brief(table: Table, odds: Forecast) -> Node:
    """One line beside the Roll button, since the whole panel may be out of sight."""
    if odds.chances:
        return h("span.brief", _chance(table, odds, odds.chances[0]))
    return h("span.brief", _caption(odds.charts[0], []) if len(odds.charts) == 1 else _range(odds))


def odds_panel(table: Table, odds: Forecast) -> Html:
    """The chances, the charts and what they assume."""
    return h(
        "section.odds",
        odds.chances and h("ul.chances", [h("li", _chance(table, odds, chance)) for chance in odds.chances]),
        _charts(table, odds),
        not (odds.charts or odds.chances) and h("p", _range(odds)),
        odds.assumptions and hint("Assumed: ", " · ".join(odds.assumptions)),
        aria_label="Odds",
    )


def _chance(table: Table, odds: Forecast, chance: Chance) -> Node:
    if not chance.probability:
        return h("b", chance.never)
    return h("b", percent(chance.probability)), f" to {odds.words(chance, table)}"


def _range(odds: Forecast) -> str:
    dice = odds.roll.expression
    return f"{odds.roll.label}: {dice.minimum} to {dice.maximum}, {_decimal(odds.mean)} on average"


def _charts(table: Table, odds: Forecast) -> Node:
    """Targets with the same defences share a chart."""
    alike: dict[object, tuple[Chart, list[str]]] = {}
    for chart in odds.charts:
        _, names = alike.setdefault((chart.label, *chart.spread.items()), (chart, []))
        if chart.who in table.characters and len(odds.charts) > 1:
            names.append(table.characters[chart.who].name)
    return [_chart(chart, names) for chart, names in alike.values()]


def _caption(chart: Chart, names: list[str]) -> str:
    low, high = min(chart.spread), max(chart.spread)
    mean = sum((amount * chance for amount, chance in chart.spread.items()), Fraction())
    span = f"{low} to {high}, {_decimal(mean)} on average" if low < high else f"always {low}"
    return f"{chart.label}{' for ' if names else ''}{', '.join(names)}: {span}"


def _chart(chart: Chart, names: list[str]) -> Html:
    caption = h("figcaption", _caption(chart, names))
    if len(chart.spread) == 1:
        return h("figure.chart", caption)
    bars = _bars(chart)
    # A likely miss would flatten every other bar, so it is cut short and labelled.
    second, tallest = sorted(bars.values())[-2:]
    top, labelled = min(tallest, 2 * second) or tallest, len(bars) <= MOST_LABELLED_BARS
    ends = (next(iter(bars)), next(reversed(bars)))
    columns = [
        h(
            "span.bar",
            (labelled or chance > top) and h("small", percent(chance)),
            h("i", style=f"height:{min(float(chance / top), 1.0) * 2:.2f}rem"),
            h("span", label if labelled or label in ends else "\u00a0"),
        )
        for label, chance in bars.items()
    ]
    words = ", ".join(f"{label}: {percent(chance)}" for label, chance in bars.items())
    return h("figure.chart", caption, h("div.bars", columns, role="img", aria_label=words))


def _bars(chart: Chart) -> dict[str, Fraction]:
    if len(chart.spread) <= MOST_BARS:
        return {str(amount): chance for amount, chance in chart.spread.items()}
    low, high = min(chart.spread), max(chart.spread)
    width = -(-(high - low + 1) // MOST_BARS)
    return {
        f"{start}–{min(start + width - 1, high)}": sum(
            (chance for amount, chance in chart.spread.items() if start <= amount < start + width), Fraction()
        )
        for start in range(low, high + 1, width)
    }


def _decimal(number: Fraction) -> str:
    return f"{float(number):.1f}".removesuffix(".0")
