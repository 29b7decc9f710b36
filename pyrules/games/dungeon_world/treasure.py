"""The book's treasure table, what changes the roll on it, and handing over what is found."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.dice import Expression, parse
from pyrules.engine import Choices, Play, counted
from pyrules.errors import MissingError, RulesError
from pyrules.games.dungeon_world.bookkeeping import tell_armor_and_weight
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.entries import Item
from pyrules.games.dungeon_world.line import read_line
from pyrules.games.dungeon_world.lists import with_entry


class Find(NamedTuple):
    """A row of the table. One with a `weight` is an item, whose `worth` is a price and not loose coins."""

    name: str
    worth: str = ""  # Dice, which are multiplied by `times`.
    times: int = 1
    weight: int | None = None
    again: bool = False
    gems: bool = False


TABLE = (
    Find("A handful of coins", "2d8"),
    Find("Something useful just now", weight=0),
    Find("A purse of coins", "4d10"),
    Find("Gem or small artwork", "2d10", 10, weight=0),
    Find("Minor magic trinket", weight=0),
    Find("Clues or notes worth having"),
    Find("A bag of coins", "d4", 100),
    Find("Precious gem or small artwork", "2d6", 100, weight=0),
    Find("Chest of valuables", "3d6", 100, weight=1),
    Find("Magic item or effect", weight=0),
    Find("Several bags of coins", "2d4", 100),
    Find("Crown, banner or other regalia", "3d4", 100, weight=0),
    Find("Large artwork", "4d4", 100, weight=1),
    Find("One-of-a-kind item", "5d4", 100, weight=0),
    Find("Notes that teach a new spell", weight=0, again=True),
    Find("The way to a portal or a hidden path", again=True),
    Find("Something tied to one of the party", weight=0, again=True),
    Find("A hoard", "d10", 1000, gems=True),
)
TRAITS = {
    "hoarder": "Hoarder",
    "far_from_home": "Far from home",
    "magical": "Magical",
    "divine": "Divine",
    "planar": "Planar",
    "lord": "Lord over others",
    "ancient": "Ancient and noteworthy",
}
_EXTRAS = {
    "far_from_home": {"name": "Ration", "tags": "ration, 1 use"},
    "magical": {"name": "Strange item, perhaps magical"},
    "divine": {"name": "Token of a god"},
    "planar": {"name": "Thing from another world"},
}


class Haul(NamedTuple):
    """What can be carried off."""

    coins: int = 0
    items: Sequence[Item] = ()

    def __str__(self) -> str:
        return "; ".join([*[counted(self.coins, "coin")] * bool(self.coins), *map(_told, self.items)])


def _told(item: Item) -> str:
    worth, many = item.tags.partition(",")[0], item.quantity > 1
    return item.name + f" ×{item.quantity}" * many + f" ({worth}{' each' * many})" * worth.endswith("coins")


def tagged_traits(monster: Creature | None) -> list[str]:
    """The traits that its tags give it."""
    tags = [tag.strip().casefold() for tag in monster.tags.split(",")] if monster else []
    return [key for key, label in TRAITS.items() if label.casefold() in tags]


def damage_die(monster: Creature | None) -> int:
    """The sides of its largest damage die, or 0 if it rolls none."""
    return max(read_line(monster.damage).dice.dice, default=0) if monster and monster.damage else 0


def roll_treasure(
    play: Play[Creature], monster: Creature | None, die: str | None, named: Sequence[str] | None
) -> Haul:
    """Roll for a monster, or for a `die` alone. Traits that are `named` take the place of its tags'."""
    if monster and is_adventurer(monster):
        raise RulesError(f"{monster.name} is an adventurer. Only a monster’s treasure is rolled.")
    traits = tagged_traits(monster) if named is None else Choices("Traits", TRAITS).read(named)
    dice, coins, told = _dice(play, monster, die, traits), 0, []
    items: list[Item] = []
    number, again = 0, True
    while again:
        number += 1
        roll = play.roll(
            dice, "Treasure" if number == 1 else "Treasure again", purpose=_nth("Treasure", number)
        )
        row = min(max(roll.total, 1), len(TABLE))
        find = TABLE[row - 1]
        if number == 1:
            play.chart("Row of the treasure table", row)
        off_table = "treasure_rows" * (row != roll.total)
        play.step(f"{roll}: {find.name}{', and roll again' * find.again}", ruling=off_table)
        found, again = _valued(play, find, number), find.again
        coins, items = coins + found.coins, [*items, *found.items]
        told += [find.name] * (not str(found))
    for key, fields in _EXTRAS.items():
        if key in traits:
            items.append(Item.create(fields))
            play.step(f"{TRAITS[key]}: {items[-1].name}")
    haul = Haul(coins, items)
    play.headline = "; ".join(filter(None, (str(haul), *told)))
    return haul


def _dice(
    play: Play[Creature], monster: Creature | None, die: str | None, traits: Sequence[str]
) -> Expression:
    if not (die or damage_die(monster)):
        raise MissingError("Its damage die", "die")
    own = read_line(monster.damage).dice if monster and not die else Expression()
    die = die or f"d{damage_die(monster)}"
    bonus = own.constant if play.ruling("treasure_bonus") == "counts" else 0
    left_out = f", without its {own.constant:+}" if own.constant != bonus else ""
    play.step(
        f"Its damage die: {die}{f'{bonus:+}' * bool(bonus)}{left_out}",
        ruling="treasure_bonus" * bool(own.constant),
    )
    dice = parse(f"b[2{die}]" if "hoarder" in traits else die)
    if "hoarder" in traits:
        play.step("Hoarder: the higher of two")
    for key in ("lord", "ancient"):
        if key in traits:
            play.step(f"{TRAITS[key]}: +d4")
            dice = dice.plus(parse("d4"))
    return dice.plus(bonus)


def _nth(name: str, number: int) -> str:
    """A roll's name, which players see where they give it advantage."""
    return name if number == 1 else f"{name}, find {number}"


def _valued(play: Play[Creature], find: Find, number: int) -> Haul:
    def amount(label: str, dice: str, times: int) -> int:
        roll = play.roll(dice, label, purpose=_nth(f"{find.name}: {label.lower()}", number))
        play.step(f"{label}: {roll}" + f", × {times} = {roll.total * times}" * (times > 1))
        return roll.total * times

    if find.weight is not None:
        worth = f"{amount('Worth', find.worth, find.times)} coins, " if find.worth else ""
        return Haul(0, [Item.create({"name": find.name, "tags": f"{worth}{find.weight} weight"})])
    coins = amount("Coins", find.worth, find.times) if find.worth else 0
    if not find.gems:
        return Haul(coins)
    count, each = amount("Gems", "d10", 10), amount("Worth of each", "2d6", 100)
    return Haul(coins, [Item.create({"name": "Gem", "tags": f"{each} coins, 0 weight", "quantity": count})])


def takers(everyone: Sequence[Creature]) -> list[Creature]:
    """Those who can be handed treasure."""
    return [one for one in everyone if is_adventurer(one) and not (one.foe or one.is_out())]


def offer_to_party(play: Play[Creature], haul: Haul) -> None:
    """Offer the haul to each of the party. The offers are alternatives, so only one of them gets it."""
    for one in takers(list(play.characters.values())) if str(haul) else ():
        items = [item.dump() for item in haul.items]
        play.offer(f"Give to {one.name}", "take_treasure", target=one.id, coins=haul.coins, items=items)


def hand_over(play: Play[Creature], before: Creature, haul: Haul) -> None:
    """Add the coins and the items to someone's sheet."""
    after = check_can_act(before)
    if haul.coins:
        after = after.edited({"coins": before.coins + haul.coins})
        play.step(f"Coins {before.coins} → {after.coins}", before)
    for item in haul.items:
        after = after.but(gear=with_entry(after.gear, item))
        play.step(f"Takes {_told(item)}", before)
    tell_armor_and_weight(play, before, play.put(after))
