"""What becomes of a character that the GM has taken from this device."""

from pyrules.engine import Table
from pyrules.formats.save import Save
from pyrules.frontend import quoted

from ..storage import Store, new_id, now
from ..storage.local_storage import TABLE
from .peer import Peer


def keep_lost(store: Store, peer: Peer) -> None:
    """Tell the player. A sheet with changes that the GM never got is kept, as a table of its own."""
    for character, changed in peer.lost:
        news = f"The GM has taken {character.name} over from this device."
        if changed:
            name = store.saved.free_name(character.name, "own copy")
            table = Table.new(peer.table.game, id_=new_id(), name=name)
            save = Save.new(table._replace(characters={character.id: character}), now(), writer=new_id())
            store.storage.put(TABLE + table.id, save.text())
            store.saved.forget(table.id)
            news += f" Your own changes are kept in the table {quoted(name)}."
        store.saved.news = news
