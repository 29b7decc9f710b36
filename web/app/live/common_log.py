"""The common log: each device tells of its own entries, and keeps the latest of the others'."""

from collections.abc import Iterator, Sequence

from pyrules.engine import Character, Table, names
from pyrules.frontend import Entry, action_type, in_words, targets_of, who_of

from ..drafts.partial import AIMED
from .hiding import in_store, is_hidden, roughly
from .messages import Line, Request
from .peer import Peer

LINES_SENT, LINES_KEPT, MOST_STEPS, MOST_NEWS = 10, 25, 12, 4
MOST_LETTERS = 200  # Of each text in a line that is kept.


def tell(peer: Peer, before: Table, entry: Entry, request: Request) -> None:
    """Add the entry that led from `before` to the peer's table. The request that it answers may be empty."""
    line = {"id": entry.id, "time": entry.time, "request": request.id}
    if peer.is_host and _is_secret(peer, before, entry):
        line |= _in_brief(peer, before, entry, request)
    else:
        steps = tuple(in_words(entry.read_steps())[:MOST_STEPS])
        line |= {"title": entry.title, "headline": entry.headline, "steps": steps}
    if line["title"]:
        told = Line({key: value for key, value in line.items() if value})
        peer.note(log=(*peer.ledger.log, told)[-LINES_SENT:])


def mark_undone(peer: Peer, entry_id: str, *, undone: bool) -> None:
    """Strike an entry from the others' logs, or put it back."""
    peer.note(log=tuple(one.but(undone=undone) if one.id == entry_id else one for one in peer.ledger.log))


def continued(kept: Sequence[Line], heard: Sequence[Line]) -> tuple[Line, ...]:
    """A device's lines so far, followed by those of its new report. They are saved without their steps."""
    lines = {line.id: line for line in kept}
    for line in heard[-LINES_SENT:]:
        if line.id not in lines or lines[line.id].undone != line.undone:
            texts = {key: line.get(key)[:MOST_LETTERS] for key in ("id", "title", "headline", "request")}
            brief = {**texts, "time": line.time, "undone": line.undone}
            lines[line.id] = Line({key: value for key, value in brief.items() if value})
    return tuple(lines.values())[-LINES_KEPT:]


def _named(table: Table, entry: Entry) -> list[Character]:
    ids = (id_ for listed in targets_of(table.game, entry.action).values() for id_ in listed)
    return table.named(dict.fromkeys(ids), Character)


def _is_secret(peer: Peer, before: Table, entry: Entry) -> bool:
    after = peer.table
    if in_store(before) != in_store(after):
        return True
    ids = {
        *entry.patch,
        *(step.who for step in entry.read_steps()),
        *(before.characters.keys() ^ after.characters),
    }
    involved = [*_named(before, entry), *before.named(ids, Character), *after.named(ids, Character)]
    return any(is_hidden(peer, one) for one in involved) or any(
        "notes" in one for one in entry.patch.values()
    )


def _in_brief(peer: Peer, before: Table, entry: Entry, request: Request) -> dict[str, str]:
    """A line that is made only of what players can see change. With nothing to see, it has no title."""
    kind, named = action_type(before.game, entry.action.get("do")), _named(before, entry)
    news = list(_news(peer, before))
    told = "; ".join(news[:MOST_NEWS]) + f"; and {len(news) - MOST_NEWS} more" * (len(news) > MOST_NEWS)
    if not (request.id or kind.role in AIMED):
        return {"title": told}
    foes = [one for one in peer.table.named((one.id for one in named), Character) if is_hidden(peer, one)]
    told = told or "; ".join(f"{one.name} is {roughly(one)}" for one in foes[:MOST_NEWS])
    if request.done:  # Its sender has told what was done.
        return {"title": told}
    who = who_of(entry.action)
    sides = names(one for one in named if one.id in who), names(one for one in named if one.id not in who)
    return {"title": ": ".join(filter(None, (kind.label, " → ".join(filter(None, sides))))), "headline": told}


def _news(peer: Peer, before: Table) -> Iterator[str]:
    after = peer.table
    for id_, one in after.characters.items():
        was = before.characters.get(id_)
        if was is None:
            yield f"{one.name} joins"
        elif is_hidden(peer, one) or is_hidden(peer, was):
            yield from [f"{one.name} is {roughly(one)}"] * (roughly(one) != roughly(was))
        elif was is not one:
            changed = (meter for meter in one.meters if was.get(meter.key) != one.get(meter.key))
            yield from (f"{one.name}: {m.label} {was.get(m.key)} → {one.get(m.key)}" for m in changed)
    yield from (f"{one.name} leaves" for id_, one in before.characters.items() if id_ not in after.characters)
    if after.setup.round > before.setup.round:
        yield f"Round {after.setup.round} begins"
    if after.setup.turn != before.setup.turn and after.setup.turn in after.characters:
        yield f"{after.characters[after.setup.turn].name}’s turn"
