"""From the bytes of a file, however it was saved, to text and to plain data."""

import json
import math
import re
from collections import Counter
from itertools import accumulate
from typing import Any

from pyrules.errors import RulesError, quoted

MAX_BYTES = 5 * 1024 * 1024
MAX_STORAGE_BYTES = 16 * 1024 * 1024  # A browser stores 5 Mi characters, each up to 3 bytes in a file.
STORAGE_FORMAT = "scarsheet-storage"
START = 200  # So much of a file tells which limit it has.
MAX_NESTING = 50
MAX_DIGITS = 40

# The build ships the codecs that source names. These are those that `json.detect_encoding` can choose.
_CODECS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'


def check_length(size: int, start: bytes | str = "") -> None:
    """Refuse a file that is too large. A copy of a browser's storage, known by `start`, may be larger."""
    if size <= MAX_BYTES:
        return
    head = start[:START]
    if STORAGE_FORMAT not in (head if isinstance(head, str) else head.decode("latin-1")).replace("\0", ""):
        raise RulesError("This is too large: a file or text can be 5 MB at most.")
    if size > MAX_STORAGE_BYTES:
        raise RulesError("This is too large: a copy of a browser's storage can be 16 MB at most.")


def size_of(text: str) -> int:
    """The size of a text in bytes, when saved as UTF-8."""
    return len(text.encode(errors="replace"))


def decode(data: bytes | str) -> str:
    """The text of a file, with plain line ends and no byte-order mark."""
    check_length(len(data), data)
    text = data if isinstance(data, str) else _decoded(data)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise RulesError("This is not a text file: it holds binary data.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding not in _CODECS:
            return data.decode("cp1252", errors="replace")
        name = encoding.removesuffix("-sig").upper()
        raise RulesError(f"This {name} text is damaged or cut short at byte {error.start + 1}.") from None


class _Refused(Exception):
    """Holds a token that JSON parsers let through, and what is wrong with it."""


def read_json(text: str, *, nesting: int = MAX_NESTING) -> Any:
    """Plain data that can be written out again, or a RulesError that names the line and the cause."""
    check_length(len(text), text)
    if not text.strip():
        raise RulesError("There is nothing to read: it is empty.")
    if nests_deeper(text, nesting):
        raise RulesError(f"This is nested too deeply: {nesting} levels is the most.")
    try:
        return _whole_characters(text, _DECODER.decode(text))
    except json.JSONDecodeError as error:
        raise RulesError(
            f"This is not valid JSON at line {error.lineno}, column {error.colno}: {_cause(error)}."
        ) from None
    except _Refused as error:
        token, cause = error.args
        raise RulesError(f"At line {_line_of(token, text)}, {quoted(token)} {cause}.") from None


def write_json(data: object) -> str:
    """Compact JSON, with letters outside ASCII left as they are."""
    return _ENCODER.encode(data)


def nests_deeper(text: str, limit: int) -> bool:
    """Whether JSON nests deeper than `limit`. It is not parsed, which could overflow a browser's stack."""
    outside_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    brackets = re.sub(r"[^\[\]{}]+", "", outside_strings)
    return any(map(limit.__lt__, accumulate(map(_DEPTH.__getitem__, brackets))))


def _whole_characters(text: str, data: Any) -> Any:
    """Half a surrogate pair cannot be written to a file, so it becomes a question mark."""
    try:
        text.encode()
    except UnicodeEncodeError:
        pass
    else:
        if "\\ud" not in text and "\\uD" not in text:
            return data
    return json.loads(write_json(data).encode(errors="replace").decode())


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "it ends too soon, so part of it is missing"
    if rest[0] in "“”‘’'":
        return f'it has {rest[0]} where a straight double quote (") belongs'
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "a comma stands before a closing bracket"
    if rest.startswith(("//", "/*", "#")):
        return "it has a comment"
    if error.msg.startswith("Invalid control"):
        return "a line break or a tab stands inside quotes"
    if error.msg.startswith("Extra"):
        return "more text follows its end"
    return f"{error.msg[0].lower()}{error.msg[1:]}, but found {quoted(rest[:20].splitlines()[0])}"


def _line_of(token: str, text: str) -> int:
    words = re.finditer(_STRING + r"|[-+.\w]+", text)
    return text.count("\n", 0, next((word.start() for word in words if word[0] == token), 0)) + 1


def _integer(token: str) -> int:
    if len(token) > MAX_DIGITS:
        raise _Refused(token, "is too large a number")
    return int(token)


def _decimal(token: str) -> float:
    if math.isinf(number := float(token)):
        raise _Refused(token, "is too large a number")
    return number


def _constant(token: str) -> None:
    raise _Refused(token, "is not a number that JSON allows")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        twice = next(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        raise RulesError(f"One object has {quoted(twice)} twice, and only one of them could be kept.")
    return data


_DECODER = json.JSONDecoder(
    parse_int=_integer, parse_float=_decimal, parse_constant=_constant, object_pairs_hook=_object
)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
