"""Pictures at a live table. Each goes once, in a message of its own, since a report goes with every hit."""

from pyrules.formats.pictures import is_picture
from pyrules.frontend import insignia_of

from ..platform.relay import Connection
from ..storage import pictures
from ..storage.local_storage import LocalStorage
from .hiding import is_hidden
from .messages import PICTURE, Picture, decode, encode
from .peer import Peer


def publish(connection: Connection, storage: LocalStorage, peer: Peer, sent: set[str]) -> None:
    """Bring the relay, which has those in `sent`, into step with the characters that this device shows."""
    named = ((one, insignia_of(one).picture) for one in peer.table.characters.values())
    shown = {name for one, name in named if name and peer.owns(one.id) and not is_hidden(peer, one)}
    for name in sent - shown:
        connection.clear(PICTURE + name)
        sent.remove(name)
    for name in shown - sent:
        if picture := pictures.read(storage, name):
            connection.publish(PICTURE + name, encode(Picture({"jpeg": picture})))
            sent.add(name)


def hear(storage: LocalStorage, text: str) -> None:
    """Keep another device's picture. Anything else is passed over, and the emblem shows instead."""
    if is_picture(picture := decode(Picture, text).jpeg):
        pictures.keep(storage, [picture])
