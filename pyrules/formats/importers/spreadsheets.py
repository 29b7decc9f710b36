"""Tables of monsters, one to a row: CSV, cells pasted with tabs, and Markdown."""

import csv
import re
from collections.abc import Sequence

from pyrules.dice.notation import folded
from pyrules.engine.table import check_size
from pyrules.errors import RulesError
from pyrules.formats.importers import stat_blocks
from pyrules.formats.importers.figures import Figures
from pyrules.formats.importers.sheet import Sheet
from pyrules.formats.importers.tidying import without_markdown

_HEADINGS = {
    "name": "name|monster|monster name|monsters|creature|creature name|npc|foe|enemy",
    "hp": "hp|hit points|hitpoints|health|current hp|hp current",
    "max_hp": "max hp|hp max|maxhp|maximum hp|max",
    "armor": "armor|armour|arm|base armor",
    "damage": "damage|dmg|damage die|damage dice|dice|die|attack damage",
    "attack": "attack|attacks|attack name|weapon",
    "tags": "tags|monster tags|traits|size|organization|organisation",
    "attack_tags": "attack tags|weapon tags|damage tags|range",
    "piercing": "piercing|pierce",
    "switch": "ignores armor|ignore armor|ignores armour|ignore armour|stun",
    "prose": "instinct|special qualities|qualities|special|moves|description|notes|remarks",
}
_COLUMNS = {heading: key for key, headings in _HEADINGS.items() for heading in headings.split("|")}
_BLANKS = ("", "-", "–", "—", "n/a")
_HP = re.compile("(?i)hp|hit ?points|health")
_NUMBER = r"([0-9]{1,9}(?: ?/ ?[0-9]{1,9})?)(?:[.,]0{1,2})? ?(?:hp|armou?r|piercing)?"
_ROW_NUMBERS = ("#", "id", "no", "no.")


def read(text: str) -> list[Sheet]:
    """A sheet for each row of each table, and for each stat block in the text around them."""
    sheets: list[Sheet] = []
    rest: list[str] = []
    lines, at = re.sub(r"\Asep=.\n", "", text).splitlines(keepends=True), 0  # "sep=;" is a note to Excel.
    while at < len(lines):
        if delimiter := _delimiter_of_headings(lines[at]):
            at = _read_table(lines, at, delimiter, sheets, rest)
        else:
            rest.append(lines[at])
            at += 1
    others = stat_blocks.read("".join(rest))
    if sheets and not others and (words := " ".join(without_markdown("".join(rest)).split()).strip(" ,;#")):
        sheets[0].set_aside(f"Outside the table: {words}")
    check_size(len(sheets) + len(others))
    return sheets + others


def _delimiter_of_headings(line: str) -> str:
    """What separates the cells of a line, if they are headings with HP among them."""
    for delimiter in "\t|,;" if len(line) < 1000 and _HP.search(line) else "":
        cells = [cell.strip() for cell in line.split(delimiter)]
        keys = set(map(_column, cells)) - {""}
        if keys & {"hp", "max_hp"} and keys - {"hp", "max_hp"} and not any(map(str.isdigit, cells)):
            return delimiter
    return ""


def _column(heading: str) -> str:
    words = re.sub(r"\(.*\)", "", heading[:60].lower())
    return "" if re.search("[0-9]", heading) else _COLUMNS.get(" ".join(re.findall("[a-z]+", words)), "")


def _read_table(
    lines: Sequence[str], start: int, delimiter: str, sheets: list[Sheet], rest: list[str]
) -> int:
    """Add the table's rows to `sheets`, and what is no row to `rest`. Gives the line after its end."""
    is_markdown, end = delimiter == "|", start + 1
    rows = csv.reader(
        (lines[at].strip().strip("|") if is_markdown else lines[at] for at in range(start, len(lines))),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_markdown else csv.QUOTE_MINIMAL,
        escapechar="\\" if is_markdown else None,
    )
    try:
        headings = [without_markdown(cell).strip() for cell in next(rows)]
        keys = _keys(headings)
        is_under_a_name = "name" not in keys and any(line.strip() for line in rest[-3:])
        for row in rows:
            cells = [without_markdown(cell).strip() for cell in row]
            filled = [cell for cell in cells if cell.strip("-:= ")]
            is_prose = filled and delimiter not in lines[end] and (is_markdown or is_under_a_name)
            if is_prose or _delimiter_of_headings(lines[end]):
                break
            if is_under_a_name:
                rest += [
                    f"{key}: {cell}\n" for key, cell in zip(headings, cells, strict=False) if cell in filled
                ]
            elif filled[1:] and filled[0].lower() not in ("total", "totals"):
                check_size(len(sheets) + 1)
                sheets.append(_sheet(headings, keys, cells, delimiter))
            else:
                rest += [" ".join(filled), "\n"]
            end = start + rows.line_num
    except csv.Error as error:
        raise RulesError(f"Line {end + 1} of this table cannot be read: {error}.") from None
    return end


def _keys(headings: Sequence[str]) -> list[str]:
    """What each column holds. Where none is headed Name, the first one holds it, if it has no other use."""
    keys, first = list(map(_column, headings)), int(headings[0].lower() in _ROW_NUMBERS)
    if "name" not in keys and not keys[first]:
        keys[first] = "name"
    return keys


def _sheet(headings: Sequence[str], keys: Sequence[str], cells: Sequence[str], delimiter: str) -> Sheet:
    found: dict[str, list[str]] = {key: [] for key in (*_HEADINGS, "")}
    for heading, key, cell in zip(headings, keys, cells, strict=False):
        if cell.lower() not in _BLANKS or (key == "armor" and cell):
            key, words = _cell(heading, key, cell)
            found[key] += words
    if surplus := [cell for cell in cells[len(keys) :] if cell]:
        found[""].append(
            f"The row has more cells than headings, so check its figures: {delimiter.join(surplus)}"
        )
    for key in ("name", "hp", "max_hp", "armor", "damage", "attack"):
        found[""] += [f"Also {key.replace('_', ' ')}: {cell}" for cell in found[key][1:]]
    name, hp, most, armor, damage, attack = (
        "".join(found[key][:1]) for key in ("name", "hp", "max_hp", "armor", "damage", "attack")
    )
    if not damage and re.search("[0-9]", attack):
        attack, damage = "", attack
    if not attack and (named := re.fullmatch(r"([^\W\d_][^()]*?) \(([^()]*[0-9][^()]*)\)", damage)):
        attack, damage = named.groups()
    lists = (tuple(found[key]) for key in ("tags", "attack_tags", "", "prose"))
    tags, attack_tags, strays, prose = lists
    figures = Figures(attack, damage, tags, attack_tags, f"{hp}/{most}".strip("/"), armor, strays, prose)
    return stat_blocks.sheet_of(" ".join(name.split()), figures)


def _cell(heading: str, key: str, cell: str) -> tuple[str, list[str]]:
    """Where a cell's words go. The key is empty for what is not understood."""
    word = folded(cell)
    if key in ("hp", "max_hp", "armor", "piercing"):
        number = re.fullmatch(_NUMBER, re.sub(r"(?<=[0-9])[, ](?=[0-9]{3}\b)", "", word))
        amount = number[1] if number else "0" if word in (*_BLANKS, "none", "no") and key != "hp" else ""
        if key == "piercing":
            return "attack_tags", [] if amount == "0" else [f"{amount} piercing" if amount else cell]
        return (key, [amount]) if amount else ("", [f"{heading}: {cell}"])
    if key == "switch" and word in ("yes", "y", "true", "x", "1", "✓", "no", "n", "false", "0"):
        return "attack_tags", [] if word[0] in "nf0" else [heading.strip(" ?:")]
    if key in ("tags", "attack_tags"):
        return key, [tag.strip() for tag in re.split("[,;\n]", cell) if tag.strip()]
    if key in ("prose", "switch", ""):
        text = cell if heading.lower() in ("description", "notes", "") else f"{heading}: {cell}"
        return "prose" if key == "prose" else "", [text]
    return key, [cell.removeprefix("'")]
