"""Characters' pictures: small JPEGs in base64, each known by its checksum. See docs/save-format.md."""

import re
from binascii import a2b_base64, crc32
from collections.abc import Iterable

MAX_LENGTH = 3600  # Characters, so that a live message with one stays under 4 KB.
MAX_SIDE = 256  # Pixels. A tiny file can claim a size that would fill a phone's memory.
_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}  # The markers of the segment that gives the size.


def is_picture(text: object) -> bool:
    """Whether this is the data of a small JPEG and nothing else, and so is safe to show."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH or len(text) % 4:
        return False
    if not re.fullmatch(r"/9j/[A-Za-z0-9+/]+={0,2}", text):
        return False
    data, at = a2b_base64(text), 2
    while at + 9 <= len(data) and data[at] == 0xFF and 0xC0 <= data[at + 1] < 0xFF:
        if data[at + 1] in _FRAMES:
            return all(0 < int.from_bytes(data[side : side + 2]) <= MAX_SIDE for side in (at + 5, at + 7))
        if 0xD0 <= data[at + 1] <= 0xDA:  # No marker of the image itself comes before its size.
            break
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return False


def checksum(picture: str) -> str:
    """The name by which a character refers to a picture."""
    return f"{crc32(picture.encode()):08x}"


def pictures_among(values: Iterable[object]) -> tuple[str, ...]:
    """Those of these values that are pictures."""
    return tuple(str(one) for one in values if is_picture(one))
