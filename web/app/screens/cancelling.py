"""Cancel, which asks first where a long form holds much work."""

from collections.abc import Mapping

from ..state.app import App
from ..state.dialogs import dialog
from ..widgets.basic import button, hint
from ..widgets.events import Dialog, tap
from ..widgets.html import h

MUCH_WORK = 4  # Values changed, where a typed line counts as one.
_LINE = 20


def cancel_form(app: App) -> None:
    """Discard the open draft, or ask whether to."""
    draft = app.draft
    lengthy = draft.form.touched and draft.kind(app.table).lengthy
    if lengthy and _work(app.table.prefilled(draft.origin), draft.action) >= MUCH_WORK:
        app.show(_discard_dialog, draft.id)
    else:
        app.discard(draft.id)


def _work(old: object, new: object) -> int:
    """Roughly how many values were changed between two pieces of plain data."""
    if isinstance(new, Mapping):
        was = old if isinstance(old, Mapping) else {}
        return sum(_work(was.get(key), value) for key, value in new.items())
    if isinstance(new, list | tuple):
        rows = old if isinstance(old, list | tuple) else ()
        return _work(dict(enumerate(rows)), dict(enumerate(new)))
    return 0 if old == new else 1 + abs(len(str(new)) - len(str(old))) // _LINE


@dialog(needs=lambda app, id_: id_ in app.drafts)
def _discard_dialog(app: App, id_: str) -> Dialog:
    buttons = (
        button("Discard", tap(App.discard, id_), "quiet danger"),
        button("Keep editing", tap(App.close), "primary", id="primary"),
    )
    body = hint("Undo cannot bring it back. To finish it later, close the form instead.")
    return Dialog("Discard what you entered?", body, h("div.buttons", buttons))
