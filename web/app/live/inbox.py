"""The requests that wait for a person, and the forms that they open as."""

from collections.abc import Callable

from pyrules.frontend import Outcome

from ..drafts.draft import Draft, FormState
from ..platform.host import new_id
from . import requests
from .peer import Peer
from .requests import Incoming
from .unasked import UNPLAYABLE, fault_of


class Inbox:
    """Each request's form opens by itself once. After that it waits as a banner."""

    def __init__(self, peer: Callable[[], Peer], writable: Callable[[], bool]) -> None:
        self._peer, self._writable = peer, writable
        self.shown: set[str] = set()

    def waiting(self) -> list[Incoming]:
        """The open requests, the oldest first."""
        return [one for one in requests.incoming(self._peer()) if one.is_open]

    def find(self, id_: str) -> Incoming | None:
        """The open request with this id."""
        return requests.find_open(self._peer(), id_)

    def next_form(self) -> Draft | None:
        """A draft for the oldest request that has not been shown, other than one that was undone here."""
        waiting = self.waiting() if self._writable() else []
        self.shown &= {one.request.id for one in waiting}
        for one in waiting:
            if one.request.id not in self.shown and not (one.answer and one.answer.status == "undone"):
                self.shown.add(one.request.id)
                if not fault_of(self._peer(), one):
                    return self.draft_of(one)
        return None

    def draft_of(self, one: Incoming) -> Draft:
        """A request as a filled-in form."""
        peer, request = self._peer(), one.request
        fields = {"id": new_id(), "actor": request.to, "origin": request.action, "action": request.action}
        form = FormState({"who_fixed": True, "brief": True, "final_dice": request.done})
        draft = Draft(fields).but(
            faces=request.faces, request=request.id, context=requests.context_of(peer, one), form=form
        )
        try:
            outcome = draft.preview(peer.table)
        except UNPLAYABLE:
            return draft
        title = outcome.title if isinstance(outcome, Outcome) else ""
        variant = "result" if request.done and request.action.get("do") == "edit" else ""
        return draft.with_form(title=title, variant=variant)
