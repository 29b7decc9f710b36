"""What this is, and whose work it rests on."""

from pyrules.games import BUILT_IN, load_game

from ..state.app import App
from ..widgets.events import Dialog
from ..widgets.html import h

RUNTIME = (
    "PyScript (Apache License 2.0), pyscript.net",
    "Pyodide and micropip (Mozilla Public License 2.0), pyodide.org",
    "Python (Python Software Foundation License), python.org",
    "idiomorph (Zero-Clause BSD), by Big Sky Software",
    "MQTT.js (MIT), by its contributors",
    "noble ciphers, curves and hashes (MIT), by Paul Miller",
    "Lucide icons (ISC and MIT), by its contributors and Cole Bemis",
    "segno (BSD 3-Clause), by Lars Heuer",
)


def about_dialog(app: App) -> Dialog:
    """The licence and the credits."""
    games = {id_: load_game(id_) for id_ in BUILT_IN}
    if app.store.table:
        games[app.table.game.id] = app.table.game
    body = (
        h(
            "p",
            "Scarsheet is free software under the MIT licence. Your tables stay in this browser.",
        ),
        [(h("h3.form-section", game.title), h("p", game.credit)) for game in games.values()],
        h("h3.form-section", "Runs on"),
        h("ul", [h("li", line) for line in RUNTIME]),
    )
    return Dialog("About and credits", h("div.fields.about", body, tabindex=0))
