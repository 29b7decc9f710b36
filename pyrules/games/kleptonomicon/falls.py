"""A fall, Turn by Turn, and the ways out of one."""

from collections.abc import Callable

from pyrules.engine import REQUIRED, Action, Hit, Maybe, Number, Offer, Play, Prompt, Target, Targets, names
from pyrules.errors import RulesError
from pyrules.games.kleptonomicon.character import TERMINAL, Adventurer, living
from pyrules.games.kleptonomicon.damage import headline, hurt
from pyrules.games.kleptonomicon.kinds import Typed

HURTS_FROM = 3
GROUND = Typed({"major": "solid", "minor": "blunt"})


def _hurts_from(play: Play[Adventurer], distance: int, who: Adventurer) -> int:
    """The shortest fall that does damage. A step says so where `distance` is the one in doubt."""
    harmless = play.ruling("exactly_3") == "harmless"
    if distance == HURTS_FROM:
        text = f"A fall of exactly {HURTS_FROM}u {'is ignored' if harmless else 'hurts'}"
        play.step(text, who, ruling="exactly_3")
    return HURTS_FROM + harmless


def outlook(faller: Adventurer, ruling: Callable[[str], str]) -> str:
    """In words, the time that a faller has to act and what happens then."""
    allowed = "1 Beat" if faller.allowance == "beat" else "A whole Turn"
    if turns_left(faller, ruling) > 1:
        return f"{allowed} to act, then {TERMINAL}u further down. The landing will deal {faller.landing}"
    return f"{allowed} to act, then the landing: {faller.landing} {GROUND.kind} damage"


def turns_left(faller: Adventurer, ruling: Callable[[str], str]) -> int:
    """The Turns until a faller lands."""
    too_short = HURTS_FROM - 1 if ruling("long_fall") == "at_once" else 0  # To have a Turn of its own.
    return max(-(-(faller.falling - too_short) // TERMINAL), 1)


def fall_prompt(faller: Adventurer, ruling: Callable[[str], str]) -> Prompt:
    """The state of a fall, with the ways to go on or out of it."""
    who = {"who": faller.id}
    offers = (
        Offer(
            "End Turn and land" if turns_left(faller, ruling) == 1 else "End Turn", {"do": "end_turn", **who}
        ),
        Offer("Be caught", {"do": "be_caught", **who}),
        Offer("Shorten the fall", {"do": "shorten_fall", **who}),
        Offer("Stop safely", {"do": "end_fall", **who}),
    )
    return Prompt(f"Falling, {faller.falling}u to go. {outlook(faller, ruling)}.", offers)


def drop(play: Play[Adventurer], hit: Hit, faller: Adventurer) -> None:
    """Move a faller down by one Turn's distance, and deal the damage if they land."""
    if turns_left(faller, play.ruling) > 1:
        after = play.put(faller.with_fall(faller.falling - TERMINAL, faller.fallen + TERMINAL))
        ruling = "long_fall" if after.falling < HURTS_FROM else ""
        play.step(f"Falls {TERMINAL}u, with {after.falling}u to go", faller, ruling=ruling)
        play.step(outlook(after, play.ruling), faller)
        add_to_headline(play, f"{faller.name} has {after.falling}u to go")
        return
    height = faller.fallen + faller.falling
    capped = f", which hurts no more than {TERMINAL}u" if height > TERMINAL else ""
    ruling = "exactly_100" if faller.falling == TERMINAL else "long_fall" * (faller.falling > TERMINAL)
    play.step(f"Lands after {height}u{capped}", faller, ruling=ruling)
    damage = hurt(play, hit, faller.with_fall(0), faller.landing, GROUND)
    add_to_headline(play, f"{faller.name} lands. {headline([damage], play.get(faller.id))}")


def add_to_headline(play: Play[Adventurer], result: str) -> None:
    """Add a result to the headline, since the end of one Round can bring several."""
    play.headline = f"{play.headline}; {result}" if play.headline else result


def _falling(character: Adventurer) -> Adventurer:
    if not character.falling or character.is_out():
        raise RulesError(f"{character.name} is not falling.")
    return character


class Fall(Action):
    """Start a fall. The damage comes when it ends."""

    do, label = "fall", "Fall"
    who = Targets("Who")
    distance = Number("Distance in u", default=REQUIRED)

    def run(self, play: Play[Adventurer]) -> None:
        play.title = f"{self.distance}u fall for {names(map(play.get, self.who))}"
        play.headline = "Harmless"
        for faller in map(play.get, self.who):
            if faller.is_out():
                play.step("Already dead: nothing changes", faller)
            elif faller.falling and play.ruling("new_peril") == "adds":
                play.step(
                    f"It adds to the {faller.falling}u of the fall under way", faller, ruling="new_peril"
                )
                self._start(play, faller.with_fall(faller.falling + self.distance, faller.fallen))
            elif self.distance >= _hurts_from(play, self.distance, faller):
                if faller.falling:
                    play.step("It takes the place of the fall under way", faller, ruling="new_peril")
                self._start(play, faller.with_fall(self.distance))
            elif self.distance < HURTS_FROM:
                play.step(f"A fall of under {HURTS_FROM}u is ignored", faller)

    def _start(self, play: Play[Adventurer], faller: Adventurer) -> None:
        play.step(outlook(play.put(faller), play.ruling), faller)
        play.headline = f"Falling {self.distance if self.who[1:] else faller.falling}u"


class _Catching(Hit):
    def share(self, play: Play[Adventurer], landing: int, *ids: str) -> None:
        """Deal half of the landing's damage to each of these characters."""
        play.step(f"The landing would deal {landing}, so each takes half: {landing // 2}")
        damages = [hurt(play, self, play.get(id_), landing // 2, GROUND) for id_ in ids]
        play.headline = headline(damages, *map(play.get, ids))


class Catch(_Catching):
    """Catch someone who is falling. Both take half of the landing."""

    do, label = "catch", "Catch someone"
    who = Target("Catcher")
    target = Maybe(Target("Who is falling"))
    distance = Maybe(Number("Their whole fall in u"), hint="Only for someone who is not at this table")

    def run(self, play: Play[Adventurer]) -> None:
        catcher = living(play.get(self.who))
        if self.target is None:
            play.title = f"{catcher.name} catches someone"
            self.share(play, self._landing(play, catcher), catcher.id)
            return
        if self.target == self.who:
            raise RulesError(f"{catcher.name} cannot catch themselves.")
        faller = _falling(play.get(self.target))
        play.title = f"{catcher.name} catches {faller.name}"
        play.put(faller.with_fall(0))
        self.share(play, faller.landing, faller.id, catcher.id)

    def _landing(self, play: Play[Adventurer], catcher: Adventurer) -> int:
        if self.distance is None:
            raise RulesError("Say who is falling, or how far their whole fall is.")
        return (
            min(self.distance, TERMINAL) if self.distance >= _hurts_from(play, self.distance, catcher) else 0
        )


class BeCaught(_Catching):
    """Be caught by someone who is not at this table."""

    do, label, role = "be_caught", "Be caught", "follow_up"
    who = Target("Who")

    def run(self, play: Play[Adventurer]) -> None:
        faller = _falling(play.get(self.who))
        play.title = f"{faller.name} is caught"
        play.put(faller.with_fall(0))
        self.share(play, faller.landing, faller.id)
        play.step(f"Read out to the catcher: {faller.landing // 2} {GROUND.kind} damage")


class ShortenFall(Hit):
    """Take some distance off a fall."""

    do, label, role = "shorten_fall", "Shorten the fall", "follow_up"
    who = Target("Who")
    by = Number("Shorter by, in u", low=1, default=REQUIRED, hint="A spell, a net or a ledge")

    def run(self, play: Play[Adventurer]) -> None:
        faller = _falling(play.get(self.who))
        play.title = f"Shorten {faller.name}’s fall"
        left = max(0, faller.falling - self.by)
        play.step(f"{faller.falling}u to go → {left}u", faller, ruling="shortened")
        if not left and faller.fallen:
            drop(play, self, faller.but(falling=0))
            return
        hurts = faller.fallen + left >= _hurts_from(play, faller.fallen + left, faller)
        after = play.put(faller.with_fall(left if hurts else 0, faller.fallen))
        play.step(outlook(after, play.ruling) if after.falling else "The fall ends with no damage", faller)
        play.headline = f"{left}u to go" if after.falling else "Safe"


class EndFall(Action):
    """End a fall with no damage."""

    do, label, role = "end_fall", "Stop safely", "follow_up"
    who = Target("Who")

    def run(self, play: Play[Adventurer]) -> None:
        faller = play.put(_falling(play.get(self.who)).with_fall(0))
        play.title, play.headline = f"Stop {faller.name}’s fall", "Safe"
        play.step("A spell, a net or a ledge ends the fall with no damage", faller)
