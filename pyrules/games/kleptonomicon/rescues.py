"""Saving someone from a trap, and what a trap asks of the table at each stage."""

from collections.abc import Mapping

from pyrules.engine import (
    Action,
    Character,
    Choice,
    Maybe,
    Offer,
    Play,
    Prompt,
    Table,
    Target,
    Toggle,
    counted,
    names,
)
from pyrules.engine.wording import read_out
from pyrules.errors import RulesError
from pyrules.games.kleptonomicon.abilities import STATS
from pyrules.games.kleptonomicon.character import Adventurer, Trap, living
from pyrules.games.kleptonomicon.conditions import expire
from pyrules.games.kleptonomicon.scores import Circumstances
from pyrules.games.kleptonomicon.traps import RESCUERS, end_trap, set_stage, trap_on


def waiting_rescuers(characters: Mapping[str, Character], victim: Adventurer) -> list[Character]:
    """Those who still have a rescue Turn in a Freeplay trap, in order."""
    tried = trap_on(victim).tried
    present = (characters[id_] for id_ in victim.rescue_order if id_ in characters and id_ not in tried)
    return [rescuer for rescuer in present if not rescuer.is_out()]


def owed_rescues(characters: Mapping[str, Character], rescuer: str) -> list[Adventurer]:
    """The victims for whom this rescuer still has a rescue Turn. Ending the rescuer's Turn gives it up."""
    trapped = (one for one in characters.values() if isinstance(one, Adventurer) and one.trap)
    return [
        one
        for one in trapped
        if trap_on(one).stage == "rescue"
        and rescuer in one.rescue_order
        and rescuer not in trap_on(one).tried
    ]


def use_rescue_turn(play: Play[Adventurer], rescuer: str, victim_id: str) -> None:
    """Mark a rescue Turn as used. After the last one in Freeplay, the trap closes."""
    victim = play.get(victim_id)
    trap = trap_on(victim)
    victim = play.put(victim.but(trap=trap.but(tried=(*trap.tried, rescuer))))
    expire(play, rescuer, lambda timer: timer.trap == victim_id)
    if trap.stage == "rescue" and not waiting_rescuers(play.characters, victim):
        set_stage(play, victim_id, "closing")


def _gain_advantage(play: Play[Adventurer], victim: Adventurer) -> None:
    trap = trap_on(victim)
    play.put(victim.but(trap=trap.but(advantages=trap.advantages + 1)))
    play.step(f"Advantages on the Save: {trap.advantages} → {trap.advantages + 1}", victim)


def may_rescue(characters: Mapping[str, Character], rescuer: Adventurer, victim: Adventurer) -> bool:
    """Whether this rescuer can try to save this victim now."""
    return victim.trap is not None and not _obstacle(characters, rescuer, victim)


def _obstacle(characters: Mapping[str, Character], rescuer: Adventurer, victim: Adventurer) -> str:
    trap, waiting = trap_on(victim), waiting_rescuers(characters, victim)
    if rescuer is victim:
        return f"{victim.name} cannot be their own rescuer."
    if rescuer.id in trap.tried:
        return f"{rescuer.name} has had their rescue Turn."
    if trap.stage == "closing":
        return f"It is too late for a rescue: the trap is closing on {victim.name}."
    if trap.stage != "rescue":
        return _too_early(victim)
    if rescuer not in waiting:
        return f"{rescuer.name} has no rescue Turn: only the two best Edge Saves get one."
    return "" if rescuer is waiting[0] else f"{waiting[0].name} has the first rescue Turn."


def _too_early(victim: Adventurer) -> str:
    early = trap_on(victim).stage == "ultimatum"
    return f"{victim.name} must end their Turn before anyone can come to the rescue." if early else ""


class Rescue(Circumstances, Action):
    """Help someone in a trap, push them clear, or let the rescue Turn go by."""

    do, label = "rescue", "Rescue from a trap"
    who = Target("Rescuer")
    target = Maybe(Target("Who is trapped"))
    how = Choice("How", {"help": "Help", "push": "Push clear", "pass": "Do nothing"})
    willing = Toggle("They are willing", default=True, hint="The Grapple is then Mixed, with no roll")
    gets_clear = Toggle("Movement to get out again", default=True, hint="Without it, the trap gets you")
    stat = Maybe(Choice("Test", STATS), hint="If the GM asks for a roll")
    success = Maybe(Toggle("Success"), rare=True, hint="State the outcome instead of rolling")

    def run(self, play: Play[Adventurer]) -> None:
        rescuer = living(play.get(self.who))
        victim = play.get(self.target) if self.target else None
        play.title = f"{rescuer.name}’s rescue Turn"
        if victim and (obstacle := _obstacle(play.characters, rescuer, victim)):
            raise RulesError(obstacle)
        if self.how == "pass" or not self._succeeds(play, rescuer):
            play.headline = "No rescue"
            play.step("Lets the Turn go by" if self.how == "pass" else "The attempt fails", rescuer)
        elif self.how == "push":
            self._push(play, rescuer, victim)
            return
        else:
            gain = "an Advantage on the Save"
            play.headline = f"{victim.name} gains {gain}" if victim else read_out(gain)
            play.step("The help gives an Advantage on the Save", rescuer)
            if victim:
                _gain_advantage(play, victim)
        if victim:
            use_rescue_turn(play, rescuer.id, victim.id)

    def _succeeds(self, play: Play[Adventurer], rescuer: Adventurer) -> bool:
        if self.how == "push" and self.willing:
            play.step("They are willing, so the Grapple is Mixed with no roll", rescuer)
            return True
        if self.success is not None:
            play.step(f"The table says: {'success' if self.success else 'failure'}", rescuer)
            return self.success
        if self.stat is None and self.how == "push":
            raise RulesError("Pushing someone unwilling takes a Grapple. Pick the modifier for its Test.")
        return self.stat is None or self.test(play, rescuer, self.stat, passing="succeed").passed

    def _push(self, play: Play[Adventurer], rescuer: Adventurer, victim: Adventurer | None) -> None:
        play.step(f"Pushes {victim.name if victim else 'them'} clear", rescuer)
        if victim:
            end_trap(play, victim.id)
        if self.gets_clear:
            play.headline = f"{names([victim, rescuer])} are clear" if victim else read_out("pushed clear")
            play.step("Gets out again, and the trap closes on nobody", rescuer)
            return
        if rescuer.trap:
            raise RulesError(f"{rescuer.name} is in a trap of their own. Close that one first.")
        trap, kept = trap_on(victim) if victim else Trap(), play.ruling("rescues") == "kept"
        trap = trap.but(stage="closing", advantages=trap.advantages * kept, tried=())
        play.put(play.get(rescuer.id).but(trap=trap))
        play.headline = f"{rescuer.name} is the target now"
        play.step("Cannot get out again, and becomes the trap's target", rescuer, ruling="rescues")


class BeRescued(Action):
    """Be helped or pushed clear by someone who is not at this table."""

    do, label, role = "be_rescued", "Be rescued", "follow_up"
    who = Target("Who")
    how = Choice("How", {"help": "Helped", "push": "Pushed clear"})

    def run(self, play: Play[Adventurer]) -> None:
        victim = play.get(self.who)
        if obstacle := _too_early(victim):
            raise RulesError(obstacle)
        if self.how == "help":
            play.title, play.headline = f"{victim.name} is helped", "An Advantage on the Save"
            _gain_advantage(play, victim)
        else:
            play.title, play.headline = f"{victim.name} is pushed clear", "Out of the trap"
            play.step("Pushed out of the trap's way", victim)
            end_trap(play, victim.id)


def trap_prompt(table: Table, victim: Adventurer) -> Prompt:
    """The stage that a trap has reached, with what can be done next."""
    trap, who = trap_on(victim), {"who": victim.id}
    close = Offer("Close the trap", {"do": "close_trap", **who})
    gained = f" {counted(trap.advantages, 'Advantage')} gained." if trap.advantages else ""
    if trap.stage == "closing":
        return Prompt(
            f"The trap closes: roll the Save.{gained}", [close._replace(label="Roll the Save")], True
        )
    if trap.stage == "ultimatum":
        offers = [
            Offer(trap.way_out or "Take the way out", {"do": "ultimatum", **who, "side": "way_out"}),
            Offer(trap.or_else or "Face the trap", {"do": "ultimatum", **who, "side": "or_else"}),
            Offer("End Turn now", {"do": "end_turn", **who}),
        ]
        return Prompt("A trap! Pick a side of the ultimatum, or end the Turn now to delay it.", offers)
    if waiting := waiting_rescuers(table.characters, victim):
        text = f"A trap is triggered. {waiting[0].name} has a rescue Turn.{gained}"
        return Prompt(text, [*_rescuer_offers(victim, waiting), close])
    offers = [
        Offer("I am helped", {"do": "be_rescued", **who, "how": "help"}),
        Offer("I am pushed clear", {"do": "be_rescued", **who, "how": "push"}),
    ]
    when = "closes as the next Turn starts" if trap.stage == "delayed" else "is triggered"
    return Prompt(f"A trap {when}. Only others can help now.{gained}", [*offers, close])


def _rescuer_offers(victim: Adventurer, waiting: list[Character]) -> list[Offer]:
    first = waiting[0]
    offers = [Offer(f"{first.name}'s rescue", {"do": "rescue", "who": first.id, "target": victim.id})]
    if not trap_on(victim).tried:
        order = [rescuer.id for rescuer in waiting[:RESCUERS]]
        offers.append(Offer("Change the order", {"do": "reorder_rescue", "who": victim.id, "order": order}))
    return offers
