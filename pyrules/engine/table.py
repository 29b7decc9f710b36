"""A table: the characters of one game, its rulings and its fight."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from pyrules.engine.character import MAX_NAME, Character
from pyrules.engine.compound import Data, Group, ListOf, MapOf, Targets
from pyrules.engine.fields import REQUIRED, Choice, Number, Prose, Text, Toggle
from pyrules.engine.game import Game, Prompt
from pyrules.engine.record import Record
from pyrules.errors import RulesError, quoted

MAX_CHARACTERS = 500
LAST_TIME = 10**12  # Later than any time that a save may hold
C = TypeVar("C", bound=Character)


class PreparedFight(Record):
    """Foes who are stored under a name until their fight starts."""

    name = Text("Name", limit=MAX_NAME, default=REQUIRED)
    foes = ListOf("Foes", Data("Foe"))
    notes = Prose("The GM’s notes")


class SharedCopy(Record):
    """What a table knows of a character who came from another device."""

    time = Number("Shared at", high=LAST_TIME, hint="Seconds since 1970")
    checksum = Text("Checksum", hint="Of the character as they came")


class Setup(Record):
    """All of a table that is neither a character nor the game's own state."""

    name = Text("Name", limit=MAX_NAME)
    rulings = MapOf("Rulings", Text("Answer"))
    show_odds = Toggle("Show the odds before a roll", default=True)
    round = Number("Round", default=1)
    order = Targets("Turn order", default=())
    turn = Text("Whose turn")
    started = Targets("Whose turn has started this round", default=())
    acted = Targets("Who has had this round's turn", default=())
    kept = ListOf("Kept foes", Data("Foe"))
    prepared = ListOf("Prepared fights", Group("Fight", PreparedFight))
    copies = MapOf("Shared copies", Group("Copy", SharedCopy))
    notes = Prose("The GM’s notes")


class Table(NamedTuple):
    """One game's characters, with the table's settings and the game's own state."""

    id: str
    game: Game
    setup: Setup
    state: Record
    characters: Mapping[str, Character]

    @classmethod
    def new(cls, game: Game, *, id_: str = "", name: str = "") -> "Table":
        """An empty table for a game."""
        return cls(id_, game, Setup.create({"name": name or game.title}), game.state(), {})

    @classmethod
    def load(cls, game: Game, data: Mapping[str, Any]) -> "Table":
        """The inverse of `dump`. Raises RulesError for data that is not a table."""
        rest = {key: value for key, value in data.items() if key not in ("id", "game", "state", "characters")}
        if game.define:
            game = game.defined_by(rest.pop("definition", game.definition))
        listed = data.get("characters")
        if not isinstance(listed, list):
            raise RulesError("The table has no list of characters.")
        check_size(len(listed))
        loaded = [Group("A character", game.character).read(one, stored=True) for one in listed]
        characters = {character.id: character for character in loaded}
        if "" in characters or len(characters) < len(loaded):
            raise RulesError("Each character needs an id of its own.")
        state = Group("The table's state", game.state).read(data.get("state", {}), stored=True)
        return cls(Text("The table's id").read(data.get("id")), game, Setup.load(rest), state, characters)

    def redefined(self, definition: object) -> "Table":
        """The table under another definition of its game, with every character carried over."""
        game = self.game.defined_by(definition)
        if game is self.game:
            return self
        characters = {id_: game.character.carried_over(one) for id_, one in self.characters.items()}
        return self._replace(game=game, characters=characters)

    def head(self) -> dict[str, Any]:
        """The table as plain data, without its characters."""
        game = {"game": self.game.id} | ({"definition": self.game.definition} if self.game.define else {})
        return {"id": self.id, **game, **self.setup.dump(), "state": self.state.dump()}

    def dump(self) -> dict[str, Any]:
        """The table as plain data, for saving."""
        return self.head() | {"characters": [character.dump() for character in self.characters.values()]}

    def ruling(self, id_: str) -> str:
        """The table's answer to one of its game's rulings."""
        ruling = self.game.ruling(id_)
        if ruling is None:
            raise KeyError(id_)
        answer = self.setup.rulings.get(id_, "")
        return answer if answer in ruling.answers else ruling.default

    def prompts(self, character: Character) -> list[Prompt]:
        """What the rules ask of this character now."""
        return list(self.game.prompts(self, character)) if self.game.prompts else []

    def prefilled(self, action: Mapping[str, Any]) -> Mapping[str, Any]:
        """An action with the game's suggestions filled in, for a player to confirm."""
        return self.game.prefill(self, action) if self.game.prefill else action

    def named(self, ids: Iterable[str], kind: type[C]) -> list[C]:
        """The characters with these ids who are at the table, typed as the game's `kind` of character."""
        return [one for one in map(self.characters.get, ids) if isinstance(one, kind)]


def check_size(count: int) -> None:
    """Refuse a number of characters that is too many for one table."""
    if count > MAX_CHARACTERS:
        raise RulesError(f"A table holds {MAX_CHARACTERS} characters at most, and this would have {count}.")


def read_rulings(game: Game, answers: Mapping[str, Any]) -> dict[str, str]:
    """Check answers to a game's rulings, given by id."""
    open_rulings = {ruling.id: ruling for ruling in game.rulings if len(ruling.answers) > 1}
    for id_ in answers:
        if id_ not in open_rulings:
            known = ", ".join(open_rulings) or "none"
            raise RulesError(f"{game.title} has no ruling {quoted(id_)} to set. Its rulings are: {known}.")
    return {
        id_: Choice(f"The ruling {id_}", open_rulings[id_].answers).read(raw) for id_, raw in answers.items()
    }
