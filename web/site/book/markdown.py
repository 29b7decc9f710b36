"""Reads the package's Markdown, which has only paragraphs, bullet lists and bold type."""

import re

BLANK = "____"
Blocks = list[str | list[str]]  # Paragraphs and lists. Bold type stays between pairs of asterisks.

_BULLET = re.compile(r"[-*] +")


def blocks_of(markdown: str) -> Blocks:
    """The paragraphs and lists of a text. Each line is one paragraph or one item."""
    lines = [_tidied(line) for line in markdown.splitlines() if line.strip()]
    items = {_BULLET.sub("", line, count=1) for line in lines if _BULLET.match(line)}
    blocks: Blocks = []
    for line in lines:
        text = _BULLET.sub("", line, count=1) if _BULLET.match(line) else line
        if text == line:
            if text not in items:  # Some lists come twice, the first time without bullets.
                blocks.append(text)
        elif text.startswith("On a "):  # A result is no option to choose.
            blocks.append(text)
        elif blocks and isinstance(blocks[-1], list):
            blocks[-1].append(text)
        else:
            blocks.append([text])
    return blocks


def _tidied(line: str) -> str:
    line = re.sub(r"\b(7|10)-(9|11)\b", r"\1–\2", line.replace("✴", "").strip())
    return re.sub("_{2,}", BLANK, line)
