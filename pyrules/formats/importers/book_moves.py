"""An imported character's moves and spells, recognised as the book's."""

from pyrules.formats.importers.sheet import Sheet
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.recognition import BookText, swap

_NAMES_TO_A_LINE = 6


def recognise(sheet: Sheet, book_text: BookText | None) -> None:
    """Keep the book's moves and spells by name, and say in the preview which they are."""
    changes, swapped, remarks = swap(sheet.creature(), book_text=book_text)
    sheet.note("", changes.pop("notes", ""), heading="texts of moves and spells")
    sheet.fields = {key: value for key, value in (sheet.fields | changes).items() if value != []}
    for match in swapped:
        sheet.unmention(Creature.fields[match.key].label, match.entry.name)
    for heading, of_spells in (("Book moves", False), ("Book spells", True)):
        names = [*dict.fromkeys(one.book.name for one in swapped if (one.key == "spells") == of_spells)]
        for at in range(0, len(names), _NAMES_TO_A_LINE):
            sheet.understood.append(f"{heading}: {'; '.join(names[at : at + _NAMES_TO_A_LINE])}")
    sheet.understood += remarks


def armor_explained(hero: Creature, theirs: int) -> str:
    """Why a book move accounts for another tool's different armor, or "". No bonus need then make it up."""
    counting = [name for added in (True, False) for name, _ in hero.armor_from_moves(added=added)]
    if counting and theirs == hero.but(class_moves=()).armor:
        return f"here {' and '.join(counting)} counts too"
    for move in hero.held_moves:
        amounts = [one.by for one in move.modifiers if one.changes == "armor"]
        if move.name not in counting and f"{theirs - hero.armor:+}" in amounts:
            return f"the rest is taken for {move.name}, which counts whenever it applies"
    return ""
