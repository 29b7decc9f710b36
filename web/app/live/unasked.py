"""The requests that are answered without a tap, and those that cannot be answered at all."""

from contextlib import suppress
from copy import copy

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import names
from pyrules.frontend import Command, EndsTurn, Entry, action_type, check_table

from ..drafts.partial import TABLE, PartialCommand, with_context
from ..platform.host import new_id
from . import playing, requests, undoing
from .peer import News, Peer
from .requests import Incoming
from .routing import lead_of, named_in

# What a rule may raise when it is given values that no play could have made.
UNPLAYABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


def fault_of(peer: Peer, one: Incoming) -> str:
    """Why no form can show a request, such as an action that only a newer Scarsheet has. Else empty text."""
    action, table = one.request.action, peer.table
    try:
        action_type(table.game, action.get("do")).create({key: action[key] for key in action.keys() - {"do"}})
        known = with_context(table, requests.context_of(peer, one))
        check_table(known, table)
        if any(id_ != character.id for id_, character in known.characters.items()):
            return "It is damaged."
    except RulesError as error:
        return str(error)
    except UNPLAYABLE:
        return "It is damaged."
    return ""


def answer_what_needs_no_asking(peer: Peer) -> None:
    """Apply and take back the requests that need no tap. One that the rules refuse is left to a person."""
    held_up = set()  # A heal or a rest must not overtake the hit that came before it.
    for one in requests.incoming(peer):
        to, id_ = one.request.to, one.request.id
        with suppress(*UNPLAYABLE):
            if one.is_recalled and one.answer and one.answer.unasked:
                undoing.take_back(peer, one)
            elif one.is_open and _is_about_nobody(peer, one):
                requests.answer(peer, to, id_, status="declined")
            elif one.is_open and to not in held_up and not (one.answer and one.answer.status == "undone"):
                _try_unasked(peer, one)
        if to != TABLE and one._replace(answer=peer.holding(to).answers.get(id_)).is_open:
            held_up.add(to)


def _is_about_nobody(peer: Peer, one: Incoming) -> bool:
    request, here = one.request, peer.table.characters
    if request.to != TABLE:
        return request.to not in here
    foes = [id_ for id_ in named_in(peer.table, request.action) if id_ not in request.context]
    return bool(foes) and not any(id_ in here for id_ in foes)


def _is_own_doing(peer: Peer, one: Incoming) -> bool:
    """Whether it is this device's part in an action that it sent, and that another has finished."""
    return one.request.done and any(sent.request.id == one.request.cause for sent in peer.ledger.sent)


def _needs_no_asking(peer: Peer, one: Incoming) -> bool:
    """Whether a request is applied, and taken back, without a tap."""
    request, ledger = one.request, peer.ledger
    if ledger.accept_all or (request.routine and one.sender == peer.host):
        return True
    if _is_own_doing(peer, one):
        return True
    if request.to != TABLE or not ledger.accept_hits:
        return False
    kind, lead = action_type(peer.table.game, request.action.get("do")), lead_of(peer.table, request.action)
    if issubclass(kind, EndsTurn):
        lead = lead or [request.action.get("turn") or TABLE]
    return kind.role == "take" or (bool(lead) and all(peer.owner(id_) == one.sender for id_ in lead))


def _try_unasked(peer: Peer, one: Incoming) -> None:
    request, wanted = one.request, _needs_no_asking(peer, one)
    # Someone else's roll may be aimed at this character and come to nothing. A hit is shown even then.
    role = action_type(peer.table.game, request.action["do"]).role
    may_be_idle = request.done and role not in ("take", "deal")
    if not (wanted or may_be_idle) or fault_of(peer, one):
        return
    plain = Command({"id": new_id(), "action": request.action, "faces": request.faces})
    command, trial = PartialCommand.of(plain, request.id, requests.context_of(peer, one)), copy(peer)
    playing.submit(trial, command.but(faces=command.rolled(peer.table, RandomDice())) if wanted else command)
    entry = trial.history.done[-1]
    if may_be_idle and not (entry.patch or entry.offers) and trial.ledger.sent == peer.ledger.sent:
        requests.answer(peer, request.to, request.id, status="applied", entry="", unasked=True)
    elif wanted:
        peer.table, peer.history, peer.ledger = trial.table, trial.history, trial.ledger
        requests.answer(peer, request.to, request.id, unasked=True)
    else:
        return
    if _is_news(peer, one, entry):
        peer.news.append(News(one.sender, _in_words(peer, one, entry), request.id))


def _is_news(peer: Peer, one: Incoming, entry: Entry) -> bool:
    """Whether it was aimed at a character or changed them, and their player did not expect it."""
    request = one.request
    if (
        request.to not in peer.table.characters
        or _is_own_doing(peer, one)
        or (entry.patch and peer.ledger.accept_all)
    ):
        return False
    if issubclass(action_type(peer.table.game, request.action["do"]), EndsTurn):
        return False  # It comes every round, and shows above the buttons.
    return bool(entry.patch) or request.to in named_in(peer.table, request.action)


def _in_words(peer: Peer, one: Incoming, entry: Entry) -> str:
    """Such as "Bless on Ava · 12: success". The notice names the sender already."""
    title, name = entry.title, peer.table.characters[one.request.to].name
    if one.sender != peer.host:
        title = title.removeprefix(f"{names(peer.party_of(one.sender))}: ")
    aimed = f" on {name}" * (not entry.patch and name not in title)
    return " · ".join(filter(None, (title + aimed, entry.headline)))
