"""The log, which is also the way back."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from pyrules.engine.compound import Data, Group, ListOf
from pyrules.engine.fields import REQUIRED, Number, Text
from pyrules.engine.game import Offer
from pyrules.engine.outcome import Outcome, Step
from pyrules.engine.patch import patch_between, patched
from pyrules.engine.record import Record
from pyrules.engine.table import Table
from pyrules.errors import RulesError

MAX_ENTRIES = 200
BUDGET = 150_000  # Characters of JSON, of about 2.5 million that a browser stores for a site.


class _StoredOffer(Record):
    label = Text("Label", default=REQUIRED)
    action = Data("Action")


class Entry(Record):
    """One action. Its patch leads away from the table as it is now: back if done, forward if undone."""

    id = Text("Id")
    time = Number("Time", hint="Seconds since 1970")
    title = Text("Title")
    headline = Text("Headline")
    who = ListOf("Who", Text("Id"))
    steps = ListOf("Steps", ListOf("Step", Text("Step")))
    offers = ListOf("Offers", Group("Offer", _StoredOffer))
    patch = Data("Patch")

    @cached_property
    def json(self) -> str:
        return json.dumps(self.dump(), ensure_ascii=False, separators=(",", ":"))

    def read_steps(self) -> list[Step]:
        return [Step(*step[:3]) for step in self.steps if step]

    def read_offers(self) -> list[Offer]:
        return [Offer(offer.label, offer.action) for offer in self.offers]


class History(NamedTuple):
    """Both stacks have their next entry last."""

    done: tuple[Entry, ...] = ()
    undone: tuple[Entry, ...] = ()

    def recorded(
        self, before: Table, outcome: Outcome, *, id_: str = "", time: int = 0, who: tuple[str, ...] = ()
    ) -> "History":
        values: Mapping[str, Any] = {
            "id": id_,
            "time": time,
            "title": outcome.title,
            "headline": outcome.headline,
            "who": who,
            "steps": tuple(step if step.ruling else step[: 2 if step.who else 1] for step in outcome.steps),
            "offers": tuple(_StoredOffer(offer._asdict()) for offer in outcome.offers),
            "patch": patch_between(outcome.table, before),
        }
        entry = Entry({key: value for key, value in values.items() if value})
        return History((*self.done, entry)).trimmed(BUDGET, keep=1)

    def undo(self, table: Table) -> tuple[Table, "History"]:
        table, entry = _follow(table, self.done, "undo")
        return table, History(self.done[:-1], (*self.undone, entry))

    def redo(self, table: Table) -> tuple[Table, "History"]:
        table, entry = _follow(table, self.undone, "redo")
        return table, History((*self.done, entry), self.undone[:-1])

    def trimmed(self, budget: int, *, keep: int = 0) -> "History":
        """Without its farthest entries, to fit `budget`. The newest `keep` stay whatever their size."""
        done = _nearest(self.done, budget, keep)
        return History(done, _nearest(self.undone, budget - sum(len(entry.json) for entry in done), 0))


def _nearest(entries: tuple[Entry, ...], budget: int, keep: int) -> tuple[Entry, ...]:
    count = 0
    for entry in reversed(entries[-MAX_ENTRIES:]):
        budget -= len(entry.json)
        if budget < 0 and count >= keep:
            break
        count += 1
    return entries[len(entries) - count :]


def _follow(table: Table, stack: tuple[Entry, ...], verb: str) -> tuple[Table, Entry]:
    if not stack:
        raise RulesError(f"There is nothing to {verb}.")
    try:
        after = patched(table, stack[-1].patch)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RulesError(f"Cannot {verb} “{stack[-1].title}”: its saved record is damaged.") from error
    return after, stack[-1].but(patch=patch_between(after, table))
