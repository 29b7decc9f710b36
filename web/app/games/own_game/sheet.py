"""The sheet of a character in a game of your own."""

from pyrules.engine import Table
from pyrules.games.own_game.character import DEFENCES, Figure
from pyrules.games.own_game.fields import capital
from pyrules.games.own_game.parts import OK, PoolRule, StatRule, Tally

from ...widgets.basic import button, card, chip, counter, gauge, group, pips, tile
from ...widgets.described import notes
from ...widgets.events import begins, does, edits
from ...widgets.html import Html, Node, h, join
from ..shared import signed

POOLS_IN_A_ROW = 3


def health(figure: Figure) -> Html:
    """The last few pools, which matter most. A temporary one shows only while it holds something."""
    pools = [pool for pool in figure.rules.pools if not pool.temporary or figure.get(pool.id)]
    return join(_pool(figure, pool) for pool in pools[-POOLS_IN_A_ROW:])


def _pool(figure: Figure, pool: PoolRule, *, big: bool = False) -> Html:
    if pool.temporary:
        return h("span.gauge-text", h("span.gauge-label", pool.name), " ", h("b", figure.get(pool.id)))
    return gauge(pool.name, figure.get(pool.id), figure.maximum(pool), big=big)


def sheet(table: Table, figure: Figure) -> Node:
    """The pools, the stats and the rests."""
    pools = [
        _gained(figure, one) if one.temporary else _pool(figure, one, big=True) for one in figure.rules.pools
    ]
    rests = [button(rest.name, does("rest", who=figure.id, name=rest.name)) for rest in figure.rules.rests]
    tallies = [counter(figure, tally.id) for tally in _tallies(figure)]
    return (
        card("health", "", pools, tallies, figure.state != OK and _statuses(figure)),
        h("div.tiles.own-tiles", _tiles(figure, live=not figure.is_out())),
        (defences := _defences(figure)) and card("defences", "", defences),
        rests and not figure.is_out() and card("rests", "Rest", h("div.buttons", rests)),
        notes(figure),
    )


def picture(figure: Figure) -> Node:
    """The same sheet with nothing to tap, as a sample."""
    return (
        [_pool(figure, pool, big=True) for pool in figure.rules.pools],
        [pips(tally.name, figure.get(tally.id), tally.at) for tally in _tallies(figure)],
        h("div.tiles.own-tiles", _tiles(figure, live=False)),
        _defences(figure),
    )


def _gained(figure: Figure, pool: PoolRule) -> Html:
    gain = begins("heal", f"Gain {pool.name}", who=figure.id, pool=pool.id)
    return h(
        "div.own-temporary",
        _pool(figure, pool),
        not figure.is_out() and button("Gain", gain, "quiet", aria_label=f"Gain {pool.name}"),
    )


def _tallies(figure: Figure) -> list[Tally]:
    """Those that hold a mark, and those that the roll of this status can mark."""
    rolls = (roll for roll in figure.rules.rolls if roll.during == figure.state)
    marked = {result.mark for roll in rolls for result in roll.results()}
    return [tally for tally in figure.rules.tallies if tally.id in marked or figure.get(tally.id)]


def _statuses(figure: Figure) -> Html:
    field = figure.fields["status"]
    chips = [
        chip(
            field.show(status),
            does("edit", who=figure.id, set={"status": status}),
            pressed=status == figure.state,
        )
        for status in figure.rules.statuses
    ]
    return group("Status", chips)


def rolled_with(figure: Figure) -> list[StatRule | PoolRule]:
    """The pools and the stats that the game's check is rolled with."""
    numbers: list[StatRule | PoolRule] = [*figure.rules.pools, *figure.rules.stats]
    return [one for one in numbers if one.rolled and figure.rules.check]


def shown_number(figure: Figure, id_: str) -> str:
    """A number that is added to a roll has its sign."""
    check, value = figure.rules.check, figure.get(id_)
    added = check and not check.under and any(one.id == id_ for one in rolled_with(figure))
    return signed(value) if added else str(value)


def _tiles(figure: Figure, *, live: bool) -> list[Html]:
    rules, who, rolled = figure.rules, figure.id, rolled_with(figure)
    check = rules.check.name if rules.check else ""
    tiles = [
        tile(
            one.name,
            shown_number(figure, one.id),
            check,
            begins("check", check, who=who, stat=one.id) if live else None,
        )
        for one in rolled
    ]
    if check and not rolled and live:
        tiles.append(tile(check, rules.check and rules.check.dice, None, begins("check", check, who=who)))
    plain = {one.id: figure.get(one.id) for one in rules.stats if one not in rolled}
    if figure.armor or not rules.armor.rare:
        plain["armor"] = figure.armor or 0
    for key, value in plain.items():
        label = figure.fields[key].label
        tiles.append(tile(label, value, None, edits(who, key, title=label) if live else None))
    if figure.damage:
        tiles.append(
            tile("Attack", figure.damage, figure.usual_type, begins("attack", who=who) if live else None)
        )
    return tiles


def _defences(figure: Figure) -> Node:
    rows = [
        h("div", h("dt", label), h("dd", ", ".join(map(capital, kinds))))
        for key, label in DEFENCES.items()
        if (kinds := [kind for kind in figure.get(key) if kind in figure.rules.damage_types])
    ]
    return rows and h("dl.facts", rows)
