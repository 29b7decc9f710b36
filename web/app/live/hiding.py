"""What the host lets out. It is built from what may be shown, and never by striking words from the rest."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Any, cast

from pyrules import RulesError
from pyrules.engine import REQUIRED, Character, Choice, Dice, Number, Pips, Table, Text
from pyrules.frontend import Derived, turn_record

from ..drafts.concealed import CONCEALED
from .peer import Peer, lacking

ROUGH_STATES = ("unhurt", "hurt", "down")
STURDY = 9999  # The size of a stand-in's large pools, so that no rule takes a hit on it for a kill.


def is_hidden(peer: Peer, character: Character) -> bool:
    """Whether this is the host, and the character a foe whose numbers it keeps to itself."""
    return peer.is_host and character.foe and character.id not in peer.ledger.revealed


def roughly(character: Character) -> str:
    """How a foe looks from across the table. Of the small pools, only a game's first is a sign of harm."""
    if character.is_out():
        return "down"
    meters = [one for at, one in enumerate(character.meters) if not (at and isinstance(one, Pips))]
    return "hurt" if any(character.get(one.key) < one.maximum(character) for one in meters) else "unhurt"


def open_sheet(peer: Peer, character: Character) -> dict[str, Any]:
    """A whole sheet for others. The host gives only the notes that came from the character's own player."""
    if not peer.is_host:
        return character.dump()
    notes = peer.ledger.open_notes.get(character.id)
    return lacking(character.dump(), "notes") | ({"notes": notes} if notes else {})


def turns(table: Table) -> dict[str, Any]:
    """The round, the order and whose turn it is."""
    setup, record = table.setup, turn_record(table)
    listed = {"order": setup.order, "started": record.started, "acted": record.acted}
    return {"round": setup.round, "turn": setup.turn} | {key: list(ids) for key, ids in listed.items()}


def open_setup(table: Table) -> dict[str, Any]:
    """The part of the setup that players get. Kept foes and prepared fights are not in it."""
    setup = table.setup
    return {"name": setup.name, "rulings": dict(setup.rulings), "show_odds": setup.show_odds, **turns(table)}


def in_store(table: Table) -> object:
    """The foes that are kept and the fights that are prepared, to tell whether an action changed them."""
    return table.setup.kept, table.setup.prepared


def players_view(peer: Peer) -> Table:
    """The host's table as a player has it."""
    table = peer.table
    characters = {
        id_: stand_in(table, id_, one.name, roughly(one)) if is_hidden(peer, one) else one
        for id_, one in table.characters.items()
    }
    return table._replace(setup=type(table.setup).load(open_setup(table)), characters=characters)


def stand_in(table: Table, id_: str, name: str, rough: str) -> Character:
    """A foe made from the game's defaults alone, which the rules can name and pass over when it is down."""
    kind = table.game.character
    start = tuple(one for one in table.game.foe.items() if isinstance(kind.fields[one[0]], Choice))
    return kind(
        {**_blank(cast("Hashable", kind), start, rough == "down").given, "id": id_, "name": name},
        {CONCEALED: rough},
    )


@lru_cache
def _blank(kind: Any, start: tuple[tuple[str, Any], ...], down: bool) -> Character:
    maxima = (kind.fields.get(meter.of) for meter in kind.meters if not isinstance(meter, Pips))
    sturdy = {one.key: STURDY for one in maxima if isinstance(one, Number) and one.high >= STURDY}
    blank: Character = kind({**dict(_required(kind)), **sturdy, **dict(start), "foe": True})
    return next((one for one in _ways_down(blank) if one.is_out()), blank) if down else blank


def _required(kind: type[Character]) -> Iterator[tuple[str, Any]]:
    for key, field in kind.fields.items():
        if field.default is REQUIRED:
            match field:
                case Number():
                    yield key, max(field.low, min(1, field.high))
                case Text():
                    yield key, "0" if isinstance(field, Dice) else "?"
                case _:
                    yield key, () if field.empty is REQUIRED else field.empty


def _ways_down(blank: Character) -> Iterator[Character]:
    for key, field in blank.fields.items():
        for value in field.choices if isinstance(field, Choice) else ():
            yield blank.but(**{key: value})
    yield blank.but(**{meter.key: meter.low for meter in blank.meters})


def unmasked(table: Table, foe: Character) -> Character:
    """A foe's stand-in with all of the foe's real fields but its notes."""
    blank = stand_in(table, foe.id, foe.name, roughly(foe))
    keys = [key for key, field in foe.fields.items() if not isinstance(field, Derived) and key != "notes"]
    return blank.but(**{key: foe.get(key) for key in keys if foe.get(key) != blank.get(key)})


def attacker_as_seen(table: Table, foe: Character, effect: Callable[[Character], object]) -> Character:
    """A foe's stand-in, with only as much of the real foe as its attack depends on.

    Each field and each entry of a list is left out in turn, and stays out if the `effect` is the same.
    """
    blank, shown = stand_in(table, foe.id, foe.name, roughly(foe)), unmasked(table, foe)
    wanted = effect(shown)

    def is_enough(less: Character) -> bool:
        try:
            return effect(less) == wanted
        except (RulesError, LookupError, ArithmeticError):
            return False

    before = None
    while before is not shown:  # A pool may matter only for as long as its maximum is there.
        before = shown
        for key in before.given:
            while less := next(filter(is_enough, _with_less(shown, blank, key)), None):
                shown = less
    return shown


def _with_less(shown: Character, blank: Character, key: str) -> Iterator[Character]:
    value = shown.given.get(key)
    if key in shown.given and value != blank.given.get(key, REQUIRED):
        yield type(shown)({**blank.given, **lacking(shown.given, key)}, blank.unknown)
        if isinstance(value, tuple):
            yield from (shown.but(**{key: value[:at] + value[at + 1 :]}) for at in range(len(value)))
        elif isinstance(value, Mapping):
            yield from (shown.but(**{key: lacking(value, name)}) for name in value)
