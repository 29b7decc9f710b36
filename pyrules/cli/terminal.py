"""Writing users' text to any terminal."""

import os
import re
from collections.abc import Iterable
from typing import TextIO

# Control codes, and the marks that break a line or reverse its direction.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ASCII = {"→": "->", "“": '"', "”": '"', "’": "'", "…": "...", "×": "x", "−": "-", "–": "-", "█": "#"}


def show(stream: TextIO | None, lines: Iterable[str]) -> None:
    """Write lines, with control codes and whatever the stream cannot encode replaced."""
    if stream is None:  # The command was started with it closed.
        return
    encoding = stream.encoding or "utf-8"
    stand_ins = str.maketrans(
        {sign: ascii_ for sign, ascii_ in _ASCII.items() if not sign.encode(encoding, "ignore")}
    )
    text = "".join(f"{_UNSAFE.sub(_escaped, line)}\n" for line in lines).translate(stand_ins)
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except OSError as error:
        # Python flushes again as it exits, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise


def _escaped(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode()
