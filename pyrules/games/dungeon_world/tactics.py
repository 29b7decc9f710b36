"""How a simulated fight goes: the adventurers make their moves, and the monsters answer them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pyrules.engine import Offer, Table, Targets, Toggle, names
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.move_roll import must_drop
from pyrules.games.dungeon_world.usual_attacks import Habits, habits_of
from pyrules.simulation.fight import HEALTH, Fight, Fighter, Plan
from pyrules.simulation.turns import OwnTurns, Turn, no_attack


class _Offered(NamedTuple):
    """The offers that are taken: to deal damage, to take a move's own damage, and to be attacked."""

    deal: Plan | None
    suffer: Plan | None
    attacked: bool


class DungeonTactics(OwnTurns):
    """Hack and Slash against the weakest monster, or a shot or a spell from those who keep their distance."""

    assumptions = (
        "Each round, every adventurer in turn makes Hack and Slash against the monster with the least HP, "
        "with their best melee weapon.",
        "On a 10+ they deal damage. On a 7-9 the monster deals its own too, even if it dies. On a 6- only "
        "the monster does. Monsters that outnumber the party are shared out, and join those attacks.",
        "At range they Volley or cast their best damage spell. A 7-9 costs -1d6 damage or -1 to cast, and "
        "only a 6- brings an attack.",
        "Moves and spells that are always on count. Nobody heals, flees, spends hold or uses a move that "
        "needs a choice, and an adventurer at 0 HP is out.",
    )
    ignores = ("xp", "last_roll", "weapon", "melee_weapon", "recent")
    wounds = ("hp",)

    ranged = Targets("At range", default=(), hint="They Volley or cast a spell, if they can")
    fierce = Toggle("Fiercer monsters", hint="Each also makes a free attack at the end of every round")

    def health(self, character: Creature) -> int:
        return character.hp

    def is_down(self, character: Creature) -> bool:
        return character.status != "ok" or not character.hp

    def affects_others(self, character: Creature) -> bool:
        return character.reaches_others or bool(character.spell_targets)

    def warnings(self, table: Table) -> list[str]:
        standing = [one for one in table.named(table.characters, Creature) if not self.is_down(one)]
        if blank := [one for one in standing if one.no_statistics]:
            raise RulesError(f"The book gives no HP for {names(blank)}. Set a Max HP first.")
        heroes = [one for one in standing if is_adventurer(one) and not one.foe]
        found = {
            "No bow with ammo and no damage spell is ready for {}, so they fight in melee.": [
                one for one in heroes if one.id in self.ranged and not habits_of(one).from_afar
            ],
            "Too much is carried by {}, so every move of theirs fails.": list(filter(must_drop, heroes)),
            "No moves are rolled for {}: they trade blows with their target.": [
                one for one in standing if not (one.foe or is_adventurer(one))
            ],
        }
        unarmed = [one for one in standing if not habits_of(one).damage]
        return [*no_attack(unarmed), *(text.format(names(who)) for text, who in found.items() if who)]

    def turns(self, fight: Fight) -> Sequence[Turn]:
        party, front = fight.party, self._front(fight)
        # The party works through the weakest first, so the others are the spare ones.
        spare = sorted(fight.foes, key=HEALTH)[len(party) :] if len(fight.foes) > len(party) else ()
        helpers = {hero: spare[at :: len(front)] for at, hero in enumerate(front)} if spare else {}
        turns: list[Turn] = [(self._make_move, (hero, helpers.get(hero, ()))) for hero in party]
        return [*turns, (self._attack_freely, None)] if self.fierce else turns

    def read_offers(self, offers: Sequence[Offer]) -> _Offered | None:
        if not offers:
            return None
        attacks = [one.action for one in offers if one.action["do"] == "attack"]
        hits = [one.action for one in offers if one.action["do"] == "take_damage"]
        weakened = [one for one in attacks if one.get("extra") == "-1d6"]
        deal = [*weakened, *(one for one in attacks if not one.get("exposed"))]
        suffer = [tuple(one["damage"]) for one in hits if "damage" in one]
        return _Offered(
            _dealing(*(pair for pair in deal[0].items() if pair[0] not in ("who", "target")))
            if deal
            else None,
            _taking(suffer[0], 0) if suffer else None,
            len(suffer) < len(hits),
        )

    def _front(self, fight: Fight) -> Sequence[Fighter]:
        """Those whom spare monsters go for: the ones in melee, or everyone if none is."""
        if not self.ranged:
            return fight.party
        close = [one for one in fight.party if not (one.id in self.ranged and _habits(one).from_afar)]
        return close or fight.party

    def _make_move(self, fight: Fight, engaged: tuple[Fighter, Sequence[Fighter]]) -> None:
        hero, helpers = engaged
        if not hero.state.standing:
            return
        monster, habits = min(fight.foes, key=HEALTH), _habits(hero)
        answer = [_habits(one).damage for one in (monster, *helpers)]  # It counts even if the monster dies.
        if not habits.in_melee:
            _take(fight, monster, [habits.damage])
            _take(fight, hero, answer)
            return
        plan = _from_afar if habits.from_afar and hero.id in self.ranged else _in_melee
        at = fight.party.index(hero) if habits.helps_allies else 0
        allies = [*fight.party[at + 1 :], *fight.party[:at]] if habits.helps_allies else ()
        offered = fight.act(plan, hero, monster, False, allies)
        if offered:
            _follow(fight, hero, monster, offered, allies)
        if not (offered and offered.deal) or offered.attacked:
            _take(fight, hero, answer, monster)

    def _attack_freely(self, fight: Fight, _: None) -> None:
        front, foes = self._front(fight), fight.foes
        for at, hero in enumerate(front[: len(foes)]):
            _take(fight, hero, [_habits(one).damage for one in foes[at :: len(front)]], foes[at])


def _habits(fighter: Fighter) -> Habits:
    sheet = fighter.state.sheet
    if sheet.traits is None:
        sheet.traits = habits_of(fighter.now())
    habits: Habits = sheet.traits
    return habits


def _in_melee(hero: Creature, monster: Creature, *allies: Creature) -> Mapping[str, Any]:
    return _move(habits_of(hero).in_melee, hero, monster, allies)


def _from_afar(hero: Creature, monster: Creature, *allies: Creature) -> Mapping[str, Any]:
    return _move(habits_of(hero).from_afar, hero, monster, allies)


def _move(
    how: Mapping[str, str], hero: Creature, monster: Creature, allies: Sequence[Creature]
) -> Mapping[str, Any]:
    """What a move gives to an ally goes to the one who acts next."""
    ally = {"ally": allies[0].id} if allies else {}
    return {"do": "move", "who": hero.id, "target": [monster.id], "fail": True, **how, **ally}


def _follow(
    fight: Fight, hero: Fighter, monster: Fighter, offered: _Offered, allies: Sequence[Fighter] = ()
) -> None:
    """Take the offers, and then those that the damage leads to. No more, since moves could offer forever."""
    further = offered.deal and fight.act(offered.deal, hero, monster, True, allies)
    if further and further.deal:
        fight.act(further.deal, hero, monster, True, allies)
    for one in (offered, further):
        if one and one.suffer:
            fight.act(one.suffer, hero, hero)


def _take(fight: Fight, victim: Fighter, attacks: Sequence[str], attacker: Fighter | None = None) -> None:
    if plan := _joined(*attacks):
        offered = fight.act(plan, victim, victim)
        if offered and attacker and victim.state.standing:
            _follow(fight, victim, attacker, offered)


@lru_cache(maxsize=256)
def _joined(*attacks: str) -> Plan | None:
    lines = [line for line in attacks if line]
    different = tuple(dict.fromkeys(lines))
    return _taking(different, len(lines) - len(different)) if lines else None


# A plan is part of the key under which its results are remembered, so equal ones must be one object.
@lru_cache(maxsize=256)
def _taking(damage: tuple[str, ...], others: int) -> Plan:
    return lambda victim, _: {"do": "take_damage", "who": [victim.id], "damage": damage, "others": others}


@lru_cache(maxsize=256)
def _dealing(*parameters: tuple[str, Any]) -> Plan:
    return lambda hero, monster, *_: {**dict(parameters), "who": [hero.id], "target": [monster.id]}
