"""Spending uses, ammo, healing items and coins."""

from pyrules.engine import REQUIRED, Action, Choice, Maybe, Number, Play, Target, Text, Toggle, counted
from pyrules.engine.wording import read_out
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.bookkeeping import pay, tell_armor_and_weight
from pyrules.games.dungeon_world.character import Creature, check_can_act
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.effects import HEALING
from pyrules.games.dungeon_world.entries import Item, swapped
from pyrules.games.dungeon_world.evaluator import Occasion, gains, modifiers
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.healing import check_can_heal, cure, heal, healing_received
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.situations import poison_of

_HELPS = {  # The gear that helps a move, and when.
    name_key("Bag of Books"): ("Spout Lore", "If it has the right book"),
    name_key("Halfling Pipeleaf"): ("Parley", "If two uses are shared with someone"),
}


def spend(play: Play[Creature], owner: Creature, item: Item) -> Creature:
    """Use up one use, one ammo or one of an item. Gives its owner afterwards."""
    if not item.left:
        raise RulesError(f"{owner.name} has no {item.name} left.")
    unit = "ammo " if item.read.ammo else "uses " if item.read.uses else ""
    play.step(f"{item.name}: {unit}{item.left} → {item.left - 1}", owner)
    return play.put(owner.but(gear=swapped(owner.gear, item, item.spent())))


def ration_of(creature: Creature) -> Item | None:
    """The first ration that they have left, or None."""
    return next((item for item in creature.gear if item.is_ration and item.left), None)


def needs_no_ration(play: Play[Creature], eater: Creature, occasion: Occasion) -> bool:
    """Whether a move spares them the ration that is due, with a step that says so."""
    found = modifiers(eater, "ration", occasion)
    for one in found[:1]:
        play.step(f"{one.name}: no ration is needed", eater)
        pay(play, one)
    return bool(found)


class UseItem(WithChoices):
    """Spend an item, and apply any healing that it gives."""

    do, label, role = "use_item", "Use an item", "follow_up"
    who = Target("Who")
    item = Text("Item", default=REQUIRED)
    target = Maybe(Target("Patient"), hint="Its owner, unless another is named")
    give = Toggle("On someone who is not at this table")
    cure = Maybe(Choice("Remove a debility instead", DEBILITIES))

    def in_play(self, everyone: Everyone) -> Effects:
        heals = everyone[self.who].item(self.item).heals and not (self.give or self.cure)
        return healing_received(everyone, [self.target or self.who] if heals else [], self.occasion(everyone))

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        owner = check_can_act(play.get(self.who))
        item = owner.item(self.item)
        play.title, play.headline = f"{owner.name} uses {item.name}", f"{item.left - 1} left"
        if item.lasts and item.left:
            play.headline = "It is not used up"
            play.step(f"{item.name} has no uses to spend", owner)
        else:
            spend(play, owner, item)
        patient = play.get(self.target or self.who)
        if self.cure:
            self._cure(play, item, None if self.give else check_can_heal(patient), self.cure)
        elif item.heals:
            self._heal(play, item, () if self.give else (patient.id,))
        elif self.target and (poison := poison_of(item.name)):
            after = play.put(patient.but(situations=tuple(dict.fromkeys((*patient.situations, poison)))))
            play.step(after.possible_situations[poison], patient)
        elif helps := _HELPS.get(name_key(item.name)):
            move, condition = helps
            bonus = {"name": item.name, "roll": 1, "move": move, "once": True, "fleeting": True}
            play.step(f"{condition}, it gives +1 to {move}", owner)
            play.offer(f"Take +1 to {move}", "set_entry", who=owner.id, list="bonuses", set=bonus)

    def _heal(self, play: Play[Creature], item: Item, patients: tuple[str, ...]) -> None:
        owner, occasion = play.get(self.who), self.occasion(play.characters, targets=patients)
        found: Effects = [*modifiers(owner, "healing", occasion), *gains(owner, Occasion([HEALING]))]
        counts = bool(found) and owner.id not in patients and play.ruling("remedies") == "yes"
        if found and owner.id not in patients:
            verb = "counts" if counts else "does not count"
            play.step(f"{found[0].name} {verb} for {item.name}", owner, ruling="remedies")
        heal(play, item.heals, patients, occasion, owner if counts else None)
        if counts:
            give(play, owner, occasion._replace(names=[HEALING]))

    def _cure(self, play: Play[Creature], item: Item, patient: Creature | None, debility: str) -> None:
        if not item.cures:
            raise RulesError(f"{item.name} cannot remove a debility. A healing potion can.")
        if patient is None:
            play.headline = read_out(f"remove {debility.capitalize()}")
            play.step(play.headline)
            return
        if debility not in patient.debilities:
            raise RulesError(f"{patient.name} is not {debility}.")
        cure(play, patient, debility)
        play.headline = f"{patient.name}: No longer {debility}"


class Coins(Action):
    """Gain or spend coins."""

    do, label, role = "coins", "Gain or spend coins", "follow_up"
    who = Target("Who")
    amount = Number("Coins", low=1, high=Creature.coins.high, default=REQUIRED)
    spend = Toggle("Spend them")

    def run(self, play: Play[Creature]) -> None:
        owner = play.get(self.who)
        if self.spend and self.amount > owner.coins:
            raise RulesError(f"{owner.name} has only {counted(owner.coins, 'coin')}.")
        after = play.put(owner.edited({"coins": owner.coins + (-self.amount if self.spend else self.amount)}))
        play.title = f"{owner.name} {'spends' if self.spend else 'gains'} {counted(self.amount, 'coin')}"
        play.headline = counted(after.coins, "coin")
        play.step(f"Coins {owner.coins} → {after.coins}", owner)
        tell_armor_and_weight(play, owner, after)
