"""The cast: regulars, guest stars and extras."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Self

from pyrules.engine import (
    Character,
    Choice,
    Counter,
    Group,
    ListOf,
    MapOf,
    Maybe,
    Meter,
    Number,
    Pips,
    Stat,
    Text,
    derived,
)
from pyrules.errors import RulesError, quoted
from pyrules.games.go_action_fun_time.stats import LOWEST, STATS, Ability, AddedStat

CORE_DICE = "core_dice"
ROLES = {"regular": "Regular", "guest": "Guest Star", "extra": "Extra"}
REALMS = ("physical", "mental", "emotional")
BLOWS = {"hurt": "Hurt", "knockout": "Knock-out blow", "mortal": "Mortal blow", "fatal": "Fatal blow"}


def _now(key: str) -> Meter:
    return Meter(f"{STATS[key][0]} now", of=f"max_{key}", low=LOWEST, section="Damage", rare=True)


def _unhurt(key: str) -> Stat:
    return Stat(STATS[key][0], low=LOWEST, high=99, section="Stats when unhurt")


def _adjustment(label: str, hint: str = "", section: str = "") -> Number:
    return Number(label, low=-99, high=99, hint=hint, section=section)


class CastMember(Character):
    """A regular, a guest star or an extra."""

    role = Choice("Role", ROLES)
    core_dice = Pips("Core dice now", of="max_core_dice", section="Damage", rare=True)
    max_core_dice = Number("Core dice", low=1, high=99, default=lambda self: 4 if is_regular(self) else 3)
    max_st = _unhurt("st")
    max_dx = _unhurt("dx")
    max_en = _unhurt("en")
    max_willpower = _unhurt("willpower")
    max_maturity = _unhurt("maturity")
    size = Stat("Size", low=-99, high=99, section="Stats when unhurt")
    stats = ListOf("Further stats", Group("Stat", AddedStat), section="Stats when unhurt")
    st = _now("st")
    dx = _now("dx")
    en = _now("en")
    willpower = _now("willpower")
    maturity = _now("maturity")
    talents = MapOf("Talents", _adjustment("Adjustment"), section="Rolls")
    skills = MapOf("Skills", _adjustment("Adjustment"), section="Rolls")
    attack_bonus = _adjustment("Usual attack", "Added to every attack roll", "Rolls")
    defence_bonus = _adjustment("Usual defence", "Added to every defence roll", "Rolls")
    plot_points = Counter("Plot Points", default=lambda self: 24 if is_regular(self) else 0)
    status = Choice("Status", ("ok", "unconscious", "dead"), section="Damage", rare=True)
    unconscious_minutes = Number("Minutes unconscious", section="Damage", rare=True)
    consequences = ListOf(
        "Consequences", Text("Consequence", limit=60), once=True, section="Damage", rare=True
    )
    last_blow = Maybe(Choice("Last blow", BLOWS), hidden=True)
    last_damage = Number("Damage of the last blow", hidden=True)
    days_per_die = Number("Days to heal a die", hidden=True)
    days_rested = Number("Days toward the next point", hidden=True)
    energy_damage = MapOf("Energy damage", Number("Points"), hidden=True)

    @derived("Damage Divisor")
    def divisor(self) -> int:
        """What a Difference is divided by: core dice + EN + Size, at least 1."""
        return max(1, self.core_dice + self.en + self.size)

    @derived("Physical Grace Period")
    def grace_physical(self) -> int:
        """Core dice + 6 + EN."""
        return self.core_dice + 6 + self.en

    @derived("Mental Grace Period")
    def grace_mental(self) -> int:
        """Core dice + 6 + Willpower."""
        return self.core_dice + 6 + self.willpower

    @derived("Emotional Grace Period")
    def grace_emotional(self) -> int:
        """Core dice + 6 + Maturity."""
        return self.core_dice + 6 + self.maturity

    @derived("Days to full recovery")
    def recovery_days(self) -> int:
        """The days of rest until all damage has healed."""
        return self._days_for(self.mending())

    def as_ruled(self, ruling: Callable[[str], str]) -> Self:
        ruled = {"recovery_days": self._days_for(self.mending(ruling))}
        if ruling("grace_period") == "unhurt":
            stats = zip(REALMS, (self.max_en, self.max_willpower, self.max_maturity), strict=True)
            ruled |= {f"grace_{realm}": self.max_core_dice + 6 + stat for realm, stat in stats}
        return self if all(self.get(key) == value for key, value in ruled.items()) else self.but(**ruled)

    def _days_for(self, queue: Sequence[tuple[str, int]]) -> int:
        return max(0, sum(days for _, days in queue) - self.days_rested)

    def abilities(self, realm: str = "") -> list[Ability]:
        """All their stats, or those of a realm such as "mental" or "mental or emotional"."""
        every = [Ability(key, *STATS[key], self.get(key), self.get(f"max_{key}")) for key in STATS]
        every += [stat.ability() for stat in self.stats]
        return [ability for ability in every if not realm or ability.realm in realm.split(" or ")]

    def ability(self, name: str, realm: str = "") -> Ability:
        """The stat of this name. Raises RulesError if they have none in that realm."""
        known = self.abilities(realm)
        for ability in known:
            if ability.key.casefold() == name.casefold():
                return ability
        raise RulesError(
            f"{self.name} has no {f'{realm} stat'.strip()} {quoted(name)}."
            f" Choose from: {', '.join(ability.key for ability in known)}."
        )

    def with_ability(self, ability: Ability) -> Self:
        """With one stat's current and unhurt values replaced."""
        if ability.key in STATS:
            return self.but(**{ability.key: ability.now, f"max_{ability.key}": ability.unhurt})
        changes = {"value": ability.unhurt, "lost": ability.unhurt - ability.now}
        return self.but(stats=tuple(s.but(**changes) if s.name == ability.key else s for s in self.stats))

    def room(self, realm: str) -> int:
        """How much damage of a realm can still be moved to stats."""
        return 0 if self.role == "extra" else sum(ability.room for ability in self.abilities(realm))

    def missing(self) -> dict[str, int]:
        """The points that can heal: core dice first, then each stat."""
        lost = {CORE_DICE: self.max_core_dice - self.core_dice}
        lost |= {ability.key: ability.unhurt - ability.now for ability in self.abilities()}
        return {key: points for key, points in lost.items() if points > 0}

    def pace(self) -> int:
        """The days that one core die takes to heal. Without a hit to set them, the dice now missing."""
        return self.days_per_die or max(1, self.max_core_dice - self.core_dice)

    def mending(self, ruling: Callable[[str], str] = lambda _: "") -> list[tuple[str, int]]:
        """Each point that will heal, in order, with the days that it takes. Energy damage is last in each."""
        missing, queue = {} if self.is_out() else self.missing(), []
        dice, quickens = missing.get(CORE_DICE, 0), ruling("healing_pace") == "quickens"
        dice_last = ruling("healing_order") == "stats"
        for key in sorted(missing, key=lambda key: dice_last and key == CORE_DICE):
            for left in range(missing[key], 0, -1):
                days = (max(1, dice) if quickens else self.pace()) * (1 if key == CORE_DICE else 4)
                queue.append((key, days * 2 if left <= self.energy_damage.get(key, 0) else days))
                dice -= key == CORE_DICE
        return queue

    def tidied(self) -> Self:
        """Without the healing records of damage that has gone."""
        missing = self.missing()
        energy = {
            key: min(points, missing[key]) for key, points in self.energy_damage.items() if key in missing
        }
        tidy = self if energy == self.energy_damage else self.but(energy_damage=energy)
        return tidy.but(days_per_die=0, days_rested=0) if self.days_per_die and not missing else tidy

    def attack_roll(self) -> str:
        """Their usual attack as dice, such as "4d6+2"."""
        return f"{self.core_dice}d6" + (f"{self.attack_bonus:+}" if self.attack_bonus else "")

    def awake(self) -> Self:
        """Conscious again."""
        return self.but(status="ok", unconscious_minutes=0)

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        alone = (key for key in (CORE_DICE, *STATS) if data.get(key) and data.get(f"max_{key}") is None)
        return {**data, **{f"max_{key}": data[key] for key in alone}}

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """As `Record.edited`. A value set above its maximum raises it, and a new role changes no number."""
        linked: dict[str, Any] = {}
        if changes.get("role", self.role) != self.role:  # A role's numbers are only for a new character.
            changes = {"max_core_dice": self.max_core_dice, "plot_points": self.plot_points, **changes}
        for meter in self.meters:
            now, unhurt = changes.get(meter.key), meter.maximum(self)
            if meter.key not in changes and self.get(meter.key) == unhurt:
                linked[meter.key] = None
            elif now is not None and meter.of not in changes and meter.read(now) > unhurt:
                linked[meter.of] = now
        return super().edited({**changes, **linked})

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        self._check_names()
        status = self.status
        if "status" not in changed or (before and before.status == status):
            status = self._status_after_edit(before)
        minutes = self.unconscious_minutes if status == "unconscious" else 0
        after = self.with_damage_kept(before, changed)
        if (status, minutes) != (self.status, self.unconscious_minutes):
            after = after.but(status=status, unconscious_minutes=minutes)
        revived = before is not None and before.is_out() and not after.is_out()
        return (after.but(core_dice=1) if revived and not after.core_dice else after).tidied()

    def _status_after_edit(self, before: Self | None) -> str:
        dice, minutes = (before.core_dice, before.unconscious_minutes) if before else (1, 0)
        if bool(dice) != bool(self.core_dice):
            return "ok" if self.core_dice else "dead"
        if minutes != self.unconscious_minutes and not self.is_out():
            return "unconscious" if self.unconscious_minutes else "ok"
        return self.status

    def _check_names(self) -> None:
        taken = {CORE_DICE, *STATS}
        for stat in self.stats:
            if stat.name.casefold() in taken:
                raise RulesError(f"There is already a stat called {quoted(stat.name)}.")
            taken.add(stat.name.casefold())

    def foe_by_nature(self) -> bool:
        return self.role == "extra"

    def is_down_or_out(self) -> bool:
        return self.status != "ok"

    def is_out(self) -> bool:
        return self.status == "dead"

    def summary(self) -> str:
        return ROLES[self.role]

    def badges(self) -> Sequence[str]:
        minutes = f" {self.unconscious_minutes} min" if self.unconscious_minutes else ""
        state = {"dead": ["Dead"], "unconscious": [f"Unconscious{minutes}"]}.get(self.status, [])
        return [*state, *self.consequences]

    def read_out(self) -> str:
        attacks = self.foe and self.status == "ok"
        return f"Attacks with {self.attack_roll()}: roll your defence" if attacks else ""

    def as_kept_foe(self) -> Self:
        return self.but(stats=tuple(stat.but(lost=0) for stat in self.stats)) if self.stats else self

    def wear(self) -> Sequence[str]:
        blows = ("unconscious_minutes", "consequences", "last_blow", "last_damage")
        return [*super().wear(), *blows, "days_per_die", "days_rested", "energy_damage"]


def is_regular(member: CastMember) -> bool:
    """Whether they are a regular, and not a guest star or an extra."""
    return member.role == "regular"
