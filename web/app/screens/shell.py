"""The frame around the screens, and around the top sheet."""

from collections.abc import Callable

from .. import features
from ..errors import report
from ..state import App, close, dismiss_message, go
from ..ui.commands import Sheet, find, shows, tap
from ..ui.html import Html, Node, dom_id, h, island, join
from ..ui.widgets import icon_button, notice
from .dock import dock
from .home import home
from .log import log_pane
from .prompts import put_off_banners
from .sheet import sheet_pane
from .table import table_pane

PANES = {"table": table_pane, "sheet": sheet_pane, "log": log_pane}


def _guarded(draw: Callable[[App], Node], app: App) -> Html:
    """A part that cannot be drawn leaves the rest, and Undo, working."""
    try:
        return join(draw(app))
    except Exception as error:
        return notice(report(error), kind="urgent")


def page(app: App) -> Html:
    notices = island(
        "notices",
        "div.stack.notices",
        _guarded(features.notices, app),
        app.store.table and _guarded(put_off_banners, app),
    )
    message = island("message", "div.message", not app.sheets and _message(app))
    if app.store.table is None:
        return join(h("header.bare", notices), _guarded(home, app), h("footer.dock.bare", message))
    panes = [
        island(
            f"pane-{name}",
            "section.pane",
            _guarded(PANES[name], app),
            aria_label=name.capitalize(),
            class_=name,
        )
        for name in (PANES if app.wide else [app.tab])
    ]
    return join(
        h("header", _top(app), notices),
        island("panes", "main.panes", panes),
        h("footer.dock", message, _guarded(dock, app)),
        island("paper", "div.paper", app.printing and _guarded(_paper, app)),
    )


def _paper(app: App) -> Node:
    from .printout import printout

    return app.character and printout(app.table, app.character, app.view)


def _top(app: App) -> Html:
    tabs = [
        h("button.tab", name.capitalize(), tap(go, name), aria_current="page" if name == app.tab else None)
        for name in ("sheet", "table", "log")
    ]
    return island(
        "top",
        "div.top",
        icon_button("menu", "Menu", shows("screens.menus:main_menu")),
        h("h1", app.table.setup.name),
        not app.wide and h("nav.tabs", tabs, aria_label="Screens"),
    )


def _message(app: App) -> Node:
    if app.message is None:
        return app.busy and h("div.toast.busy", h("p", "Working…"))
    text, error = app.message
    return h(
        "div.toast",
        h("p", text, role="alert" if error else "status"),
        icon_button("close", "Dismiss", tap(dismiss_message)),
        class_="error" if error else "",
    )


def top_sheet(app: App) -> tuple[str, Html] | None:
    """The id and the HTML of the sheet on top. Sheets with nothing left to show close."""
    while app.sheets:
        name, args = app.sheets[-1]
        try:
            shown = find(name)(app, *args)
            if shown is not None:
                id_ = dom_id("sheet", f"{len(app.sheets)}{name}{args[:1]}"[-48:])
                return id_, _framed(app, id_, shown)
        except Exception as error:
            app.say(report(error), error=True)
        app.sheets.pop()
    return None


def _framed(app: App, id_: str, shown: Sheet) -> Html:
    title = h(
        "h2", shown.title, " ", shown.subtitle and h("small", shown.subtitle), id="sheet-title", tabindex=-1
    )
    return h(
        "div.sheet-frame",
        h("div.sheet-head", title, icon_button("close", "Close", tap(close))),
        island("sheet-scroll", "div.sheet-scroll", shown.body),
        island("sheet-foot", "div.sheet-foot", _message(app), shown.footer),
        id=id_,
        class_="tall" if shown.tall else "",
    )
