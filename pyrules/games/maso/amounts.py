"""Typed damage such as "3d6, pen 1": the dice, and the penetration written with them."""

from collections.abc import Mapping
from typing import Any

from pyrules.dice import Expression
from pyrules.dice.reader import read_with_tags
from pyrules.engine import Number, Record
from pyrules.errors import RulesError, quoted

_PEN = r"(?:armou?r[ -]+)?pen(?:etrat(?:ion|ing|es))?(?![a-z])"
_PHRASES = rf"(?P<penetration>{_PEN}[ .:=(]*[0-9]{{1,5}}(?!\.?[0-9]|d[0-9]| *[+-])|[0-9]{{1,5}} *{_PEN})"


def read_damage(text: str) -> tuple[Expression, int | None]:
    """The dice of some damage, and its penetration if the text gives one."""
    dice, tags = read_with_tags(text, _PHRASES, "Damage looks like 3d6, or like 3d6, pen 1.")
    if dice.maximum < 0:
        raise RulesError(f"An amount cannot be negative, and {quoted(text)} is.")
    if tags[1:]:
        raise tags[1].refused("Penetration is given twice.")
    return dice, int(tags[0].numbers[0]) if tags else None


class Penetrating(Record):
    """A record whose `damage` may be typed with its `penetration`, which is then moved to that field."""

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        text = data.get("damage")
        dice, written = read_damage(text) if isinstance(text, str) and text.strip() else (None, None)
        if written is None:
            return data
        given = Number("Penetration").read(data.get("penetration") or 0)
        if given not in (0, written):
            raise RulesError(f"The damage says pen {written}, but Penetration is {given}. Change one.")
        return {**data, "damage": str(dice), "penetration": written}
