"""Characters who come from a link or a file."""

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Data, ListOf
from pyrules.engine.fields import REQUIRED, Text, Toggle
from pyrules.engine.play import Play
from pyrules.engine.roster import add_copies, join
from pyrules.engine.table import check_size
from pyrules.engine.wording import names


class Receive(Action):
    """Seat characters as they were saved. Each keeps their id, so that a later copy can update them."""

    do, label, role = "receive", "Bring in", "follow_up"
    characters = ListOf("Characters", Data("A character"), default=REQUIRED)
    update = Toggle("Update those who are here")
    source = Text("Source")

    def run(self, play: Play[Character]) -> None:
        received = [play.game.character.load(data) for data in self.characters]
        updated = [self.update and one.id in play.characters for one in received]
        for character, is_update in zip(received, updated, strict=True):
            if is_update:
                play.step(f"{play.put(character).name} is updated")
            elif character.id and character.id not in play.characters:
                check_size(len(play.characters) + 1)
                join(play, play.put(character))
            else:
                add_copies(play, character, 1)
        if self.source:
            play.step(self.source)
        play.title = f"{'Update' if all(updated) else 'Bring in'} {names(received)}"


ACTIONS = (Receive,)
