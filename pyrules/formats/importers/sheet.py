"""A Dungeon World character being filled in, with an account of what went where."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pyrules.engine import Record, Text
from pyrules.engine.character import MAX_NAME
from pyrules.engine.fields import Field
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature

MAX_LINE = 160
MAX_LINES = 40


class ImportedCharacter(NamedTuple):
    """One character's fields, and two lists of lines for a preview."""

    fields: Mapping[str, Any]
    understood: Sequence[str]
    not_understood: Sequence[str]


class Sheet:
    """A character being filled in. What the game would refuse goes to the notes, as not understood."""

    def __init__(self, name: str) -> None:
        self.fields: dict[str, Any] = {"name": name[:MAX_NAME].strip() or "Unnamed"}
        self.understood: list[str] = []
        self.not_understood: list[str] = []
        self._notes: list[str] = []
        self._listed: dict[str, list[str]] = {}
        if len(name) > MAX_NAME:
            self.set_aside(f"The full name: {name}")
        if not name:
            self.not_understood.append("No name was found")

    def creature(self) -> Creature:
        """The character as it stands so far."""
        return Creature.create(self.fields)

    def put(self, key: str, value: object, *, quietly: bool = False) -> None:
        """Set a field, and list it in the preview unless `quietly`."""
        field = Creature.fields[key]
        if value not in (None, "", []) and self._accepts(field, value, field.label):
            self.fields[key] = value
            if not quietly:
                self.understood.append(f"{field.label}: {_shown(field, value)}")

    def put_hp(self, left: int | None) -> None:
        """Set the current HP, within 0 and the maximum. None means full."""
        most = self.creature().max_hp
        hp = most if left is None else min(max(left, 0), most)
        if left not in (None, hp):
            self.set_aside(f"HP was {left}, outside 0 to {most}")
        self.fields["hp"] = hp
        self.understood.append(f"HP: {hp} of {most}")

    def add(self, key: str, record: type[Record], name: str, **fields: object) -> None:
        """Add one item, move, spell or bonus to the list `key`."""
        if len(name) > MAX_NAME:
            self.set_aside(f"The full name: {name}")
        entry: dict[str, object] = {"name": name[:MAX_NAME]}
        for part, value in fields.items():
            field = record.fields[part]
            if value not in (None, "") and self._accepts(field, value, f"{name}, {field.label.lower()}"):
                entry[part] = value
        self.fields.setdefault(key, []).append(entry)
        self.mention(Creature.fields[key].label, name)

    def add_bond(self, text: str) -> None:
        """Add one bond."""
        if text and self._accepts(Creature.bonds, text, "Bond"):
            self.fields.setdefault("bonds", []).append(text)
            self.understood.append(f"Bond: {text}")

    def mention(self, heading: str, *names: str) -> None:
        """List names under a heading of the preview."""
        if names:
            self._listed.setdefault(heading, []).extend(names)

    def unmention(self, heading: str, name: str) -> None:
        """Take a name out from under a heading of the preview."""
        self._listed[heading] = [listed for listed in self._listed.get(heading, ()) if listed != name]

    def note(self, label: str, text: str, *, heading: str = "the description") -> None:
        """Add text that belongs in the notes. The preview calls it by its label, or else by `heading`."""
        if text:
            self._notes.append(f"{label}: {text}" if label else text)
            self.mention("In the notes", label or heading)

    def set_aside(self, text: str, why: str = "") -> None:
        """Keep something that was not understood in the notes, and say so in the preview."""
        self._notes.append(text)
        self.not_understood.append(f"{_brief(text, 70)}. {why}" if why else text)

    def finished(self) -> ImportedCharacter:
        """The checked fields, with the lines of the preview."""
        notes, limit, lost = "\n".join(self._notes), Creature.notes.limit, []
        if len(notes) > limit:
            lost = [f"Notes hold {limit} characters, so the last {len(notes) - limit} were left out"]
        if notes:
            self.fields["notes"] = notes[:limit]
        self.creature()
        listed = (
            f"{heading}: {', '.join(dict.fromkeys(names))}"
            for heading, names in self._listed.items()
            if names
        )
        return ImportedCharacter(
            self.fields, _lines([*self.understood, *listed]), _lines([*lost, *self.not_understood])
        )

    def _accepts(self, field: Field[Any], value: object, label: str) -> bool:
        try:
            field.read(value)
        except RulesError as error:
            self.set_aside(f"{label}: {value}", str(error))
            return False
        return True


def paragraphs(*texts: str) -> str:
    """The texts that are not empty, one to a line."""
    return "\n".join(filter(None, texts))


def _shown(field: Field[Any], value: object) -> str:
    return str(value) if isinstance(field, Text) else field.show(field.read(value))


def _brief(text: str, limit: int) -> str:
    line = " ".join(text[: limit * 2].split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def _lines(texts: Iterable[str]) -> list[str]:
    lines = list(texts)
    more = [f"… and {len(lines) - MAX_LINES} more"] if len(lines) > MAX_LINES else []
    return [*(_brief(line, MAX_LINE) for line in lines[:MAX_LINES]), *more]
