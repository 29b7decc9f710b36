"""An action that is being filled in, with the faces that it has rolled."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from pyrules import RulesError
from pyrules.dice import Expression, RandomDice, Roll
from pyrules.engine import Character, ListOf, MapOf, Table
from pyrules.engine.outcome import Outcome
from pyrules.engine.resolve import resolve
from pyrules.errors import quoted

Key: TypeAlias = str | int
# While its names are typed, a map is a list of pairs under this key. No name has a tab first.
PAIRS = "\tpairs"
_UNSET = object()


def who_of(action: Mapping[str, Any]) -> list[str]:
    """An action's `who`, whether it is one id or several."""
    who = action.get("who") or []
    return [who] if isinstance(who, str) else list(who)


class HeldDice:
    """A draft's faces. Each die takes the next face of its size, so changing an option keeps the roll."""

    def __init__(self, faces: Sequence[Sequence[int]], rest: RandomDice | None = None) -> None:
        self._spare = [(sides, face) for sides, face in faces]
        self._rest = rest
        self.used: list[tuple[int, int]] = []
        self.wanted = 0  # The sides of the first die that has no face.

    def roll(self, expression: Expression) -> Roll | None:
        start = len(self.used)
        for sides in expression.dice:
            held = next((die for die in self._spare if die[0] == sides), None)
            if held:
                self._spare.remove(held)
            elif self._rest:
                held = sides, self._rest.face(sides)
            else:
                self.wanted = sides
                return None
            self.used.append(held)
        return Roll.of(expression, [face for _, face in self.used[start:]])


class Trial(NamedTuple):
    """A draft, resolved: an outcome or a refusal."""

    outcome: Outcome | None
    refusal: RulesError | None
    dice: HeldDice


class Draft:
    """Wraps plain `data`, which is saved as it changes. Apply commits the very trial that was shown."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.id: str = data["id"]
        self.action: dict[str, Any] = data["action"]
        self.do: str = self.action["do"]
        self._trial: tuple[Table, Trial] | None = None

    @property
    def faces(self) -> list[list[int]]:
        return list(self.data.get("faces", []))

    @property
    def who(self) -> list[str]:
        return who_of(self.action)

    def hold(self, faces: Sequence[Sequence[int]]) -> None:
        self.data["faces"] = [list(die) for die in faces]
        self._trial = None

    def plain_action(self) -> dict[str, Any]:
        return {key: cleaned(value) for key, value in self.action.items() if not key.startswith("_")}

    def trial(self, table: Table) -> Trial:
        if self._trial is None or self._trial[0] is not table:
            self._trial = table, self._tried(table, HeldDice(self.faces))
        return self._trial[1]

    def roll(self, table: Table, dice: RandomDice) -> None:
        """Roll every die that has no face yet."""
        self.hold(self._tried(table, HeldDice(self.faces, dice)).dice.used)

    def _tried(self, table: Table, dice: HeldDice) -> Trial:
        try:
            if labels := ", ".join(self.overtaken(table).values()):
                raise RulesError(f"{labels} changed while this edit was put off. Which should stand?")
            return Trial(resolve(table, self.plain_action(), dice, stamp=self.id), None, dice)
        except RulesError as refusal:
            return Trial(None, refusal.with_traceback(None), dice)

    def overtaken(self, table: Table) -> dict[str, str]:
        """The keys and labels of the fields that both this edit and later play have changed."""
        character = self._edited(table)
        return {
            key: character.fields[key].label
            for key, was in self.data.get("base", {}).items()
            if character and _dumped(character, key) != was
        }

    def settle(self, table: Table, *, mine: bool) -> None:
        """Of the overtaken fields, keep what the form holds or what the character has now."""
        for key in self.overtaken(table):
            del self.data["base"][key]
            if mine:
                self._note_base(table, key)
            else:
                self.action["set"].pop(key, None)
        self._trial = None

    def _note_base(self, table: Table, key: str) -> None:
        if (character := self._edited(table)) and key in character.fields:
            self.data.setdefault("base", {}).setdefault(key, _dumped(character, key))

    def _edited(self, table: Table) -> Character | None:
        return table.characters.get(self.who[0]) if self.do == "edit" and self.who else None

    def value(self, table: Table, path: Sequence[Key], default: Any = None) -> Any:
        node: Any = self.action
        for depth, key in enumerate(path):
            node = _child(node, key)
            if node is _UNSET and depth == 1:
                node = self._saved(table, path)
            if node is _UNSET:
                return default
        return node

    def listed(self, table: Table, path: Sequence[Key]) -> list[Any]:
        value = self.value(table, path)
        return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]

    def put(self, table: Table, path: Sequence[Key], value: Any) -> None:
        """Set a value. One past a list's end adds to it. Empty text stands for the default."""
        self._container(table, path)[_slot(path[-1])] = _boxed(path[-1], None if value == "" else value)

    def drop(self, table: Table, path: Sequence[Key]) -> None:
        del self._container(table, path)[path[-1]]

    def _container(self, table: Table, path: Sequence[Key]) -> Any:
        """What holds the end of `path`, copied into the action if need be."""
        self.data["touched"], self._trial = True, None
        if path[0] == "set" and len(path) > 1:
            self._note_base(table, str(path[1]))
        node: Any = self.action
        for depth, key in enumerate(path[:-1], 1):
            child = _child(node, key)
            if child is _UNSET:
                child = deepcopy(self.value(table, path[:depth]))
            if isinstance(path[depth], int) and not isinstance(child, list):
                child = [] if child is None else [child]
            elif path[depth] == PAIRS:
                child = {PAIRS: _child(child or {}, PAIRS)}
            node[_slot(key)] = _boxed(key, {} if child is None else child)
            node = node[key]
        return node

    def _saved(self, table: Table, path: Sequence[Key]) -> Any:
        """An edit holds only what changed. The rest is the character's."""
        character, key = self._edited(table), str(path[1])
        if character is None or path[0] != "set":
            return _UNSET
        # Other defaults are placeholders, but a new entry must join those that a list starts with.
        shown = key in character.given or isinstance(character.fields.get(key), ListOf | MapOf)
        return _dumped(character, key) if shown else _UNSET


@lru_cache(maxsize=32)
def _dumped(character: Character, key: str) -> Any:
    """Shared, so never changed: a form reads a list again for each box of each entry."""
    return character.fields[key].dump(character.get(key))


def _slot(key: Key) -> str | slice:
    return slice(key, key + 1) if isinstance(key, int) else key


def _boxed(key: Key, value: Any) -> Any:
    return [value] if isinstance(key, int) else value


def _child(node: Any, key: Key) -> Any:
    if isinstance(node, Mapping):
        if key == PAIRS and PAIRS not in node:
            return [[name, value] for name, value in node.items()]
        return node.get(key, _UNSET)
    if isinstance(key, int) and node is not None:
        items = node if isinstance(node, list) else [node]
        return items[key] if key < len(items) else _UNSET
    return _UNSET


def cleaned(value: Any) -> Any:
    """A form's value as an action takes it: without blank rows, and with pairs as a map."""
    if isinstance(value, list):
        return [item for item in map(cleaned, value) if not _is_blank(item)]
    if not isinstance(value, dict):
        return value
    if PAIRS not in value:
        return {key: cleaned(item) for key, item in value.items()}
    pairs = [(name.strip(), cleaned(item)) for name, item in value[PAIRS] if name and name.strip()]
    names = [name for name, _ in pairs]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise RulesError(f"{quoted(repeated)} is listed twice.")
    return dict(pairs)


def _is_blank(item: Any) -> bool:
    return item is None or item == "" or (isinstance(item, dict) and all(map(_is_blank, item.values())))
