"""The log of commands, with undo and redo."""

import json
from collections.abc import Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from pyrules.engine.command import Command
from pyrules.engine.compound import Data, Group, ListOf
from pyrules.engine.fields import REQUIRED, Number, Text
from pyrules.engine.game import Offer
from pyrules.engine.outcome import Outcome, Step
from pyrules.engine.patch import patch_between, patched
from pyrules.engine.record import Record
from pyrules.engine.table import Table
from pyrules.errors import RulesError

MAX_ENTRIES = 200
BUDGET = 200_000  # Characters of JSON, of about 2.5 million that a browser stores for a site.
_MOST_COUNTED = BUDGET // 5  # A huge step, such as deleting a large character, counts for no more than this.


class _StoredOffer(Record):
    label = Text("Label", default=REQUIRED)
    action = Data("Action")


class Entry(Command):
    """A command and what came of it. Its patch undoes it, or redoes it once it has been undone.

    Entries that the first release wrote have no actor, action or faces, and have `who` in their place.
    """

    time = Number("Time", hint="Seconds since 1970")
    title = Text("Title")
    headline = Text("Headline")
    who = ListOf("Who", Text("Id"))
    steps = ListOf("Steps", ListOf("Step", Text("Step")))
    offers = ListOf("Offers", Group("Offer", _StoredOffer))
    dismissed = ListOf("Dismissed offers", Text("Id"))
    patch = Data("Patch")
    dates = Data("Dates", hint="The date that each character gets back along with the patch")

    @cached_property
    def json(self) -> str:
        """The entry as it is saved. It is encoded once, since every save holds every entry."""
        return json.dumps(self.dump(), ensure_ascii=False, separators=(",", ":"))

    def command(self) -> Command:
        """The command alone."""
        return Command({key: value for key, value in self.given.items() if key in Command.fields})

    def read_steps(self) -> list[Step]:
        """The arithmetic. A step that was saved without an id goes by the name."""
        padded = ((*step, "", "", "")[:4] for step in self.steps if step)
        return [Step(text, id_ or name, ruling, name) for text, name, ruling, id_ in padded]

    def read_offers(self) -> list[Offer]:
        """What the action suggested next."""
        return [Offer(offer.label, offer.action) for offer in self.offers]


def _stored(step: Step) -> tuple[str, ...]:
    return (step.text, step.name, step.ruling, step.who) if step.who or step.ruling else (step.text,)


class History(NamedTuple):
    """The entries that can be undone and redone. Both stacks have their next entry last."""

    done: tuple[Entry, ...] = ()
    undone: tuple[Entry, ...] = ()

    def holds(self, command_id: str) -> bool:
        """Whether this command has been submitted, even if it was then undone."""
        return command_id in map(attrgetter("id"), self.done + self.undone)

    def undo(self, table: Table) -> tuple[Table, "History"]:
        """The table and the history with the last entry undone."""
        table, entry = _follow(table, self.done, "undo")
        return table, History(self.done[:-1], (*self.undone, entry))

    def redo(self, table: Table) -> tuple[Table, "History"]:
        """The table and the history with the last undone entry done again."""
        table, entry = _follow(table, self.undone, "redo")
        return table, History((*self.done, entry), self.undone[:-1])


class Submitted(NamedTuple):
    """The table and its history after a command."""

    table: Table
    history: History
    outcome: Outcome


def submit(table: Table, history: History, command: Command, time: int = 0) -> Submitted:
    """Carry out a command and log it: the one way to change a table, apart from undo and redo.

    Raises RulesError if the rules refuse it, if it lacks a face or an answer, or if it was submitted before.
    """
    if command.id and history.holds(command.id):
        raise RulesError("That has been done already.")
    outcome = command.resolve(table)
    outcome.check_complete()
    return Submitted(outcome.table, logged(history, table, command, outcome, time), outcome)


def logged(history: History, table: Table, command: Command, outcome: Outcome, time: int) -> History:
    """The history with one more entry, whose patch leads from the outcome's table back to `table`."""
    values: Mapping[str, Any] = {
        **command.given,
        "faces": outcome.faces,  # Without those of rolls that the action no longer makes.
        "time": time,
        "title": outcome.title,
        "headline": outcome.headline,
        "steps": tuple(map(_stored, outcome.steps)),
        "offers": tuple(_StoredOffer(offer._asdict()) for offer in outcome.offers),
        "patch": patch_between(outcome.table, table),
    }
    entry = Entry({key: value for key, value in values.items() if value})
    return History(_newest((*history.done, entry)))


def _newest(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    if sum(map(len, map(attrgetter("json"), entries))) <= BUDGET:  # The usual case, on every tap.
        return entries[-MAX_ENTRIES:]
    count, budget = 0, BUDGET
    for entry in reversed(entries[-MAX_ENTRIES:]):
        budget -= min(len(entry.json), _MOST_COUNTED)
        if budget < 0:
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
