"""Dates and short descriptions."""

import time

from pyrules.engine import Table

from ...storage import TableSummary, now
from ...storage.games import title_of

DAY = 86_400


def date(seconds: int) -> str:
    """A day and a time."""
    if not seconds:
        return "an unknown date"
    return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)).lstrip("0")


def ago(seconds: int) -> str:
    """“today”, “yesterday” or a number of days."""
    days = _day_number(now()) - _day_number(seconds)
    return "today" if days <= 0 else "yesterday" if days == 1 else f"{days} days ago"


def copy_age(table: Table, id_: str) -> str:
    """How old a shared copy is, in words that hold all day. It is empty for any other character."""
    copy = table.setup.copies.get(id_)
    if copy is None:
        return ""
    age = ago(copy.time)
    return f"Copy from {date(copy.time)[-5:] + ' today' if age == 'today' else age}"


def _day_number(seconds: int) -> int:
    return (seconds + time.localtime(seconds).tm_gmtoff) // DAY


def about(summary: TableSummary) -> str:
    """A table in a line: its game, who is at it, and when it changed."""
    game = summary.game_name or title_of(summary.game) or f"Needs the add-on “{summary.game}”"
    more = summary.characters - len(summary.first_names)
    who = ", ".join(name[:24] for name in summary.first_names) + f" and {more} more" * (more > 0)
    return f"{game} · " * (game not in summary.name) + f"{who or 'Nobody yet'} · {date(summary.time)}"


def is_sample(table_id: str) -> bool:
    """Whether this is a game's sample table."""
    return table_id.startswith("sample-")


def file_name(name: str, extension: str) -> str:
    """A name for a download, with today's date."""
    words = "".join(letter if letter.isalnum() else " " for letter in name.lower())[:40].split()
    return "-".join(["scarsheet", *words, time.strftime("%Y-%m-%d")]) + extension
