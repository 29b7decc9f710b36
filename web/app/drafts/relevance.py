"""When a draft is worth keeping, when a button leads back to it, and when play has left it behind."""

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.frontend import Editing, History, open_offers

from .draft import Draft


def holds_work(draft: Draft, table: Table) -> bool:
    """Whether closing its form would lose a roll, an edit, or a question that the rules have asked."""
    kind = draft.kind(table)
    if (
        draft.faces
        or draft.loose_faces
        or (draft.form.touched and (kind.lengthy or issubclass(kind, Editing)))
    ):
        return True
    outcome = draft.preview(table)
    return not isinstance(outcome, RulesError) and bool(outcome.questions)


def leads_back_to(new: Draft, old: Draft, table: Table) -> bool:
    """Whether `new` asks again for what `old` has dice for. Only a hit taken is a new one each time."""
    if not (old.faces or old.loose_faces):
        return False
    if new.offer and old.offer:
        return new.offer == old.offer
    agrees = new.who == old.who and all(
        old.action.get(key) == new.action[key] for key in new.action.keys() - {"who"}
    )
    return (agrees or new.origin == old.origin) and new.kind(table).role != "take"


def is_overtaken(draft: Draft, before: Table, table: Table, history: History) -> bool:
    """Whether the change from `before` to `table` has ended what the draft was about."""
    gone = before.characters.keys() - table.characters.keys()
    if any(isinstance(value, str) and value in gone for value in draft.action.values()):
        return True
    if draft.who and table.characters.keys().isdisjoint(draft.who):
        return True
    if draft.offer and all(offer.id != draft.offer for offer in open_offers(history.done)):
        return True
    try:
        refused_now, refused_before = (isinstance(draft.preview(at), RulesError) for at in (table, before))
    except Exception:  # Its banner reports the fault, which must not stop other actions.
        return False
    # A player can mend what they typed, but not what the rules asked for or a button chose.
    return (
        refused_now
        and not refused_before
        and (not draft.form.touched or draft.kind(table).role == "follow_up")
    )
