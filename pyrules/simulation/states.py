"""Characters reduced to what matters in a fight, with one object for each state that they can be in.

Objects compare by identity, so a state is a cheap key, and six goblins can share what was worked out for one.
"""

from collections.abc import Collection, Mapping
from typing import Any

from pyrules.engine import Character, Record, Tactics

Wounds = tuple[Any, ...]


class Sheet:
    """All that matters of a character except their wounds."""

    __slots__ = ("affects_others", "character", "states", "texts", "traits")

    def __init__(self, character: Character, texts: Mapping[str, str], affects_others: bool) -> None:
        self.character, self.texts, self.affects_others = character, texts, affects_others
        self.states: dict[Wounds, State] = {}
        self.traits: Any = None  # What a game's own turns have worked out about it.


class State:
    """A sheet with its wounds."""

    __slots__ = ("_seated", "character", "feels_time", "health", "sheet", "standing", "wounds")

    def __init__(self, character: Character, sheet: Sheet, wounds: Wounds, tactics: Tactics) -> None:
        self.character, self.sheet, self.wounds = character, sheet, wounds
        self.health, self.standing = tactics.health(character), not tactics.is_down(character)
        self.feels_time = tactics.feels_time(character)
        self._seated = {character.id: character}

    def seated(self, like: Character) -> Character:
        """The character in this state, with the id and the name of another."""
        if like.id not in self._seated:
            self._seated[like.id] = self.character.but(id=like.id, name=like.name)
        return self._seated[like.id]


class States:
    """Every state that has come up. `singled_out` has the ids of the foes whom no twin can stand in for."""

    def __init__(self, tactics: Tactics, foes: Collection[str]) -> None:
        self._tactics, self._foes = tactics, {id_: repr(id_) for id_ in foes}
        self._left_out = {"id", "name", "notes", *tactics.ignores, *tactics.wounds}
        self._sheets: dict[frozenset[tuple[str, str]], Sheet] = {}
        self._records: dict[frozenset[tuple[str, str]], Record] = {}
        self.singled_out: set[str] = set()
        self.count = 0

    def of(self, character: Character, was: State | None = None) -> State:
        """A character's state. It is found sooner given the one that they `was` in."""
        changed = self._texts(character, was.character if was else None)
        if was and not changed:
            return self._wounded(was.sheet, character)
        texts = {**was.sheet.texts, **changed} if was else changed
        key = frozenset(texts.items())
        if key not in self._sheets:
            self._sheets[key] = sheet = Sheet(character, texts, self._tactics.affects_others(character))
            self._single_out(changed)
            if sheet.affects_others and character.foe:
                self.singled_out.update(self._foes)
        return self._wounded(self._sheets[key], character)

    def with_wounds(self, sheet: Sheet, wounds: Wounds) -> State:
        """The state of someone who has this sheet and these wounds."""
        return sheet.states.get(wounds) or self._wounded(
            sheet, sheet.character.but(**dict(zip(self._tactics.wounds, wounds, strict=True)))
        )

    def shared(self, record: Record) -> Record:
        """The one object for a game's record of the whole table."""
        texts = self._texts(record, None)
        self._single_out(texts)
        key = frozenset(texts.items())
        self.count += key not in self._records
        return self._records.setdefault(key, record)

    def _wounded(self, sheet: Sheet, character: Character) -> State:
        wounds = tuple(map(character.get, self._tactics.wounds))
        if wounds not in sheet.states:
            sheet.states[wounds] = State(character, sheet, wounds, self._tactics)
            self.count += 1
        return sheet.states[wounds]

    def _texts(self, record: Record, before: Record | None) -> dict[str, str]:
        """Each field that matters and is not as it was `before`, as text."""
        keys = (record.given.keys() | (before.given if before else ())) - self._left_out
        if before:
            new, old = record.given.get, before.given.get
            keys = {key for key in keys if new(key) is not old(key) and record.get(key) != before.get(key)}
        return {key: repr(record.fields[key].dump(record.get(key))) for key in keys}

    def _single_out(self, texts: Mapping[str, str]) -> None:
        """A foe who is named on a sheet, as by a bonus against them, is no longer like their twins."""
        text = "".join(texts.values())
        self.singled_out.update(id_ for id_, written in self._foes.items() if written in text)
