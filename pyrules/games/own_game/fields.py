"""The kinds of field that a definition and its characters need beyond the engine's."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, Unpack

from pyrules.dice import parse
from pyrules.engine import REQUIRED, Choice, Dice, Group, ListOf, Record, Text
from pyrules.engine.fields import Field, Options
from pyrules.errors import MissingError, RulesError, quoted

R = TypeVar("R", bound=Record)
MAX_WORD = 40
SHARES = ("all", "half", "none")


class Id(Text):
    """What a part of a game is known by, whatever its name becomes."""

    def __init__(self) -> None:
        super().__init__("Id", limit=MAX_WORD, default=REQUIRED, hidden=True)

    def read(self, raw: object, *, stored: bool = False) -> str:
        id_ = super().read(raw)
        if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", id_):
            raise self.refuse("small letters and digits that start with a letter, joined by “_”", raw)
        return id_


class StatusWord(Text):
    """A status as a definition names it. Its letter case does not count."""

    def __init__(self, label: str, **options: Unpack[Options]) -> None:
        super().__init__(label, limit=MAX_WORD, **options)

    def read(self, raw: object, *, stored: bool = False) -> str:
        return super().read(raw).lower()


class Words(ListOf[str]):
    """At most `most` different words, as a list or as text with commas."""

    def __init__(self, label: str, word: Text, *, most: int) -> None:
        super().__init__(label, word)
        self.most = most

    def _each(self, raw: object, read: Callable[[object], str], *, limited: bool) -> tuple[str, ...]:
        listed = [part for part in raw.split(",") if part.strip()] if isinstance(raw, str) else raw
        _check_count(self.label, listed, self.most)
        words = super()._each(listed, read, limited=True)
        check_once(self.label, words)
        return words


class Rows(ListOf[R]):
    """At most `most` records. A refusal says which of them it is about."""

    def __init__(
        self, label: str, row: str, record: type[R], *, most: int, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, Group(row, record), **options)
        self.most = most

    def _each(self, raw: object, read: Callable[[object], R], *, limited: bool) -> tuple[R, ...]:
        _check_count(self.label, raw, self.most)
        rows: list[R] = []

        def numbered(data: object) -> R:
            place = f"{self.item.label} {len(rows) + 1}"
            try:
                rows.append(read(data))
            except MissingError as error:
                raise MissingError(f"{place}: {error.label}") from None
            except RulesError as error:
                raise RulesError(f"{place}: {error}") from None
            return rows[-1]

        return super()._each(raw, numbered, limited=True)


class Share(Dice):
    """What a rest gives a pool: one of `SHARES`, a number or dice."""

    def __init__(self) -> None:
        super().__init__("What a pool regains", check=_check_share, default=REQUIRED)

    def read(self, raw: object, *, stored: bool = False) -> str:
        text = super().read(raw)
        return text.lower() if text.lower() in SHARES else text


def _check_share(text: str) -> object:
    return text.lower() in SHARES or parse(text)


class Defined(Choice):
    """One of the things that a definition names, of which it may have none.

    A value that a later definition has dropped is kept, so that it counts again if the change is undone.
    """

    def __init__(self, label: str, choices: Mapping[str, str], **options: Unpack[Options]) -> None:
        self.choices, self.empty = dict(choices), ""
        Field.__init__(self, label, **options)

    def read(self, raw: object, *, stored: bool = False) -> str:
        if isinstance(raw, str):
            if stored or raw in self.choices or raw == self.default:
                return raw
            for value, label in self.choices.items():
                if raw.strip().casefold() in (value.casefold(), label.casefold()):
                    return value
        if not self.choices:
            raise RulesError(f"{self.label} cannot be {quoted(raw)}: this game has none.")
        raise self.refuse(f"one of {', '.join(self.choices)}", raw)

    def revise(self, raw: object, earlier: Sequence[str]) -> str:
        return self.read(raw, stored=raw in earlier)

    def show(self, value: str) -> str:
        return self.choices.get(value, value or "none")


def check_once(label: str, words: Sequence[str]) -> None:
    """Refuse a word that is there twice, in any letter case."""
    folded = [word.casefold() for word in words]
    for at, word in enumerate(folded):
        if word in folded[:at]:
            raise RulesError(f"{label}: {quoted(words[at])} is there twice.")


def _check_count(label: str, raw: Any, most: int) -> None:
    if isinstance(raw, list | tuple) and len(raw) > most:
        raise RulesError(f"{label}: there can be {most} at most, and this has {len(raw)}.")


def capital(word: str) -> str:
    """A word as a label. The rest of its letters stay as they were written."""
    return word[:1].upper() + word[1:]
