"""A monster's attack, tags and figures put on its sheet, whichever format they came in."""

import re
from collections.abc import Sequence

from pyrules.dice.reader import pieces
from pyrules.errors import RulesError
from pyrules.formats.importers.parts import MONSTER_TAGS
from pyrules.formats.importers.sheet import Sheet
from pyrules.games.dungeon_world.line import read_bonus, read_line
from pyrules.games.dungeon_world.tags import read_tags


def put_attack(sheet: Sheet, name: str, damage: str, tags: Sequence[str], attack_tags: Sequence[str]) -> None:
    """Put the attack and both lists of tags. A tag that changes the damage counts in either list."""
    own, of_attack = [], []
    for at, written in enumerate((*tags, *attack_tags)):
        tag = re.sub("(?i)^(?:and|that|which) ", "", written)
        try:
            if any(piece.kind == "choice" for piece in pieces(tag)) and damage:
                read_line(f"{damage}, {tag}")
                damage += f", {tag.lower()}"
            elif _is_the_attacks(tag, written_with_it=at >= len(tags)):
                of_attack.append(tag.capitalize())
            else:
                own.append(tag.capitalize())
        except RulesError as error:
            sheet.set_aside(f"Tag: {tag}", re.sub(r" at character [0-9]+", "", str(error)))
    sheet.put("tags", ", ".join(own))
    sheet.put("attack", name)
    sheet.put("damage", damage)
    sheet.put("attack_tags", ", ".join(dict.fromkeys(of_attack)))
    _check_piercing(sheet)


def _is_the_attacks(tag: str, *, written_with_it: bool) -> bool:
    meaning = read_tags(tag)
    if meaning.armor or meaning.added_armor:
        raise RulesError("A monster's armor is a figure beside its HP.")
    if not written_with_it or tag.lower() in MONSTER_TAGS:
        return bool(meaning.attack.as_bonus())
    if read_bonus(tag).as_bonus() != meaning.attack.as_bonus():
        raise RulesError("Say what the number is, as in 1 piercing.")
    return True


def _check_piercing(sheet: Sheet) -> None:
    damage, tags = sheet.fields.get("damage"), sheet.fields.get("attack_tags", "")
    in_line, in_tags = read_line(damage).piercing if damage else 0, read_tags(tags).attack.piercing
    if in_line and in_tags and in_line != in_tags:
        sheet.set_aside(f"The damage has {in_line} piercing and its tags {in_tags}", "The higher counts.")


def put_figures(sheet: Sheet, hp: int | None, max_hp: int | None, armor: int | None) -> None:
    """Put HP and armor. Without HP the monster has no statistics."""
    sheet.put("max_hp", max_hp or None, quietly=True)
    if "max_hp" in sheet.fields:
        sheet.put_hp(hp)
    else:
        sheet.fields["no_statistics"] = True
        sheet.not_understood.append("No HP was found, so it has no statistics")
    sheet.put("base_armor", armor)
