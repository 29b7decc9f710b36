"""The preview of characters from a link or another tool's file, and seating them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyrules.dice import RandomDice
from pyrules.engine import Character, Game, Table, names
from pyrules.engine.resolve import resolve

from ...state import App
from ...store import backups, new_id, now
from ...ui.commands import Sheet, command, sheet, tap
from ...ui.html import Html, Node, h
from ...ui.widgets import badges, button, chip, gauge, hint
from .home_screen import carry_over
from .restore import both_dates
from .words import date, is_sample

MOST_UNFOLDED = 3


class Arrival(NamedTuple):
    character: Character
    time: int = 0  # The date of a shared copy.
    understood: Sequence[str] = ()
    not_understood: Sequence[str] = ()


class Arriving(NamedTuple):
    title: str
    source: str
    game: Game
    arrivals: Sequence[Arrival]
    into: str = ""  # A table's id, or empty for a new table.
    here: Mapping[str, int] = {}  # Those who are at that table already, with their dates.


def ask(app: App, arriving: Arriving) -> None:
    app.scratch["arriving"] = _likeliest(app, arriving)
    app.show(arrivals_sheet)


def _likeliest(app: App, arriving: Arriving) -> Arriving:
    """Where these characters are already; else the open table; else the game's latest; else a new one."""
    current = app.store.table.id if app.store.table else ""
    ids = [card.id for card in app.store.tables() if card.game == arriving.game.id]
    options = [_aimed(app, arriving, id_) for id_ in sorted(ids, key=current.__ne__)]
    known = [one for one in options if one.here]
    fitting = [one for one in options if one.into == current or not is_sample(one.into)]
    return (*known, *fitting, arriving)[0]


def _aimed(app: App, arriving: Arriving, table_id: str) -> Arriving:
    ids = {arrival.character.id for arrival in arriving.arrivals} - {""}
    if not (table_id and ids):
        return arriving._replace(into=table_id, here={})
    raw = backups.raw_save_of(app.store, table_id)
    here = {one["id"]: raw.time_of(one["id"]) for one in raw.characters if one["id"] in ids}
    return arriving._replace(into=table_id, here=here)


@sheet
def arrivals_sheet(app: App) -> Sheet | None:
    arriving: Arriving | None = app.scratch.get("arriving")
    if arriving is None:
        return None
    body = (
        _destinations(app, arriving),
        [_entry(arriving, arrival) for arrival in arriving.arrivals],
        arriving.source == "link" and carry_over(app),
    )
    who = names(arrival.character for arrival in arriving.arrivals)
    if arriving.here:
        stale = any(one.time < arriving.here.get(one.character.id, 0) for one in arriving.arrivals)
        choices = ("Keep both", tap(seat, False)), (f"Update {who}", tap(seat, True))
        other, safer = reversed(choices) if stale else choices
        buttons = button(*other), button(*safer, "primary")
    else:
        buttons = (
            button("Cancel", tap("state:close")),
            button(f"Add {who}", tap(seat, False), "primary", id="primary"),
        )
    return Sheet(arriving.title, body, h("div.buttons", buttons))


def _entry(arriving: Arriving, arrival: Arrival) -> Html:
    character, mine = arrival.character, arriving.here.get(arrival.character.id)
    if mine is None:
        dates: Node = bool(arrival.time) and hint(f"A copy dated {date(arrival.time)}.")
    else:
        dates = h("p", "Already at this table."), both_dates(arriving.source, arrival.time, mine)
    return h(
        "section.preview",
        h("h3", character.name),
        h("p", h("b", arriving.game.title), character.summary() and f" · {character.summary()}"),
        character.badges() and badges(character.badges()),
        [gauge(one.label, character.get(one.key), one.maximum(character)) for one in character.meters[:1]],
        dates,
        _listed("Not understood, so kept in the notes", arrival.not_understood, unfolded=True),
        _listed("Understood", arrival.understood, unfolded=len(arriving.arrivals) <= MOST_UNFOLDED),
    )


def _listed(title: str, lines: Sequence[str], *, unfolded: bool) -> Node:
    items = [h("li", line) for line in lines]
    return items and h("details.more", h("summary", title), h("ul", items), open=unfolded)


def _destinations(app: App, arriving: Arriving) -> Node:
    options = {card.id: card.name for card in app.store.tables() if card.game == arriving.game.id}
    chips = [
        chip(name, tap(aim, id_), pressed=id_ == arriving.into)
        for id_, name in (options | {"": "A new table"}).items()
    ]
    return options and h("fieldset.field", h("legend", "Add to"), h("div.chips", chips))


@command
def aim(app: App, table_id: str) -> None:
    app.scratch["arriving"] = _aimed(app, app.scratch["arriving"], table_id)


@command
async def seat(app: App, update: bool) -> None:
    arriving: Arriving | None = app.scratch.pop("arriving", None)  # A second tap finds nothing.
    if arriving is None:
        return
    try:
        await _go_to_table(app, arriving)
        _receive(app, arriving, update=update)
    except Exception:
        app.scratch["arriving"], app.sheets = arriving, []
        app.show(arrivals_sheet)
        raise
    app.sheets, app.reveal = [], "top"


async def _go_to_table(app: App, arriving: Arriving) -> None:
    if arriving.into:
        await app.store.open(arriving.into)
        await app.store.take_over()
    else:
        await app.store.create(Table.new(arriving.game, id_=new_id()))


def _receive(app: App, arriving: Arriving, *, update: bool) -> None:
    before, first = app.table, arriving.arrivals[0]
    action = {
        "do": "receive",
        "characters": [arrival.character.dump() for arrival in arriving.arrivals],
        "update": update,
        "source": f"From a copy dated {date(first.time)}" if first.time else arriving.title,
    }
    outcome = resolve(before, action, RandomDice(), stamp=(stamp := new_id()))
    came = [id_ for id_, one in outcome.table.characters.items() if before.characters.get(id_) is not one]
    times = {arrival.character.id: arrival.time for arrival in arriving.arrivals}
    dates = {id_: times.get(id_, first.time) or now() for id_ in came}
    app.commit(outcome, action, id_=stamp, who=came, dates=dates)
    app.store.desk.update(character=came[0], tab="sheet" if len(came) == 1 else "table")
