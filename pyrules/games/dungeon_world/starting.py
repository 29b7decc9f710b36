"""Starting from a playbook, taking one up later, and making a move's picks. Their data loads on first use."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import REQUIRED, Action, Group, ListOf, MapOf, Maybe, Number, Play, Record, Target, Text
from pyrules.engine.character import MAX_NAME
from pyrules.engine.roster import add_copies
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import MAX_SCORE, STATS
from pyrules.games.dungeon_world.left_to_choose import has_picks, is_picked, offer_next_picks
from pyrules.games.dungeon_world.playbooks import class_move, find_move


def known_answers(hero: Creature, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """What the hero's sheet already says for `adopt_playbook` or `set_picks`."""
    from pyrules.games.dungeon_world.adoption import known_race
    from pyrules.games.dungeon_world.picks import picks_so_far

    if action["do"] == "adopt_playbook":
        return {"race": known_race(hero)}
    move = find_move(action.get("move", ""), hero.class_)
    return picks_so_far(move, hero) if move else {}


def _texts(label: str, limit: int = 200) -> ListOf[str]:
    return ListOf(label, Text(label, limit=limit, default=REQUIRED))


def _score(stat: str) -> Number:
    return Number(STATS[stat], low=1, high=MAX_SCORE)


class WeaponChoices(Record):
    """The choices that make a signature weapon."""

    base = Text("Signature weapon")
    range = Text("Range")
    enhancements = _texts("Enhancement")
    versatile = Text("Further range")
    glows = Text("Glows near")
    look = Text("Weapon’s look")


class CompanionChoices(Record):
    """The choices that make an animal companion."""

    name = Text("Companion’s name", limit=100)
    species = Text("Species", limit=100)
    base = Text("Base")
    strengths = _texts("Strength")
    trainings = _texts("Training")
    weaknesses = _texts("Weakness")


class CreateCharacter(Action):
    """Add a level 1 adventurer who is made by the rules of their playbook."""

    do, label, role, lengthy = "create_character", "New character", "follow_up", True
    class_ = Text("Class")
    race = Text("Race")
    name = Text("Name", limit=MAX_NAME)
    look = _texts("Look")
    str_ = _score("str")
    dex = _score("dex")
    con = _score("con")
    int_ = _score("int")
    wis = _score("wis")
    cha = _score("cha")
    alignment = Text("Alignment")
    picks = MapOf("Picks", _texts("Pick"))
    signature = Maybe(Group("Signature weapon", WeaponChoices))
    companion = Maybe(Group("Animal companion", CompanionChoices))
    spellbook = _texts("Spellbook")
    prepared = _texts("Prepared")
    gear = _texts("Gear")
    bonds = _texts("Bond", 1000)

    def run(self, play: Play[Creature]) -> None:
        from pyrules.games.dungeon_world.new_hero import new_hero

        hero = new_hero(self.dump())
        add_copies(play, hero, 1)
        play.title = f"Add {hero.name}"
        play.headline = f"{hero.max_hp} HP, armor {hero.armor}, weight {hero.weight} of {hero.max_load}"


class AdoptPlaybook(Action):
    """Give a typed or imported adventurer the moves of their class's playbook."""

    do, label, role = "adopt_playbook", "Use the playbook", "follow_up"
    who = Target("Who")
    race = Text("Race")
    copied = _texts("Entry whose text is only the book’s")

    def run(self, play: Play[Creature]) -> None:
        from pyrules.games.dungeon_world.adoption import adopt

        adopt(play, play.get(self.who), self.race, self.copied)


class SetPicks(Action):
    """Make or change the picks of a move that is held."""

    do, label, role, lengthy = "set_picks", "Picks", "follow_up", True
    who = Target("Who")
    move = Text("Move", default=REQUIRED)
    picks = _texts("Pick")
    companion = Maybe(Group("Animal companion", CompanionChoices))
    weapon = Text("Weapon")
    signature = Maybe(Group("Signature weapon", WeaponChoices))

    def run(self, play: Play[Creature]) -> None:
        from pyrules.games.dungeon_world.picks import picks_in_words, with_picks

        hero = play.get(self.who)
        move = class_move(self.move, hero.class_)
        if move not in hero.held_moves:
            raise RulesError(f"{hero.name} does not have {move.name}.")
        if not has_picks(move):
            raise RulesError(f"{move.name} has nothing to pick.")
        after = play.put(with_picks(hero, move, self.dump()))
        play.title = f"{hero.name}: {move.name}"
        play.step(f"{move.name}: {picks_in_words(after, move) or 'nothing picked'}", after)
        for name in hero.prepared:
            if name not in after.prepared:
                play.step(f"{name} is no longer prepared", after)
        if not is_picked(hero, move):
            offer_next_picks(play, after)
