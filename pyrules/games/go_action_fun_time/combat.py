"""Rolls, attacks and hits: the ways to a Difference."""

from collections.abc import Sequence

from pyrules.dice import Expression, Roll, Term, parse
from pyrules.engine import (
    Action,
    Dice,
    ListOf,
    Maybe,
    Number,
    Play,
    Pool,
    Target,
    Targets,
    Text,
    names,
)
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.go_action_fun_time.character import CastMember
from pyrules.games.go_action_fun_time.damage import Blow, dice, divide


def read_total(text: str) -> Expression:
    """Read a roll's total or dice, which cannot be negative."""
    expression = parse(text)
    if expression.maximum < 0:
        raise RulesError(f"A roll cannot be negative, and {quoted(text)} is.")
    return expression


def adjustments(member: CastMember) -> dict[str, int]:
    """Everything on the sheet that can be added to a roll."""
    known = {one.label: one.now for one in member.abilities()}
    added: dict[str, int] = {}
    for kind, owned in (("talent", member.talents), ("skill", member.skills)):
        # A stat keeps a name that it shares, and else a talent does.
        added = {
            f"{name} ({kind})" if name in known | added else name: n for name, n in owned.items()
        } | added
    return added | known


def _pool(
    play: Play[CastMember], roller: CastMember, what: str, parts: Sequence[tuple[str, int]]
) -> Expression:
    terms = (Term(roller.core_dice, 6),) if roller.core_dice else ()
    pool = Expression(terms, sum(amount for _, amount in parts))
    added = "".join(f", {name} {amount:+}" for name, amount in parts if amount)
    play.step(f"{what}: {roller.core_dice}d6{added}", roller)
    return pool


def _able(roller: CastMember) -> CastMember:
    if roller.status != "ok":
        raise RulesError(f"{roller.name} is {roller.status}, and cannot act.")
    return roller


class Rolling(Action):
    """An action in which `who` rolls core dice, with stats, talents and skills added."""

    using = ListOf("Stats, talents and skills", Text("Name"), once=True)
    adjustment = Number("Adjustment", low=-99, high=99)

    def parts(self, roller: CastMember) -> list[tuple[str, int]]:
        """Each adjustment to the roll, with its name."""
        known = adjustments(roller)
        spelled = {name.casefold(): name for name in known}
        for name in self.using:
            if name.casefold() not in spelled:
                raise RulesError(f"{roller.name} has no {quoted(name)}. They have: {', '.join(known)}.")
        chosen = dict.fromkeys(name if name in known else spelled[name.casefold()] for name in self.using)
        return [*((name, known[name]) for name in chosen), ("adjustment", self.adjustment)]


class Contest(Blow, Rolling):
    """A hit whose Difference can be rolled as an attack against a defence."""

    defence = Dice("Defence roll", check=read_total, hint="A total or dice, in place of the defender's own")

    def defence_of(self, play: Play[CastMember], victim: CastMember, *, own: bool) -> Expression:
        """A victim's defence roll. With `own`, the action's adjustments are added to it."""
        if self.defence:
            return parse(self.defence)
        if victim.status == "unconscious":
            helpless = play.ruling("unconscious") == "helpless"
            text = "Unconscious, so the defence is 0" if helpless else "Unconscious, but still defends"
            play.step(text, victim, ruling="unconscious")
            if helpless:
                return Expression()
        parts = self.parts(victim) if own else []
        return _pool(play, victim, "Defence", [("usual defence", victim.defence_bonus), *parts])

    def contest(
        self, play: Play[CastMember], attack: Expression, victims: Sequence[str], *, own: bool
    ) -> dict[str, int]:
        """One attack roll, against a defence roll for each living victim."""
        living = [victim for victim in map(play.get, victims) if not victim.is_out()]
        if attack.terms and len(living) != 1:
            roll = play.roll(attack, "Attack")
            play.step(f"Attack: {roll}")
            attack = Expression((), roll.total)
        rolled = {
            one.id: _difference(play, attack, self.defence_of(play, one, own=own), one) for one in living
        }
        return {id_: rolled.get(id_, 0) for id_ in victims}


def _difference(
    play: Play[CastMember], attack: Expression, defence: Expression, victim: CastMember | None
) -> int:
    # As one roll, the odds cover both sides' dice.
    sides = " and ".join(side for side, pool in (("attack", attack), ("defence", defence)) if pool.terms)
    pools = Pool(attack, "Attack"), Pool(defence.negated(), "Defence", victim)
    roll = play.roll_together(pools, "Difference", called=sides)
    if roll.faces or not roll.expression.terms:
        split = len(attack.dice)
        ours, theirs = Roll.of(attack, roll.faces[:split]), Roll.of(defence, roll.faces[split:])
        if ours.faces:
            play.step(f"Attack rolls {ours}", victim)
        if theirs.faces:
            play.step(f"Defence rolls {theirs}", victim)
        verdict = f"Difference {roll.total}" if roll.total > 0 else "no Difference"
        play.step(
            f"Attack {ours.total} against defence {theirs.total}: {verdict}", victim, ruling="difference"
        )
    return max(0, roll.total)


class TakeHit(Contest):
    """Take a hit, from a known Difference or by defending against an attack roll."""

    do, label, role = "take_hit", "Take a hit", "take"
    who = Targets("Who")
    attack = Dice("Attack roll", check=read_total, hint="A total or dice, to roll for the Difference")

    def run(self, play: Play[CastMember]) -> None:
        play.title = f"Hit on {names(map(play.get, self.who))}"
        if self.difference is None and not self.attack:
            raise MissingError("The Difference or the attack roll", "difference")
        if self.difference is not None and self.attack:
            raise RulesError("Give either the Difference or the attack roll, not both.")
        if self.difference is None:
            self.land(play, self.contest(play, parse(self.attack), self.who, own=True))
        else:
            self.land(play, dict.fromkeys(self.who, self.difference))


class Attack(Contest):
    """Attack others, or roll a number to read out."""

    do, label, role = "attack", "Attack", "deal"
    who = Target("Who")
    target = Targets("Target", default=())
    divisor = Maybe(Number("Their Divisor", low=1), hint="For a foe who is not at this table")

    def run(self, play: Play[CastMember]) -> None:
        attacker = _able(play.get(self.who))
        play.title = f"{attacker.name} attacks {names(map(play.get, self.target))}".strip()
        if self.difference is not None and self.target:
            self.land(play, dict.fromkeys(self.target, self.difference))
        elif self.difference is not None:
            self._read_out(play, self.difference)
        elif self.target:
            self.land(play, self.contest(play, self._attack(play, attacker), self.target, own=False))
        elif self.defence:
            self._read_out(play, _difference(play, self._attack(play, attacker), parse(self.defence), None))
        else:
            _roll_total(play, self._attack(play, attacker), "Attack")

    def _attack(self, play: Play[CastMember], attacker: CastMember) -> Expression:
        return _pool(
            play, attacker, "Attack", [("usual attack", attacker.attack_bonus), *self.parts(attacker)]
        )

    def _read_out(self, play: Play[CastMember], difference: int) -> None:
        play.chance("hit", difference > 0)
        if self.divisor is None and self.final is None:
            play.chart("Difference", difference)
            play.step(f"Difference {difference}, to divide by their Divisor" if difference else "A miss")
            play.headline = f"Difference {difference}" if difference else "Miss"
            play.judge("success" if difference else "failure")
        else:
            damage = divide(play, difference, self.divisor, None) if self.divisor else 0
            damage = self.after_defences(play, damage, None)
            play.headline = f"{dice(damage)} of damage"
            play.judge("success" if damage else "failure")


def _roll_total(play: Play[CastMember], pool: Expression, label: str) -> None:
    roll = play.roll(pool, label)
    play.chart("Total", roll.total)
    play.step(f"Rolled {roll}", ruling="difference")
    play.headline = f"{label} {roll.total}"


class RollDice(Rolling):
    """Roll core dice, with adjustments."""

    do, label = "roll", "Roll core dice"
    who = Target("Who")

    def run(self, play: Play[CastMember]) -> None:
        roller = _able(play.get(self.who))
        play.title = f"Roll by {roller.name}"
        _roll_total(play, _pool(play, roller, "Core dice", self.parts(roller)), "Total")
