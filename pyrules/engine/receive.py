"""Characters who come from a link or a file."""

import json
from binascii import crc32

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Data, ListOf
from pyrules.engine.fields import REQUIRED, Number, Target, Text, Toggle
from pyrules.engine.play import Play
from pyrules.engine.roster import add_copies, join
from pyrules.engine.table import LAST_TIME, SharedCopy, Table, check_size
from pyrules.engine.wording import names
from pyrules.errors import RulesError


class Receive(Action):
    """Seat characters as they were saved. Each keeps their id, so that a later copy can update them."""

    do, label, role = "receive", "Bring in", "follow_up"
    characters = ListOf("Characters", Data("A character"), default=REQUIRED)
    update = Toggle("Update those who are here")
    source = Text("Source")
    shared = Number("Shared at", high=LAST_TIME, hint="Seconds since 1970")

    def run(self, play: Play[Character]) -> None:
        received = [play.game.character.load(data) for data in self.characters]
        updated = [self.update and one.id in play.characters for one in received]
        copies = {id_: copy for id_, copy in play.setup.copies.items() if id_ in play.characters}
        for character, is_update in zip(received, updated, strict=True):
            if is_update:
                play.step(f"{play.put(character).name} is updated")
            elif character.id and character.id not in play.characters:
                check_size(len(play.characters) + 1)
                join(play, play.put(character))
            else:
                add_copies(play, character, 1)
                continue
            copies.pop(character.id, None)
            if self.shared and not character.foe:
                checksum = _checksum(play.characters[character.id])
                copies[character.id] = SharedCopy({"time": self.shared, "checksum": checksum})
        if copies or play.setup.copies:
            play.setup = play.setup.but(copies=copies)
        if self.source:
            play.step(self.source)
        play.title = f"{'Update' if all(updated) else 'Bring in'} {names(received)}"


class AdoptCopy(Action):
    """Count a shared copy as this table's own character from now on."""

    do, label, role = "adopt_copy", "Make this the original", "follow_up"
    who = Target("Who")

    def run(self, play: Play[Character]) -> None:
        character, copies = play.get(self.who), dict(play.setup.copies)
        if copies.pop(character.id, None) is None:
            raise RulesError(f"{character.name} is not a shared copy.")
        play.setup = play.setup.but(copies=copies)
        play.title = f"{character.name} is no longer a copy"


def supersedes(table: Table, id_: str, shared: int) -> bool:
    """Whether a copy that was `shared` at that time can replace this character with nothing lost."""
    copy, character = table.setup.copies.get(id_), table.characters.get(id_)
    return bool(copy and character and shared >= copy.time and copy.checksum == _checksum(character))


def _checksum(character: Character) -> str:
    return f"{crc32(json.dumps(character.dump(), sort_keys=True).encode()):08x}"


ACTIONS = (Receive, AdoptCopy)
