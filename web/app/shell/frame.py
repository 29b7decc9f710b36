"""Draws the whole page, and the dialog on top of it, as HTML. Drawing only reads the state."""

from collections.abc import Callable

from ..games import view_of
from ..screens import links, offline
from ..screens.action import action_dialog
from ..screens.data.notices import notices
from ..screens.dock import dock
from ..screens.errors import report
from ..screens.home import home
from ..screens.log import log_pane
from ..screens.prompts import prompt_dialog, put_off_banners
from ..screens.sheet import portrait_of, sheet_pane
from ..screens.table import table_pane
from ..state.app import App
from ..state.dialogs import ActionForm, OpenDialog, RulesAsk, Shown
from ..state.navigation import go
from ..widgets.basic import button, icon_button, notice
from ..widgets.events import Dialog, name_of, shows, tap
from ..widgets.html import Html, Node, dom_id, h, island, join, kept

PANES = {"table": table_pane, "sheet": sheet_pane, "log": log_pane}


def page(app: App) -> Html:
    """Everything beneath the dialogs."""
    banners = notices, offline.notices, put_off_banners
    drawn = [_guarded(draw, app) for draw in banners], app.live and _guarded(links.live_banners, app)
    above = island("notices", "div.stack.notices", drawn)
    message = island("message", "div.message", not app.dialogs and (_message(app), _busy(app)))
    if app.store.table is None:
        return join(h("header.bare", above), _guarded(home, app), h("footer.dock.bare", message))
    if _watching(app):
        return join(
            h("header", _top(app), above), _guarded(links.watch_pane, app), h("footer.dock.bare", message)
        )
    panes = [h("div.screen", _pane(app, name), id=f"screen-{name}") for name in PANES]
    return join(
        h("header", _top(app), above),
        island("panes", "main.panes", panes),
        h("footer.dock", message, _guarded(dock, app)),
        island("paper", "div.paper", app.device.printing and _guarded(_paper, app)),
    )


def open_panes(app: App) -> tuple[str, ...]:
    """The names of the panes that are in sight."""
    return tuple(PANES) if app.device.wide else (app.ui.tab,)


def _pane(app: App, name: str) -> Html:
    """One that is out of sight stays as it was left, so that the browser can show it again at once."""
    id_, spec = f"pane-{name}", f"section.pane.{name}"
    if name not in open_panes(app):
        return kept(id_, spec)
    return island(id_, spec, _guarded(PANES[name], app), aria_label=name.capitalize())


def top_dialog(app: App) -> tuple[str, Html]:
    """The element id and the HTML of the dialog on top. Both are empty if none is open."""
    if not app.dialogs:
        return "", join()
    draw, args = _drawn_by(app.dialogs[-1])
    try:
        shown: Dialog = draw(app, *args)
        body = join(shown.body)
    except Exception as error:
        shown, body = Dialog("This cannot be shown", None), notice(report(error), kind="urgent")
    subject = [arg for arg in args[:1] if isinstance(arg, str)]
    id_ = dom_id("dialog", f"{name_of(draw)}{subject}{len(app.dialogs)}"[-48:])
    title = h(
        "h2", shown.title, " ", shown.subtitle and h("small", shown.subtitle), id="dialog-title", tabindex=-1
    )
    return id_, h(
        "div.dialog-frame",
        h("div.dialog-head", title, icon_button("close", "Close", tap(App.close))),
        island("dialog-scroll", "div.dialog-scroll", body),
        # The busy note comes last. Otherwise its removal would remake a button under the player's finger.
        island("dialog-foot", "div.dialog-foot", _message(app), shown.footer, _busy(app)),
        id=id_,
        class_="tall" if shown.tall else "",
    )


def _drawn_by(shown: OpenDialog) -> Shown:
    if isinstance(shown, ActionForm):
        return Shown(action_dialog, shown)
    return Shown(prompt_dialog, shown) if isinstance(shown, RulesAsk) else shown


def _guarded(draw: Callable[[App], Node], app: App) -> Html:
    """A part that cannot be drawn leaves the rest, and Undo, working."""
    try:
        return join(draw(app))
    except Exception as error:
        return notice(report(error), kind="urgent")


def _watching(app: App) -> bool:
    return app.live is not None and app.live.peer.ledger.role == "watcher"


def _paper(app: App) -> Node:
    from ..screens.printout import printout

    everyone, view = app.table.characters.values(), view_of(app.table.game.id)
    chosen = (one for one in everyone if (not one.foe if app.visit.print_party else one is app.character))
    return [printout(app.table, one, view, portrait_of(app, one)) for one in chosen]


def _top(app: App) -> Html:
    tabs = [
        h("button.tab", name.capitalize(), tap(go, name), aria_current="page" if name == app.ui.tab else None)
        for name in ("sheet", "table", "log")
    ]
    return island(
        "top",
        "div.top",
        icon_button("menu", "Menu", shows(links.main_menu)),
        h("h1", app.table.setup.name),
        app.live and _guarded(links.live_status, app),
        not _watching(app)
        and (_tools(app) if app.device.wide else h("nav.tabs", tabs, aria_label="Screens")),
    )


def _tools(app: App) -> Node:
    dice = button("Roll dice", tap(links.open_dice), "quiet", data_key="r")
    return dice, app.owns("") and button("The GM’s notes", shows(links.notes_dialog), "quiet")


def _busy(app: App) -> Node:
    return app.device.busy and app.message is None and h("div.toast.busy", h("p", "Working…"))


def _message(app: App) -> Node:
    if app.message is None:
        return None
    text, error = app.message
    words = h("p", text, role="alert" if error else "status")
    return h("div.toast", words, icon_button("close", "Dismiss", tap(_dismiss)), class_="error" * error)


def _dismiss(app: App) -> None:
    app.message = None
