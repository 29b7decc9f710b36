"""An actor exported from Foundry's Dungeon World system."""

import re

from pyrules.errors import RulesError, quoted
from pyrules.formats.importers import adventurer, book_moves, monster
from pyrules.formats.importers.node import Node
from pyrules.formats.importers.parts import ATTACK_TAGS
from pyrules.formats.importers.sheet import Sheet, paragraphs
from pyrules.formats.text import read_json, write_json
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.line import Line, read_line
from pyrules.games.dungeon_world.recognition import BookText

_BOOKKEEPING = (
    *("_id", "_key", "_stats", "img", "token", "prototypeToken"),
    *("flags", "folder", "sort", "permission", "ownership"),
)
_SCORE_WITH = {-3: 3, -2: 5, -1: 8, 0: 10, 1: 13, 2: 16, 3: 18}
_RESULTS = {"success": "10+", "partial": "7-9", "failure": "6-"}


def live_documents(pack: list[object]) -> list[object]:
    """The documents of a pack, in which a later line replaces or deletes an earlier one with its id."""
    latest: dict[object, object] = {}
    for number, document in enumerate(pack):
        latest[Node(document)["_id"].text() or number] = document
    return [one for one in latest.values() if not any(map(Node(one).has, ("$$deleted", "$$indexCreated")))]


def is_document(node: Node) -> bool:
    """Whether this has the shape of a Foundry actor or item."""
    return node.has("type") and (node.has("system") or node.has("data"))


def read(actor: Node, book_text: BookText | None) -> Sheet:
    """The sheet of one character or NPC."""
    _check_is_actor(actor)
    sheet, system = Sheet(actor["name"].text()), _system(actor)
    is_monster = actor["type"].text().lower() == "npc"
    sheet.put("kind", "monster" if is_monster else None, quietly=True)
    sheet.note("", adventurer.with_plain_rolls(system["details"]["biography"].html()))
    for item in actor["items"].each():
        _read_item(sheet, item)
    (_read_monster if is_monster else _read_adventurer)(sheet, system)
    book_moves.recognise(sheet, book_text)
    adventurer.put_armor(sheet, system["attributes"]["ac"]["value"].number(), "Foundry")
    for figure in ("hp", "ac", "level", "xp"):
        system["attributes"][figure].skip("min", "max", "base")
    if actor.skip(*_BOOKKEEPING):
        sheet.mention("Left out", "Foundry’s ids, pictures and settings")
    for line in actor.unused():
        sheet.set_aside(line)
    return sheet


def _system(document: Node) -> Node:
    return document["system" if document.has("system") else "data"]


def _check_is_actor(actor: Node) -> None:
    stats, kind = actor["_stats"], actor["type"].text()
    sources = (actor["flags"]["exportSource"]["system"], stats["exportSource"]["systemId"], stats["systemId"])
    for system in (source.text() for source in sources):
        if system.lower() not in ("", "dungeonworld"):
            raise RulesError(f"This Foundry file is for the system {quoted(system)}, not for Dungeon World.")
    if kind.lower() not in ("character", "npc"):
        raise RulesError(
            f"This Foundry file holds {quoted(kind)}, not an actor. Export a character or an NPC."
        )
    if not all(map(_system(actor)["attributes"].has, ("hp", "damage"))):
        raise RulesError("This Foundry actor lacks HP or damage, so it is not one of Dungeon World's.")


def _read_monster(sheet: Sheet, system: Node) -> None:
    attributes = system["attributes"]
    tags, damage = _tags(system), _damage(sheet, attributes["damage"], Line())
    ranges = [tag for tag in tags if tag.lower() in ATTACK_TAGS]
    monster.put_attack(sheet, "", damage, [tag for tag in tags if tag not in ranges], ranges)
    left, most = attributes["hp"]["value"].number(), attributes["hp"]["max"].number()
    monster.put_figures(sheet, left, most or max(left or 0, 0), None)
    sheet.note(
        "Special qualities", adventurer.with_plain_rolls(attributes["specialQualities"]["value"].html())
    )
    if attributes["level"]["value"].value == 1:  # Every actor has one, though monsters do not use it.
        attributes.skip("level")


def _read_adventurer(sheet: Sheet, system: Node) -> None:
    attributes, details = system["attributes"], system["details"]
    adventurer.put_class(sheet, details["class"].text())
    _put_scores(sheet, system["abilities"])
    for key, theirs in {"level": "level", "xp": "xp", "coins": "coin"}.items():
        sheet.put(key, attributes[theirs]["value"].number())
    for key in ("forward", "ongoing", "hold"):
        sheet.put(key, attributes[key]["value"].number() or None)
    _put_hp_and_load(sheet, attributes)
    adventurer.put_damage(sheet, _damage(sheet, attributes["damage"], _from_gear(sheet)))
    adventurer.warn_of_double_bonus(sheet)
    for key in ("race", "alignment"):
        parts = (details[key].text(), details[key]["value"].text(), details[key]["description"].html())
        sheet.put(key, ": ".join(filter(None, parts)))
    sheet.put("look", details["look"].html())
    resource = attributes["resource1"]
    label, left, most = (resource[key].text() for key in ("label", "value", "max"))
    if left.strip("0") or most.strip("0"):
        sheet.note(label or "Resource", f"{left or 0} of {most or 0}")


def _put_scores(sheet: Sheet, abilities: Node) -> None:
    scores = {stat: abilities[stat]["value"].number() for stat in STATS}
    given = {stat: score for stat, score in scores.items() if score is not None}
    if given and all(score in _SCORE_WITH for score in given.values()):
        scores |= {stat: _SCORE_WITH[modifier] for stat, modifier in given.items()}
        sheet.not_understood.append(
            "The file holds modifiers, not scores. Each is now a score with that modifier"
        )
    elif low := [stat.upper() for stat, score in given.items() if 0 < score < 4]:
        sheet.not_understood.append(
            f"{', '.join(low)} below 4 is read as a score. Foundry reads it as a modifier"
        )
    adventurer.put_scores(sheet, scores, [stat for stat in STATS if abilities[stat]["debility"].flag()])
    for stat in STATS:
        abilities[stat].skip("min", "max", "mod", "label")


def _put_hp_and_load(sheet: Sheet, attributes: Node) -> None:
    most, creature = attributes["hp"]["max"].number() or None, sheet.creature()
    if creature.class_ == "custom" and most and most >= creature.con:
        sheet.put("base_hp", most - creature.con, quietly=True)
    adventurer.put_hp(sheet, most, attributes["hp"]["value"].number())
    load = attributes["weight"]["max"].number() or 0
    if load > 1:  # 1 is what an actor starts with.
        adventurer.put_load(sheet, load)
    attributes["weight"].skip("value")


def _from_gear(sheet: Sheet) -> Line:
    total = Line()
    for item in sheet.creature().gear:
        total = total.plus(item.read.attack) if item.equipped else total
    return total


def _damage(sheet: Sheet, damage: Node, gear: Line) -> str:
    """What the equipped `gear` already gives is left to it, so that it is not counted twice."""
    piercing = damage["piercing"].text()
    if (amount := re.fullmatch(r"(?i)\+?([0-9]{1,3})(?: piercing)?", piercing)) is not None:
        piercing = f"{int(amount[1]) - gear.piercing} piercing" if int(amount[1]) > gear.piercing else ""
    bonus, misc = damage["dmgBonus"].text(), damage["misc"].text()
    bonus = "" if bonus.lstrip("+") in ("0", str(gear.dice.constant)) else bonus
    ignores = "ignores armor" if damage["ignoreArmor"].flag() and not gear.ignores_armor else ""
    line = damage["value"].text() or sheet.creature().damage
    for part in filter(
        None, (_signed(misc), _signed(bonus), piercing and f", {piercing}", ignores and f", {ignores}")
    ):
        try:
            read_line(line + part)
            line += part
        except RulesError as error:
            sheet.set_aside(f"Also damage: {part.lstrip(', ')}", str(error))
    return line


def _signed(extra: str) -> str:
    if not extra or extra.startswith(("+", "-")):
        return extra
    return f"+{extra}" if re.match(r"(?i)[0-9]*d[0-9]|[0-9]+(?![0-9]| *pierc)|@", extra) else f", {extra}"


def _tags(system: Node) -> list[str]:
    """`tags` is JSON inside a string, and `tagsString` repeats it."""
    tags, repeated = system["tags"], system["tagsString"].text()
    try:
        listed = Node(read_json(tags.value)) if isinstance(tags.value, str) else tags
        words = [tag["value"].text() or tag.text() for tag in listed.each()]
    except RulesError:
        words = []
    if all(words) and (words or tags.value == "[]"):
        tags.use()
    found = list(filter(None, words)) or repeated.split(",", 99)
    return [tag.strip() for tag in found if tag.strip()]


def _read_item(sheet: Sheet, item: Node) -> None:
    kind, name, system = item["type"].text().lower(), item["name"].text(), _system(item)
    item.skip(*_BOOKKEEPING)
    if kind in _READERS and name:
        _READERS[kind](sheet, name, system)
    elif kind or name:
        details = "" if system.value is None else f": {write_json(system.value)}"
        sheet.set_aside(f"{name or 'An item with no name'} ({kind or 'no type'}){details}")
        system.use()
    system.skip("class", "itemType", "moveType", "moveGroup", "requiresLevel", "requiresMove")
    if system["name"].value == name:
        system.skip("name")


def _read_equipment(sheet: Sheet, name: str, system: Node) -> None:
    tags, uses = _tags(system), system["uses"].number() or None  # 0 is what an item starts with.
    for key, unit in {"weight": "weight", "price": "coins"}.items():
        if (amount := system[key].text()).strip("0"):
            tags = [*(tag for tag in tags if unit not in tag.lower()), f"{amount} {unit}"]
    counted = any(re.search(r"(?i)\b(?:uses?|ammo)\b", tag) for tag in tags)
    if uses and not counted:
        tags.append(f"{uses} uses")
    if system["magic"].flag():
        tags.append("magical")
    adventurer.add_item(
        sheet,
        name,
        tags,
        equipped=system["equipped"].flag(),
        quantity=system["quantity"].number(),
        uses=uses if counted else None,
        text=adventurer.with_plain_rolls(system["description"].html()),
    )


def _read_move(sheet: Sheet, name: str, system: Node) -> None:
    results = {label: system["moveResults"][key]["value"].html() for key, label in _RESULTS.items()}
    modifier, roll = system["rollMod"].number(), system["rollType"].text()
    text = paragraphs(
        system["description"].html(),
        system["choices"].html(),
        *(f"{label}: {result}" for label, result in results.items() if result),
    )
    if modifier:
        sheet.set_aside(f"{name} adds {modifier:+} to its roll", "Add that when you roll it.")
    dice = ["" if roll.lower() == "formula" else roll, system["rollFormula"].text()]
    basic = system["moveType"].text().lower() in ("basic", "special")
    adventurer.add_move(sheet, name, text, dice, basic=basic)


def _read_spell(sheet: Sheet, name: str, system: Node) -> None:
    text, dice = system["description"].html(), [system["rollFormula"].text()]
    level, prepared = system["spellLevel"].number(), system["prepared"].flag()
    adventurer.add_spell(sheet, name, text, dice, level=level, prepared=prepared)


def _read_bond(sheet: Sheet, name: str, system: Node) -> None:
    sheet.add_bond(paragraphs(*dict.fromkeys((name, system["description"].html()))))


_READERS = {
    "equipment": _read_equipment,
    "move": _read_move,
    "npcmove": _read_move,
    "spell": _read_spell,
    "bond": _read_bond,
}
