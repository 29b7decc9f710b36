"""Starts the page."""

import js


async def start() -> None:
    js.scarsheet.morph(js.document.getElementById("app"), "<main><h1>Scarsheet</h1></main>", True)
    js.scarsheet.ready()
