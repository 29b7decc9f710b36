"""Waking up, and healing over days and between episodes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pyrules.engine import (
    REQUIRED,
    Action,
    MapOf,
    Number,
    Offer,
    Play,
    Prompt,
    Table,
    Targets,
    Text,
    counted,
    names,
)
from pyrules.engine.wording import by_name
from pyrules.errors import RulesError
from pyrules.games.go_action_fun_time.character import CORE_DICE, CastMember


def _living(play: Play[CastMember], ids: Sequence[str]) -> list[CastMember]:
    """Those named, or else everyone alive."""
    for member in map(play.get, ids):
        if member.is_out():
            raise RulesError(f"{member.name} is dead, and cannot recover.")
    return [member for member in map(play.get, ids or play.characters) if not member.is_out()]


def _regain(play: Play[CastMember], member: CastMember, points: Mapping[str, int]) -> CastMember:
    missing = member.missing()
    for key in filter(points.get, missing):
        amount = min(points[key], missing[key])
        if key == CORE_DICE:
            play.step(f"Core dice {member.core_dice} → {member.core_dice + amount}", member)
            member = member.but(core_dice=member.core_dice + amount)
        else:
            ability = member.ability(key)
            play.step(f"{ability.label} {ability.now} → {ability.now + amount}", member)
            member = member.with_ability(ability._replace(now=ability.now + amount))
    return play.put(member.tidied())


def _woken(play: Play[CastMember], member: CastMember) -> CastMember:
    if member.status != "unconscious":
        return member
    play.step("Wakes up", member)
    return play.put(member.awake())


class PassDays(Action):
    """Heal over some days, one point at a time."""

    do, label, role = "pass_days", "Let days pass", "heal"
    who = Targets("Who", default=(), hint="Everyone, if nobody is named")
    days = Number("Days", default=1)

    def run(self, play: Play[CastMember]) -> None:
        play.title = f"{counted(self.days, 'day')} of healing"
        members = _living(play, self.who)
        for member in members if self.days else ():
            if _woken(play, member).missing():
                self._rest(play, play.get(member.id))
        if not play.steps:
            play.step("Nothing heals")
        left = max((play.get(member.id).as_ruled(play.ruling).recovery_days for member in members), default=0)
        play.headline = f"{counted(left, 'day')} to full recovery" if left else "Fully recovered"

    def _rest(self, play: Play[CastMember], member: CastMember) -> None:
        pace, days, healed = member.pace(), member.days_rested + self.days, Counter[str]()
        slower = ", energy damage twice that" if member.energy_damage else ""
        rate = f"A die takes {counted(pace, 'day')}, a stat point {4 * pace}{slower}"
        if play.ruling("healing_pace") == "quickens":
            rate = f"A die takes a day for each that is still missing, a stat point four times that{slower}"
        play.step(rate, member, ruling="healing_pace")
        for key, takes in member.mending(play.ruling):
            if takes > days:
                break
            days, healed[key] = days - takes, healed[key] + 1
        rested = _regain(play, member.but(days_per_die=pace, days_rested=days), healed)
        if rested.missing():
            left = rested.as_ruled(play.ruling).recovery_days
            play.step(f"{counted(left, 'day')} to go", member, ruling="healing_order")


class Heal(Action):
    """Regain core dice or stat points that the GM grants."""

    do, label, role = "heal", "Be healed", "heal"
    who = Targets("Who")
    amount = Number("Points", default=1, hint="As many as the GM grants")
    stat = Text("Stat", hint="Core dice, if none is named")

    def run(self, play: Play[CastMember]) -> None:
        play.title = f"Healing for {names(map(play.get, self.who))}"
        gains = []
        for member in _living(play, self.who):
            key = member.ability(self.stat).key if self.stat else CORE_DICE
            regained = min(self.amount, member.missing().get(key, 0))
            play.step(f"Regains {regained}", member, ruling="granted_healing")
            _regain(play, member, {key: regained})
            gains.append((member, f"Heals {regained}"))
        play.headline = by_name(gains)


def most_hurt(member: CastMember) -> str:
    """The stat that has lost most, or "" when none has lost any."""
    stats = {key: points for key, points in member.missing().items() if key != CORE_DICE}
    return max(stats, key=stats.__getitem__, default="")


class NewEpisode(Action):
    """Give everyone back all their core dice and one stat point."""

    do, label = "new_episode", "New episode"
    stats = MapOf(
        "The stat that each regains", Text("Stat", default=REQUIRED), names=Text("Who"), hidden=True
    )

    def run(self, play: Play[CastMember]) -> None:
        _living(play, list(self.stats))
        play.step("Everyone regains all core dice and one stat point", ruling="episode")
        for member in _living(play, ()):
            stat = member.ability(self.stats[member.id]).key if member.id in self.stats else most_hurt(member)
            _regain(play, _woken(play, member), {CORE_DICE: member.max_core_dice, stat: 1})


class Wake(Action):
    """End someone's unconsciousness."""

    do, label = "wake", "Wake up"
    who = Targets("Who")

    def run(self, play: Play[CastMember]) -> None:
        play.title = f"Wake {names(map(play.get, self.who))}"
        for member in _living(play, self.who):
            if _woken(play, member) is member:
                play.step("Already awake", member)


class PassMinutes(Action):
    """Count down everyone's minutes of unconsciousness."""

    do, label = "pass_minutes", "Let minutes pass"
    minutes = Number("Minutes", low=1, default=1)

    def run(self, play: Play[CastMember]) -> None:
        play.title = f"{counted(self.minutes, 'minute')} later"
        for member in _living(play, ()):
            if (left := member.unconscious_minutes - self.minutes) > 0:
                play.put(member.but(unconscious_minutes=left))
                play.step(f"Unconscious for {counted(left, 'more minute')}", member)
            elif member.unconscious_minutes:
                _woken(play, member)
        if not play.steps:
            play.step("Nobody is waiting to come round")


def prompts(table: Table, member: CastMember) -> Iterator[Prompt]:
    """Offer ways to wake someone who is unconscious."""
    if member.status == "unconscious":
        offers = [Offer("Wake up", {"do": "wake", "who": member.id})]
        span = ""
        if minutes := member.unconscious_minutes:
            span = f" for {counted(minutes, 'minute')}, or"
            offers.append(Offer("Let minutes pass", {"do": "pass_minutes", "minutes": minutes}))
        yield Prompt(f"Unconscious{span} until someone wakes them at a dramatic moment.", offers)
