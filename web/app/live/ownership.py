"""Who owns which character. The host decides, and each change of hands raises the character's epoch."""

from pyrules import RulesError
from pyrules.engine import Character

from ..drafts.partial import TABLE
from .hiding import open_sheet
from .messages import Holding, Report, Sheet, checksum
from .peer import Peer, lacking
from .rebase import cut, rebased


def holding_in(sheet: Sheet) -> Holding:
    """A sheet without its character."""
    return Holding(lacking(sheet.given, "character", "rough"))


def ask_for(peer: Peer, id_: str) -> None:
    """Ask the host for a character. One that another device plays needs the GM's consent."""
    peer.note(role="player", wants={**peer.ledger.wants, id_: peer.holding(id_).epoch})


def claim(peer: Peer, id_: str) -> None:
    """Own a character whose sheet this device supplies. The host confirms it, or takes it away again."""
    held = peer.holding(id_)
    if held.owner and held.owner != peer.me:
        raise RulesError("Another device plays that character. Ask the GM to hand it over.")
    if not held.owner:
        peer.hold(id_, held.but(owner=peer.me, epoch=held.epoch + 1))
    peer.note(role="player")


def bring(peer: Peer, character: Character) -> None:
    """Seat a character from another table of this device's."""
    claim(peer, character.id)
    after = peer.table._replace(characters={**peer.table.characters, character.id: character})
    peer.table, peer.history = after, rebased(peer.history, peer.table, after)


def hand(peer: Peer, id_: str, device: str) -> None:
    """The host gives a character, as it last heard of it, to a device or to itself."""
    held, character = peer.holding(id_), peer.table.characters.get(id_)
    if peer.owner(id_) == device or character is None or character.foe:
        return
    to_player = device != peer.me
    taken = checksum(open_sheet(peer, character)) if held.owner and not held.handing else held.taken
    peer.hold(id_, held.but(owner=device * to_player, epoch=held.epoch + 1, handing=to_player, taken=taken))
    peer.history = cut(peer.history, peer.table, [id_])


def dismiss(peer: Peer, device: str) -> None:
    """The host takes over all that a device plays."""
    for character in peer.party_of(device):
        hand(peer, character.id, peer.me)


def grant(peer: Peer, device: str, report: Report) -> None:
    """The host gives a device the characters that it brings or asks for, if nobody plays them."""
    for id_, sheet in report.sheets.items():
        held, here = peer.holding(id_), peer.table.characters.get(id_)
        if id_ != TABLE and not held.owner and sheet.epoch == held.epoch + 1 and sheet.character:
            if here and here.foe:
                peer.hold(id_, held.but(epoch=sheet.epoch))
            else:
                peer.hold(id_, held.but(owner=device, epoch=sheet.epoch))
                peer.history = cut(peer.history, peer.table, [id_])
    for id_, epoch in report.wants.items():
        if peer.owns(id_) and epoch == peer.holding(id_).epoch:
            hand(peer, id_, device)
    if refused := peer.ledger.refused.get(device):
        still = tuple(id_ for id_ in refused if id_ in report.wants)
        peer.note(refused=lacking(peer.ledger.refused, device) | ({device: still} if still else {}))


def petitions(peer: Peer) -> list[tuple[str, Character]]:
    """For the GM to answer: the devices that ask for a character which another device plays."""
    return [
        (device, peer.table.characters[id_])
        for device in (peer.devices() if peer.is_host else ())
        for id_, epoch in peer.ledger.heard[device].wants.items()
        if id_ in peer.table.characters
        and peer.holding(id_).owner not in ("", device)
        and epoch == peer.holding(id_).epoch
        and id_ not in peer.ledger.refused.get(device, ())
    ]


def refuse(peer: Peer, device: str, id_: str) -> None:
    """The GM turns a petition down."""
    peer.note(refused={**peer.ledger.refused, device: (*peer.ledger.refused.get(device, ()), id_)})


def follow_host(peer: Peer, report: Report) -> list[str]:
    """A player takes up the host's word on who owns what. Gives the characters that were handed to it."""
    handed = []
    for id_, sheet in report.sheets.items():
        held = peer.holding(id_)
        if held.owner == peer.me:
            if sheet.epoch < held.epoch or (sheet.owner, sheet.epoch) == (peer.me, held.epoch):
                continue
            peer.history = cut(peer.history, peer.table, [id_])
            if mine := peer.table.characters.get(id_):
                peer.lost.append((mine, checksum(mine.dump()) != sheet.taken))
        if sheet.owner == peer.me and (sheet.character or id_ in peer.table.characters):
            peer.hold(id_, holding_in(sheet).but(handing=False))
            peer.note(role="player")
            handed.append(id_)
        elif not sheet.owner or sheet.handing:
            peer.hold(id_, holding_in(sheet))
        elif sheet.owner != peer.me:
            peer.hold(id_, held.but(owner=sheet.owner, epoch=sheet.epoch))
    refused = report.refused.get(peer.me, ())
    peer.note(
        wants={
            id_: epoch
            for id_, epoch in peer.ledger.wants.items()
            if epoch == peer.holding(id_).epoch and id_ in report.roster and id_ not in refused
        }
    )
    return handed
