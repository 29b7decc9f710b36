"""Runs in Pyodide under Node: starts the page and draws its first screens, to show what they need."""

import sys
from collections.abc import Iterator


class Nothing:
    """Stands in for whatever only a browser has. It is false and empty, and so are its members."""

    userAgent = ""  # noqa: N815

    def stringify(self, value: object) -> str:
        """PyScript reads its configuration through `JSON.stringify`."""
        return "{}"

    def __getattr__(self, name: str) -> "Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **options: object) -> "Nothing":
        return self

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[object]:
        return iter(())


async def draw() -> str:
    """Draw the home screen, and then each game's sample: its table, its log and every sheet.

    Gives the HTML of a first visit, which the page shows until Python starts.
    """
    for name in ("js", "polyscript", "_pyscript"):
        sys.modules[name] = Nothing()  # type: ignore[assignment]
    from pyrules.games import BUILT_IN

    from ..app.screens.home import home, open_sample
    from ..app.shell.main import Page
    from ..app.widgets.html import h, join

    page = Page()
    await page.start()
    app = page.app
    first_visit = join(h("header.bare"), home(app), h("footer.dock.bare"))
    app.device.wide = True  # All three panes at once
    for game in BUILT_IN:
        await open_sample(app, game)
        page.refresh()
        for character in app.table.characters:
            app.ui = app.ui.but(character=character)
            page.refresh()
    return first_visit
