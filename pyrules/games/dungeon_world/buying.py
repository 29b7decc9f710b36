"""Buying from the equipment list."""

import re
from functools import cache
from typing import NamedTuple

from pyrules.engine import REQUIRED, Dice, Group, ListOf, Maybe, Number, Play, Target, counted
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world.book import equipment, expenses
from pyrules.games.dungeon_world.bookkeeping import pay, tell_armor_and_weight
from pyrules.games.dungeon_world.character import Creature, check_can_act
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.entries import Entry, Item
from pyrules.games.dungeon_world.evaluator import modifiers, open_modifiers
from pyrules.games.dungeon_world.lists import with_entry
from pyrules.games.dungeon_world.naming import nearest
from pyrules.games.dungeon_world.tags import read_tags

_PRICE = re.compile(r"(?:^|, )([0-9][0-9,]*)(-Charisma)? coin")


class Ware(NamedTuple):
    """A line of the book's lists. Only what is `kept` joins the buyer's gear."""

    name: str
    tags: str
    heading: str
    kept: bool

    def price(self, buyer: Creature) -> int | None:
        """What one costs this buyer, or None if the list gives no fixed price."""
        found = _PRICE.search(self.tags)
        return found and max(int(found[1].replace(",", "")) - buyer.cha * bool(found[2]), 0)


@cache
def wares() -> dict[str, Ware]:
    """Everything on the book's lists, in their order, by `ware_key`."""
    return {
        ware_key(name): Ware(name, tags, heading, kept)
        for lists, kept in ((equipment(), True), (expenses(), False))
        for heading, lines in lists.items()
        for name, tags in lines.items()
    }


def ware_key(name: str) -> str:
    """A name without what people type in different ways: case, spacing, punctuation and an article."""
    return re.sub(r"^(?:an?|the) |\W", "", name.casefold())


class Purchase(Entry):
    """One line of a purchase."""

    quantity = Number("Quantity", low=1, high=999, default=1)
    price = Maybe(Number("Agreed price for one", high=Creature.coins.high))
    tags = Dice("Tags", check=read_tags, hint="As printed: close, +1 damage, 2 weight")


class Buy(WithChoices):
    """Pay for gear or services, and add the gear."""

    do, label, lengthy = "buy", "Buy", True
    who = Target("Who")
    items = ListOf("Purchase", Group("Purchase", Purchase), default=REQUIRED)

    def in_play(self, everyone: Everyone) -> Effects:
        return open_modifiers(everyone[self.who], ["price"], self.occasion(everyone))

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        before, change = check_can_act(play.get(self.who)), 0
        for found in modifiers(before, "price", self.occasion(play.characters)):
            play.step(f"{found.name}: {found.by} on each price", before)
            change += found.number
            pay(play, found)
        cost = sum(_buy(play, play.get(self.who), purchase, change) for purchase in self.items)
        if cost > before.coins:
            raise RulesError(f"That costs {counted(cost, 'coin')}, and {before.name} has {before.coins}.")
        after = play.put(play.get(self.who).but(coins=before.coins - cost))
        first, others = _ware(self.items[0]).name, len(self.items) - 1
        play.title = f"{before.name} buys {first}" + f" and {others} more" * bool(others)
        play.headline = f"Pays {counted(cost, 'coin')}, {after.coins} left"
        play.step(f"Coins {before.coins} → {after.coins}", before)
        tell_armor_and_weight(play, before, after)
        play.headline += ", encumbered" * bool(after.overload and after.weight != before.weight)


def _ware(purchase: Purchase) -> Ware:
    return wares().get(ware_key(purchase.name)) or Ware(purchase.name, purchase.tags, "", kept=True)


def _buy(play: Play[Creature], buyer: Creature, purchase: Purchase, change: int) -> int:
    """Hand over one line of the purchase, and give what it costs."""
    ware = _ware(purchase)
    listed = ware.price(buyer)
    price = listed if purchase.price is None else purchase.price
    if price is None:
        raise MissingError(f"The price of {ware.name}") if ware.heading else _unlisted(ware.name)
    haggled = purchase.price is None and "Charisma" in ware.tags
    basis = f" ({ware.tags.removesuffix(' coins')} {buyer.cha})" if haggled else ""
    agreed = " as agreed" * (price != listed)
    talked_down = (haggled or (change < 0 and price > 0)) and price + change <= 0
    price = int(play.ruling("haggling") == "one_coin") if talked_down else max(price + change, 0)
    cost = price * purchase.quantity
    sum_ = f"{purchase.quantity} × {price} = " * (purchase.quantity > 1) + counted(cost, "coin")
    play.step(f"{ware.name}: {sum_}{basis}{agreed}", buyer, ruling="haggling" * talked_down)
    if ware.kept:
        item = Item.create(
            {"name": ware.name, "tags": purchase.tags or ware.tags, "quantity": purchase.quantity}
        )
        play.put(buyer.but(gear=with_entry(buyer.gear, item)))
    return cost


def _unlisted(name: str) -> RulesError:
    near = nearest(name, (ware.name for ware in wares().values()), likeness=0.6)
    return RulesError(f"{quoted(name)} is not on the equipment list, so it needs a price. {near}".strip())
