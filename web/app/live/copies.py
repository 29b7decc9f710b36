"""Taking in another device's report, so that each copy follows its owner."""

from collections.abc import Mapping
from typing import Any

from pyrules import RulesError
from pyrules.engine import Character, Table
from pyrules.frontend import check_size, check_table, dismissed, open_offers, quoted

from ..drafts.concealed import CONCEALED, rough_state
from ..drafts.partial import TABLE
from . import game_state, ownership
from .common_log import continued
from .hiding import ROUGH_STATES, open_setup, stand_in
from .messages import MOST_REQUESTS, TAG, Report, Sheet
from .peer import Peer, lacking
from .rebase import rebased

MOST_DEVICES = 40


def hear(peer: Peer, device: str, report: Report) -> None:
    """Take in a report, unless a later one came first. RulesError if it is not one that a device sends."""
    known = peer.ledger.heard.get(device)
    if device in _removed(peer) or (known and report.revision < known.revision):
        return
    if known and report.revision == known.revision and device in peer.reports:
        return
    _check(peer, device, report)
    peer.reports[device] = report
    if not known or report.revision > known.revision:
        kept = {
            **lacking(report.given, "sheets", "setup", "definition"),
            "log": continued(known.log if known else (), report.log),
        }
        peer.note(heard={**peer.ledger.heard, device: Report(kept)})
    if peer.is_host:
        ownership.grant(peer, device, report)
        _follow_player(peer, device)
        if report.gone:
            ownership.dismiss(peer, device)
    elif device == peer.host:
        _follow_host(peer, report)
    else:
        _follow_player(peer, device)
    _become(peer, game_state.followed(peer, device, report.state))


def without_stand_ins(peer: Peer) -> None:
    """They mean nothing once the table is no longer live."""
    real = {id_: one for id_, one in peer.table.characters.items() if not rough_state(one)}
    _become(peer, peer.table._replace(characters=real))


def _removed(peer: Peer) -> tuple[str, ...]:
    return peer.ledger.removed if peer.is_host else peer.ledger.heard.get(peer.host, Report()).removed


def _check(peer: Peer, device: str, report: Report) -> None:
    if device not in peer.ledger.heard and device != peer.host and len(peer.devices()) >= MOST_DEVICES:
        raise RulesError(f"A table holds {MOST_DEVICES} devices at most.")
    if len(report.requests) > MOST_REQUESTS:
        raise RulesError(f"A device can have {MOST_REQUESTS} requests at most.")
    for request in report.requests:
        if not (request.id.startswith(f"{device[:TAG]}.") and 0 < request.number <= report.revision):
            raise RulesError("One of its requests is not its own.")


def _follow_host(peer: Peer, report: Report) -> None:
    if report.gone:
        return
    _become(peer, peer.table.redefined(report.definition))
    handed = ownership.follow_host(peer, report)
    table = peer.table
    characters = dict(table.characters)
    for id_, sheet in report.sheets.items():
        if sheet.character and (id_ in handed or not peer.owns(id_)):
            _read_into(peer, characters, id_, sheet, report)
    listed = [id_ for id_ in report.roster if id_ in characters]
    own = [id_ for id_ in characters if peer.owns(id_) and id_ not in listed]
    if report.setup != open_setup(table):
        setup = type(table.setup).load(
            {key: report.setup[key] for key in open_setup(table) & report.setup.keys()}
        )
        table = table._replace(setup=setup)
        check_table(table, peer.table)
    _become(peer, table._replace(characters={id_: characters[id_] for id_ in (*listed, *own)}))
    if any(one.foe for one in table.characters.values()) and not any(
        one.foe for one in peer.table.characters.values()
    ):
        # The fight is over, which on one device ends what was on offer.
        peer.history = dismissed(peer.history, [one.id for one in open_offers(peer.history.done)])
    peer.note(heard=lacking(peer.ledger.heard, *report.removed))
    for device in peer.reports.keys() & peer.ledger.heard.keys() - {peer.host}:
        _follow_player(peer, device)  # It may have been ahead of the host's word on who owns what.


def _follow_player(peer: Peer, device: str) -> None:
    report, characters = peer.reports[device], dict(peer.table.characters)
    roster = None if peer.is_host else peer.ledger.heard.get(peer.host, Report()).roster
    for id_, sheet in report.sheets.items():
        held = peer.holding(id_)
        if id_ == TABLE or (held.owner, held.epoch) != (device, sheet.epoch):
            continue
        if sheet.character is None:
            characters.pop(id_, None)
        elif (roster is None or id_ in roster) and not _read_into(peer, characters, id_, sheet, report):
            continue
        peer.hold(id_, held.but(answers=sheet.answers, floors=sheet.floors, handing=False))
    order = {id_: at for at, id_ in enumerate(roster or ())}
    ids = sorted(characters, key=lambda id_: order.get(id_, len(order)))
    _become(peer, peer.table._replace(characters={id_: characters[id_] for id_ in ids}))


def _read_into(peer: Peer, characters: dict[str, Character], id_: str, sheet: Sheet, report: Report) -> bool:
    """Put a sheet among `characters`, and tell whether it could be read. If not, the old copy stays."""
    data, old = dict(sheet.character or {}), characters.get(id_)
    from_host, notes = report is peer.reports.get(peer.host), data.get("notes", "")
    if peer.is_host and old and old.notes != peer.ledger.open_notes.get(id_, ""):
        data["notes"] = old.notes  # The GM wrote these.
    try:
        new = _character(peer.table, id_, data, sheet.rough if from_host else "", old)
        if not isinstance(notes, str) or (new.foe and not from_host):
            raise RulesError("It is not a player's character.")
        if new is not old:
            check_table(
                peer.table._replace(characters={**characters, id_: new}),
                peer.table._replace(characters=characters),
            )
            characters[id_], peer.dates[id_] = new, min(max(report.revision // 1000, 0), peer.time)
    except RulesError as error:
        peer.unreadable.append(f"The sheet of {quoted(data.get('name'))} cannot be read. {error}")
        return False
    if peer.is_host and notes != peer.ledger.open_notes.get(id_, ""):
        peer.note(open_notes={**peer.ledger.open_notes, id_: notes})
    return True


def _character(
    table: Table, id_: str, data: Mapping[str, Any], rough: str, old: Character | None
) -> Character:
    if data.get("id") != id_ or not 0 < len(id_) <= 200 or id_ != id_.strip() or CONCEALED in data:
        raise RulesError("Its id is wrong.")
    if not rough:
        return old if old and old.dump() == data else table.game.character.load(data)
    name = Character.name.read(data.get("name"), stored=True)
    rough = rough if rough in ROUGH_STATES else "hurt"
    return old if old and (old.name, rough_state(old)) == (name, rough) else stand_in(table, id_, name, rough)


def _become(peer: Peer, table: Table) -> None:
    if table != peer.table or list(table.characters) != list(peer.table.characters):
        check_size(len(table.characters))
        peer.table, peer.history = table, rebased(peer.history, peer.table, table)
