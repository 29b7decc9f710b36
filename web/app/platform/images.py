"""Shrinks a player's photo or drawing with the browser's canvas."""

from typing import Any

import js
from pyodide.ffi import JsException

from pyrules import RulesError
from pyrules.formats.pictures import MAX_LENGTH, is_picture

MAX_FILE = 30_000_000
# The side in pixels and the JPEG quality, from the best to one that noise itself fits.
_TRIES = ((128, 0.7), (112, 0.6), (96, 0.6), (96, 0.45), (80, 0.45), (64, 0.45), (48, 0.3))


async def shrunk(file: Any) -> str:
    """A square from the file, as the best JPEG that fits. It keeps nothing else, such as a photo's place."""
    if file.size > MAX_FILE:
        raise RulesError("That file is over 30 MB. Choose a smaller picture.")
    try:
        image = await js.createImageBitmap(file)
    except JsException as error:
        raise RulesError("This browser cannot read that as a picture. Choose a JPEG or a PNG.") from error
    canvas, square = js.document.createElement("canvas"), min(image.width, image.height)
    left, top = (image.width - square) / 2, (image.height - square) / 5  # A face is near the top.
    for side, quality in _TRIES:
        canvas.width = canvas.height = side
        pen = canvas.getContext("2d")
        pen.fillStyle, pen.imageSmoothingQuality = "#fff", "high"
        pen.fillRect(0, 0, side, side)
        pen.drawImage(image, left, top, square, square, 0, 0, side, side)
        picture: str = canvas.toDataURL("image/jpeg", quality).partition(",")[2]
        if len(picture) <= MAX_LENGTH:
            break
    image.close()
    if not is_picture(picture):
        raise RulesError("This browser would not shrink that picture.")
    return picture
