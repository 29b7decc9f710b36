"""A backup as a link's fragment: `share=`, then its text by way of zlib and base64url."""

import binascii
import re
import zlib

from pyrules.errors import RulesError
from pyrules.formats.backup import Backup, read_backup
from pyrules.formats.text import MAX_BYTES, check_length

PREFIX = "share="
_START = re.compile(r"(?:^|#|%23)share(?:=|%3D)", re.IGNORECASE)
_CUT = "This link is cut short or was changed on its way. Ask for it again, or for a file."


def write_fragment(backup: Backup) -> str:
    """The part of a link after its “#”. It holds no log and no pictures."""
    data = _without_history(backup).text().encode(errors="replace")
    check_length(len(data))
    code = binascii.b2a_base64(zlib.compress(data, 9), newline=False).decode()
    return PREFIX + code.rstrip("=").replace("+", "-").replace("/", "_")


def is_link(text: str) -> bool:
    """Whether the text holds a share link."""
    return bool(_START.search(text.strip()))


def read_link(text: str) -> Backup:
    """Read a link or its fragment, even amid a message or broken over lines."""
    check_length(len(text))
    parts = _START.split(text.strip(), maxsplit=1)
    if len(parts) < 2:
        raise RulesError("This is not a Scarsheet link: it has no “#share=”.")
    code = re.split(r"[^A-Za-z0-9_-]", re.sub(r"\n[> ]*|[\s\u200b\u00ad]", "", parts[1]), maxsplit=1)[0]
    return _without_history(read_backup(_unpacked(code)))


def _without_history(backup: Backup) -> Backup:
    return backup._replace(tables=[table.without_history() for table in backup.tables], pictures=())


def _unpacked(code: str) -> bytes:
    # Words that followed the link may have run into it, and zlib stops at its own end.
    padded = code.replace("-", "+").replace("_", "/") + "A" * (-len(code) % 4)
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(binascii.a2b_base64(padded), MAX_BYTES + 1)
    except zlib.error:
        raise RulesError(_CUT) from None
    if len(data) > MAX_BYTES:
        raise RulesError("This link unpacks to more than 5 MB, which is the most.")
    if not stream.eof:
        raise RulesError(_CUT)
    return data
