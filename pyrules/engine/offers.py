"""Which of the offers in the log still stand. An offer belongs to the action that made it."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from pyrules.engine.action import who_of
from pyrules.engine.fights import EndFight
from pyrules.engine.game import Offer
from pyrules.engine.history import Entry, History

_OLD_ENTRIES_REACH = 12


class OpenOffer(NamedTuple):
    """One thing on offer. Offers of one entry with the same action and character are ways to take it."""

    id: str
    source: Entry
    ways: Sequence[Offer]
    is_latest: bool  # Its maker has not done the same kind of action since, such as another move.

    @property
    def who(self) -> list[str]:
        """The ids of those to whom it is offered."""
        return who_of(self.ways[0].action)

    def is_for(self, action: Mapping[str, Any]) -> bool:
        """Whether it offers this action to this character."""
        return _key(action) == _key(self.ways[0].action)


@lru_cache(maxsize=1)
def open_offers(done: tuple[Entry, ...]) -> list[OpenOffer]:
    """What is on offer, the newest entry first. Each stands until it is answered or the fight ends."""
    if not any(map(attrgetter("offers"), done)):
        return []
    taken = set(map(attrgetter("offer"), done))
    found: list[OpenOffer] = []
    for age, entry in enumerate(reversed(done)):
        if entry.action.get("do") == EndFight.do:
            break
        if entry.offers:
            later = done[len(done) - age :]
            if entry.action or not _lapsed(entry, later):
                answered = taken.union(entry.dismissed)
                found += [offered for offered in _grouped(entry, later) if offered.id not in answered]
    return found


def dismissed(history: History, ids: Collection[str]) -> History:
    """The history with these offers marked as not wanted."""
    done = list(history.done)
    for offered in open_offers(history.done):
        if offered.id in ids:
            at = history.done.index(offered.source)
            done[at] = done[at].but(dismissed=(*done[at].dismissed, offered.id))
    return history._replace(done=tuple(done))


def _key(action: Mapping[str, Any]) -> object:
    return action.get("do"), *who_of(action)


def _grouped(entry: Entry, later: Sequence[Entry]) -> list[OpenOffer]:
    alike: dict[object, list[Offer]] = {}
    for offer in entry.read_offers():
        alike.setdefault(_key(offer.action), []).append(offer)
    is_latest = not any(one.action and _key(one.action) == _key(entry.action) for one in later)
    return [
        OpenOffer(f"{entry.id}/{number}", entry, ways, is_latest)
        for number, ways in enumerate(alike.values())
    ]


def _lapsed(entry: Entry, later: Sequence[Entry]) -> bool:
    """An entry without its command never noted a taking. Its character's next action ended its offers."""
    return len(later) >= _OLD_ENTRIES_REACH or any(set(one.who) & set(entry.who) for one in later)
