"""The book's words. They are fetched after the page is ready, and until then every lookup finds nothing."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...state.app import App
from ...widgets.basic import button, hint, notice
from ...widgets.events import tap
from ...widgets.html import Html, Node, forget_drawings, h

ASSET = "dungeon-world.json"  # web/site/book writes it.
BLANK = "____"
SUMMARY = "A summary, not the book’s words"


class Words(NamedTuple):
    """A move, a spell or an item. `summary` is true where the words are not the book's own."""

    blocks: Sequence[str | Sequence[str]]  # Paragraphs and lists, with bold type between pairs of asterisks.
    results: Mapping[str, str] = {}
    tags: Sequence[str] = ()
    summary: bool = False
    addition: str = ""  # A summary of a rule that the blocks leave out.

    @property
    def text(self) -> str:
        """All of it as plain text, with a line for each paragraph and each item."""
        lines = (one if isinstance(one, str) else "• " + "\n• ".join(one) for one in self.blocks)
        return "\n".join([*lines, self.addition]).replace("**", "").strip()

    @property
    def lists(self) -> list[list[str]]:
        """Each of its bullet lists, as plain texts."""
        return [[item.replace("**", "") for item in one] for one in self.blocks if not isinstance(one, str)]

    @property
    def options(self) -> list[str]:
        """The items of all its bullet lists."""
        return [item for items in self.lists for item in items]

    def result(self, band: str) -> str:
        """The sentences for "6-", "7-9", "10+" or "12+", with those that hold for any hit, if any."""
        return self.results.get(band, "")


class PlaybookWords(NamedTuple):
    """What a class offers a new character. Races and alignments are capitalised, and a bond holds `BLANK`."""

    names: Mapping[str, Sequence[str]] = {}
    looks: Sequence[Sequence[str]] = ()
    alignments: Mapping[str, str] = {}
    bonds: Sequence[str] = ()
    bonds_summarised: bool = False


class MonsterWords(NamedTuple):
    """What a stat block says besides its numbers."""

    instinct: str = ""
    moves: Sequence[str] = ()
    qualities: str = ""
    description: str = ""


class _Loaded:
    book: Mapping[str, Mapping[str, Any]] = {}
    failed = False


def install(content: bytes | None) -> None:
    """Use these words from now on, or with None no words."""
    _Loaded.book, _Loaded.failed = json.loads(content or b"{}"), False
    forget_drawings()


async def load(_: App) -> None:
    """Fetch the words. After a failure, `status` says so and offers this again."""
    from ...platform import packages  # The first paint does without it.

    if is_loaded():
        return
    install(None)
    try:
        content = await packages.fetch_asset(ASSET)
        await packages.unpack("later")  # A sheet with words draws on more of the app.
        install(content)
    except packages.PackageError:
        _Loaded.failed = True
        forget_drawings()


def is_loaded() -> bool:
    """Whether the words are in."""
    return bool(_Loaded.book)


def failure() -> Node:
    """A banner with Retry, if the words could not be fetched."""
    text = "The book’s words could not be downloaded. The rules work without them."
    return _Loaded.failed and notice(text, button("Retry", tap(load)))


def status() -> Node:
    """What stands in place of words that are not in."""
    return failure() or (not is_loaded() and hint("The book’s words are on their way…"))


def move_words(class_: str, name: str) -> Words | None:
    """A move of this class. A basic or special move has the class ""."""
    return _words(_part("moves").get(class_, {}).get(name))


def spell_words(class_: str, name: str) -> Words | None:
    """A spell of the cleric or the wizard."""
    return _words(_part("spells").get(class_, {}).get(name))


def item_words(name: str) -> Words | None:
    """An item of the book, however its name is capitalised. Plain weapons and armor have no words."""
    wanted = name.strip().lower().replace("'", "’")
    return _words(next((found for key, found in _part("items").items() if key.lower() == wanted), None))


def items() -> dict[str, Words]:
    """Every item that has words, by name."""
    return {name: Words(**found) for name, found in _part("items").items()}


def playbook_words(class_: str) -> PlaybookWords:
    """A class's names, looks, alignments and bonds."""
    return PlaybookWords(**_part("playbooks").get(class_, {}))


def monster_words(name: str) -> MonsterWords:
    """A monster of the bestiary."""
    return MonsterWords(**_part("monsters").get(name, {}))


def move_names(class_: str) -> list[str]:
    """The moves that have words, in the book's order."""
    return list(_part("moves").get(class_, ()))


def shown(words: Words | None) -> Html:
    """The words as paragraphs and lists. Without any, it says why."""
    if words is None:
        return h("div.dw-words", status())
    blocks = [
        h("p", _bold(one)) if isinstance(one, str) else h("ul", [h("li", _bold(item)) for item in one])
        for one in words.blocks
    ]
    addition = words.addition and h("p", words.addition)
    return h("div.dw-words", blocks, addition, bool(words.summary or addition) and _summary_mark(words))


def _summary_mark(words: Words) -> Html:
    return hint(f"{SUMMARY}." if words.summary else f"That last line is {SUMMARY.lower()}.")


def _bold(text: str) -> Node:
    return [h("b", part) if at % 2 else part for at, part in enumerate(text.split("**"))]


def _part(name: str) -> Mapping[str, Any]:
    return _Loaded.book.get(name, {})


def _words(found: Mapping[str, Any] | None) -> Words | None:
    return Words(**found) if found else None
