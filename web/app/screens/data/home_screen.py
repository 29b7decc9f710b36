"""On an iPhone a link opens in Safari, whose storage the Home Screen app cannot see."""

from ... import browser
from ...state import App
from ...ui.commands import tap
from ...ui.html import Node
from ...ui.widgets import button, notice


def carry_over(app: App) -> Node:
    link = app.scratch.get("opened link")
    return (
        link
        and browser.is_ios_tab()
        and notice(
            "Safari may erase this after seven days without a visit. To keep it in the Home Screen app "
            "(Share, then Add to Home Screen), copy the link and paste it there, "
            "in “Open a file, link or text”.",
            button("Copy link", tap("screens.data.share:copy_link", "opened link")),
        )
    )
