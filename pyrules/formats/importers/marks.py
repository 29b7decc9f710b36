"""Where the one reader finds dice, tags and figures in a long text.

Each find is replaced by a mark of the same length. Patterns over the marked text then describe only the
layout of a stat block, and need to know nothing of how dice and tags are written.
"""

import re
from collections.abc import Iterator

from pyrules.dice import MAX_LENGTH
from pyrules.dice.choosing import FIRST_WORDS
from pyrules.dice.reader import Piece, in_figures, piece_at
from pyrules.engine.table import MAX_CHARACTERS
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.words import EFFECTS, PHRASES, is_negation, unit_of

MAX_FINDS = 100 * MAX_CHARACTERS
TOO_MUCH = f"This is too much to read at once: {MAX_CHARACTERS} stat blocks is the most."

# A mark is one control character, which tidied text never holds, padded to the length of what it stands for.
_KINDS = ("dice", "bonus", "choice", "effect", "damage", "hp", "armor")
_SYMBOLS, _PADDING = {kind: chr(code) for code, kind in enumerate(_KINDS, 1)}, "\x08"
DICE, BONUS, CHOICE, EFFECT, DAMAGE, HP, ARMOR = (f"(?:{one}{_PADDING}*+)" for one in _SYMBOLS.values())
_START = re.compile(
    rf"(?<![\w.'’])(?:{PHRASES}|[0-9]*d ?[0-9]|[bw] ?[\[(]|(?:damage|dmg|{'|'.join(FIRST_WORDS)})\b)"
    r"|\{|[+-] ?[0-9d]"
)
_LABELLED_LINE = re.compile(r"(?i)(?:[a-z ]++[0-9/]++ ?)+(?:$|[,;(]|dam|att)")
_BEHIND = 8  # How far the reader's patterns look back.


class MarkedText:
    """A text, its `marked` form, and the reader's piece for each mark, by where it starts."""

    def __init__(self, text: str) -> None:
        self.text, self._cleaned = text, in_figures(text)
        self.pieces: dict[int, Piece] = {}
        marked, end = [], 0
        for piece, kind in self._finds():
            marked += [text[end : piece.start], _SYMBOLS[kind].ljust(len(piece.text), _PADDING)]
            self.pieces[piece.start], end = piece, piece.end
        self.marked = "".join(marked) + text[end:]

    def _finds(self) -> Iterator[tuple[Piece, str]]:
        at = 0
        for _ in range(MAX_FINDS):
            found = _START.search(self._cleaned, at)
            if found is None:
                return
            piece = self._in_context(self._piece(found.start(), found.start() + MAX_LENGTH))
            kind = _kind(piece)
            at = piece.end if kind else found.start() + 1
            if kind:
                yield piece, kind
        raise RulesError(TOO_MUCH)

    def _piece(self, at: int, end: int) -> Piece:
        start = max(at - _BEHIND, 0)
        piece = piece_at(self.text[start:end], self._cleaned[start:end], at - start, PHRASES)
        return piece._replace(start=at, text=piece.text.rstrip())

    def _in_context(self, piece: Piece) -> Piece:
        """A dash may only separate, a tag may be denied, and a number may end a name. Those are gaps."""
        gap, before = piece._replace(kind="gap"), self._cleaned[max(piece.start - _BEHIND, 0) : piece.start]
        is_minus = before.endswith(" ") and not piece.word.startswith("- ")
        is_penalty = piece.kind == "dice" and before.endswith(("damage ", "dmg "))
        if piece.word.startswith("-") and not (is_minus or is_penalty):
            return gap
        if piece.kind in (*EFFECTS, "choice") and self._is_denied(piece):
            return gap
        if piece.kind == "dice" and (dashed := re.search(r"- +(?=[0-9]+ *$)", piece.word)):
            if unit_of(self._piece(piece.start + dashed.end(), piece.end + MAX_LENGTH)):
                return self._piece(piece.start, piece.start + dashed.start()) if dashed.start() else gap
        elif piece.kind == "figure" and (number := re.match(r"[0-9 ]+", piece.word)):
            labelled = self._piece(piece.start + number.end(), piece.end + MAX_LENGTH)
            line = self.text[labelled.start : labelled.start + MAX_LENGTH].partition("\n")[0]
            if labelled.kind == "figure" and ("\n" in piece.text or _LABELLED_LINE.match(line)):
                return gap  # As in "Unit 7 HP 12 Armor 1".
        return piece

    def _is_denied(self, piece: Piece) -> bool:
        before = self.text[max(piece.start - 20, 0) : piece.start].lower().rpartition("\n")[2].split()
        answer = re.match(r"\?? ?: ?(?:no|none|false)\b", self._cleaned[piece.end : piece.end + 10])
        return bool(answer) or any(is_negation(word.lstrip("(")) for word in before[-1:])


def _kind(piece: Piece) -> str:
    if piece.kind == "dice" or piece.problem:
        return "bonus" if piece.sign else "dice" if re.search("d ?[0-9]", piece.word) else ""
    kind = "effect" if piece.kind in EFFECTS else unit_of(piece) or piece.kind
    return kind if kind in _KINDS else ""
