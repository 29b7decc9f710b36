"""On an iPhone a link opens in Safari, whose storage the Home Screen app cannot see."""

from ...platform import browser
from ...widgets.basic import button, notice
from ...widgets.events import tap
from ...widgets.html import Node
from .. import links


def carry_over(link: str) -> Node:
    """In Safari, how to take an opened link over to the Home Screen app."""
    return (
        link
        and browser.is_ios_tab()
        and notice(
            "Safari may erase this after seven days without a visit. To keep it in the Home Screen app "
            "(Share, then Add to Home Screen), copy the link and paste it there, "
            "in “Open a file, link or text”.",
            button("Copy link", tap(links.copy_link, link)),
        )
    )
