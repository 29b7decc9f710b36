"""An export of the Dungeon Paper app."""

import re

from pyrules.errors import RulesError
from pyrules.formats.importers import adventurer, book_moves
from pyrules.formats.importers.node import Node
from pyrules.formats.importers.sheet import Sheet, paragraphs
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.recognition import BookText
from pyrules.games.dungeon_world.words import BOOK_TAGS

_LIBRARY = ("classes", "moves", "spells", "items", "races")
_BOOKKEEPING = ("_meta", "key", "favorite", "classKeys")
_FIGURES = ("armor", "damage", "piercing", "weight", "coins", "uses", "ammo")
_SWITCHES = {"armor": "countArmor", "damage": "countDamage", "weight": "countWeight"}


def is_export(root: Node) -> bool:
    """Whether this has the shape of a whole export."""
    return isinstance(root["characters"].value, list) and (
        any(map(root.has, _LIBRARY)) or any(map(is_character, root["characters"].each()))
    )


def is_character(node: Node) -> bool:
    """Whether this has the shape of one character."""
    return node.has("displayName")


def read_export(root: Node, book_text: BookText | None) -> list[Sheet]:
    """A sheet for each character in an export."""
    sheets = [read(Node(character.value), book_text) for character in root["characters"].each()]
    if not sheets:
        raise RulesError("This Dungeon Paper export holds no characters. Export again with some selected.")
    if library := root.skip(*_LIBRARY):
        sheets[0].not_understood.append(
            f"The file's library ({', '.join(library)}) is no one's, and is left out"
        )
    root.skip("characters")
    for line in root.unused():
        sheets[0].set_aside(line)
    return sheets


def read(character: Node, book_text: BookText | None) -> Sheet:
    """The sheet of one character."""
    if not isinstance(character["class"].value, dict):
        raise RulesError(
            "A character in this Dungeon Paper file has no “class”, as in the app's older format. "
            "Export it again from the current app."
        )
    sheet = Sheet(character["displayName"].text())
    _put_class(sheet, character["class"])
    _put_scores(sheet, character["abilityScores"]["stats"].each())
    their_armor = sum(_add_item(sheet, item) for item in _named(character["items"]))
    _put_figures(sheet, character["stats"], character["class"])
    sheet.put("coins", character["coins"].number())
    _add_moves_and_spells(sheet, character)
    _put_story(sheet, character)
    book_moves.recognise(sheet, book_text)
    _put_armor(sheet, character["stats"]["armor"].number(), their_armor)
    if character.skip(*_BOOKKEEPING, "avatarURL", "settings"):
        sheet.mention("Left out", "Dungeon Paper’s ids, pictures and settings")
    for line in character.unused():
        sheet.set_aside(line)
    return sheet


def _named(entries: Node) -> list[Node]:
    named = [entry for entry in entries.each() if entry["name"].text()]
    for entry in named:
        entry.skip(*_BOOKKEEPING)
    return named


def _put_class(sheet: Sheet, class_: Node) -> None:
    adventurer.put_class(sheet, class_["name"].text(), class_["key"].text())
    adventurer.put_unless_usual(sheet, "base_hp", class_["hp"].number())
    adventurer.put_unless_usual(sheet, "base_load", class_["load"].number())
    if class_.skip("description", "alignments", "bonds", "flags", "gearChoices"):
        sheet.mention("Left out", "the class’s description and lists to choose from")
    class_.skip(*_BOOKKEEPING, "isSpellcaster")


def _put_scores(sheet: Sheet, stats: list[Node]) -> None:
    known = {key: stat for stat in stats if (key := str(stat["key"].value).lower()) in STATS}
    scores = {key: stat["value"].number() for key, stat in known.items()}
    adventurer.put_scores(sheet, scores, [key for key, stat in known.items() if stat["isDebilitated"].flag()])
    for stat in known.values():
        stat.skip("key", "name", "description", "debilityName", "debilityDescription", "icon")


def _put_figures(sheet: Sheet, stats: Node, class_: Node) -> None:
    """In `stats`, null means that the app works the figure out."""
    sheet.put("level", stats["level"].number())
    sheet.put("xp", stats["currentXP"].number())
    adventurer.put_hp(sheet, stats["maxHP"].number(), stats["currentHP"].number())
    adventurer.put_load(sheet, stats["load"].number())
    own, usual = stats["damageDice"].text(), class_["damageDice"].text()
    adventurer.put_damage(sheet, re.sub("(?i)^1d", "d", own or usual))
    adventurer.warn_of_double_bonus(sheet)


def _put_armor(sheet: Sheet, stated: int | None, their_armor: int) -> None:
    hero = sheet.creature()
    adventurer.put_armor(sheet, stated, "Dungeon Paper")
    if stated is None and their_armor not in (hero.armor, hero.but(class_moves=()).armor):
        sheet.not_understood.append(
            f"Armor is {hero.armor} here and {their_armor} in Dungeon Paper, which adds up the pieces tagged "
            "worn, and no others. Check the gear’s tags"
        )


def _add_item(sheet: Sheet, item: Node) -> int:
    """Gives the armor that Dungeon Paper counts for it: none unless it is equipped and tagged worn."""
    name, equipped, armor = item["name"].text(), item["equipped"].flag(), 0
    counts = {word: item["settings"][switch].flag(True) for word, switch in _SWITCHES.items()}
    tags, texts = [], [item["description"].text()]
    for tag in _named(item["tags"]):
        word, written = _word(tag), _written(tag, is_shield="shield" in name.lower())
        if word in (*BOOK_TAGS, *_FIGURES, "ignores armor", "stun"):
            tag.skip("description")
        elif meaning := tag["description"].text():
            texts.append(f"{written}: {meaning}")
        if not counts.get(word, True):
            sheet.set_aside(f"{name}: {written}", "It is switched off in Dungeon Paper.")
            continue
        tags.append(written)
        armor += (tag["value"].number() or 0) if equipped and word == "armor" else 0
    quantity = item["amount"].number()
    adventurer.add_item(sheet, name, tags, equipped=equipped, quantity=quantity, text=paragraphs(*texts))
    return armor if "worn" in tags else 0


def _word(tag: Node) -> str:
    return re.sub("^two handed$", "two-handed", tag["name"].text().lower().replace("_", " "))


def _written(tag: Node, *, is_shield: bool = False) -> str:
    """As the book prints it. The app loses the plus of "+1 damage" and of a shield's "+1 armor"."""
    word, value = _word(tag), tag["value"].text()
    if value and word not in _FIGURES:
        return f"{word} {value}"
    adds = word == "damage" or (word == "armor" and is_shield)
    return f"{'+' if adds and value[:1] not in '+-' else ''}{value} {word}".strip()


def _add_moves_and_spells(sheet: Sheet, character: Node) -> None:
    for move in _named(character["moves"]):
        basic = move["category"].text().lower() in ("basic", "special")
        adventurer.add_move(sheet, move["name"].text(), _description(move), _dice(move), basic=basic)
    for spell in _named(character["spells"]):
        level = 0 if str(spell["level"].value).lower() in ("cantrip", "rote") else spell["level"].number()
        if level == 0:
            spell.skip("level")
        name, prepared = spell["name"].text(), spell["prepared"].flag()
        adventurer.add_spell(sheet, name, _description(spell), _dice(spell), level=level, prepared=prepared)


def _dice(entry: Node) -> list[str]:
    return [roll.text() for roll in entry["dice"].each()]


def _description(entry: Node) -> str:
    tags = [
        ": ".join(filter(None, (_written(tag), tag["description"].text()))) for tag in _named(entry["tags"])
    ]
    return paragraphs(entry["description"].text(), entry["explanation"].text(), *tags)


def _put_story(sheet: Sheet, character: Node) -> None:
    race, bio = character["race"], character["bio"]
    alignment = bio["alignment"]
    kind = (alignment["type"].text() or alignment["key"].text()).capitalize()
    sheet.put("race", ": ".join(filter(None, (race["name"].text(), _description(race), *_dice(race)))))
    sheet.put("alignment", ": ".join(filter(None, (kind, alignment["description"].text()))))
    sheet.put("look", bio["looks"].text() or paragraphs(*(look.text() for look in bio["looks"].each())))
    sheet.note("", bio["description"].text())
    for note in character["notes"].each():
        title = ", ".join(filter(None, (note["category"].text(), note["title"].text())))
        sheet.note(title or "Note", _description(note) or ("(empty)" if title else ""))
    for mark in character["sessionMarks"].each():
        _add_mark(sheet, mark)
    for part in (race, alignment, *character["notes"].each(), *character["sessionMarks"].each()):
        part.skip(*_BOOKKEEPING)


def _add_mark(sheet: Sheet, mark: Node) -> None:
    kind, text = mark["type"].text().lower(), mark["description"].text()
    if mark["completed"].flag() and text:
        text += " (done)"
    if kind == "bond":
        sheet.add_bond(text)
    else:
        sheet.note("Flag" if kind == "flag" else "End of session", text)
