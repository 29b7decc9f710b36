"""What bears on a shot: cover, movement, the rate of fire, ammunition and being Suppressed."""

from pyrules.engine import Action, Choice, Play, Record, Target, Text, Toggle, counted
from pyrules.errors import RulesError
from pyrules.games.maso.character import MOST_SUPPRESSED, Combatant, Weapon, living

COVER = {"none": 0, "light": -1, "heavy": -3}
CALLED_SHOT, DASH = -5, -10
ROUNDS = {"single": 1, "burst": 3, "full_auto": 15}
BURST = {
    "smg": {"stationary": 5, "advancing": 3, "dashing": 2},
    "rifle": {"stationary": 3, "advancing": 2, "dashing": -2},
}
FULL_AUTO = {"smg": -10, "rifle": -15}


class Shot(Record):
    """How an attack is made."""

    fire = Choice("Fire", tuple(ROUNDS))
    movement = Choice("Movement", ("stationary", "advancing", "dashing"))
    cover = Choice("Their cover", tuple(COVER))
    called_shot = Toggle("Called shot")

    def shot_modifiers(self, weapon: Weapon | None, burst_dash: str) -> list[tuple[str, int]]:
        """Each modifier to hit that the shot brings, given the table's ruling `burst_dash`."""
        kind, parts = weapon.kind if weapon else "", []
        if self.fire == "burst" and kind in BURST:
            parts.append((f"burst while {self.movement}", BURST[kind][self.movement]))
        if self.movement == "dashing" and not (parts and burst_dash == "replaces"):
            parts.append(("Dash", DASH))
        if self.fire == "full_auto" and kind in FULL_AUTO:
            parts.append(("full auto", FULL_AUTO[kind]))
        parts += [(f"{self.cover} cover", COVER[self.cover]), ("called shot", CALLED_SHOT * self.called_shot)]
        return [part for part in parts if part[1]]

    def spend_rounds(self, play: Play[Combatant], shooter: Combatant, weapon: Weapon | None) -> Combatant:
        """The shooter after firing. Refuses a rate of fire that the weapon or its ammunition rules out."""
        rounds, fire = ROUNDS[self.fire], {"single": "A shot", "burst": "A burst"}.get(self.fire, "Full auto")
        if self.fire != "single" and not (weapon and weapon.kind in BURST):
            raise RulesError(f"{fire} needs a weapon on the sheet whose kind is SMG or rifle.")
        if not (weapon and weapon.magazine):
            return shooter
        if weapon.ammo < rounds:
            needs = f"{fire} takes {counted(rounds, 'round')}"
            raise RulesError(f"{needs}, and {weapon.name} has {weapon.ammo or 'none'}. Reload first.")
        play.step(f"{weapon.name}: ammunition {weapon.ammo} → {weapon.ammo - rounds}", shooter)
        if weapon.ammo == rounds:
            play.offer(f"Reload {weapon.name}", "reload", who=shooter.id, weapon=weapon.name)
        return play.put(shooter.with_ammo(weapon, weapon.ammo - rounds))


class Reload(Action):
    """Fill a weapon's magazine."""

    do, label, role = "reload", "Reload", "follow_up"
    who = Target("Who")
    weapon = Text("Weapon", hint="The first whose ammunition is counted, if left out")

    def run(self, play: Play[Combatant]) -> None:
        shooter = living(play.get(self.who))
        loadable = (one.name for one in shooter.weapons if one.magazine)
        name = self.weapon or next(loadable, "")
        weapon = shooter.weapon(name) if name else None
        if not (weapon and weapon.magazine):
            raise RulesError(f"No ammunition is counted for {name or shooter.name}. Set a magazine's size.")
        play.put(shooter.with_ammo(weapon, weapon.magazine))
        play.step(f"Ammunition {weapon.ammo} → {weapon.magazine}", shooter, ruling="reloading")
        play.title, play.headline = f"{shooter.name} reloads {weapon.name}", counted(weapon.magazine, "round")


def suppress_further(play: Play[Combatant]) -> None:
    """Make Suppressed 1 worse for everyone who still is, as the round ends."""
    for one in list(play.characters.values()):
        if 0 < one.suppressed < MOST_SUPPRESSED and not one.is_out():
            play.put(one.but(suppressed=one.suppressed + 1))
            play.step(f"Still Suppressed: -{one.suppressed + 1} to hit", one, ruling="suppression")


def set_suppressed(play: Play[Combatant], one: Combatant, *, held: bool) -> Combatant:
    """The combatant Suppressed, or no longer so."""
    if not held:
        play.step(f"Suppressed {'ends' if one.suppressed else 'was not on them'}", one)
    else:
        play.step("Already Suppressed" if one.suppressed else "Now Suppressed: -1 to hit", one)
    return one.but(suppressed=(one.suppressed or 1) if held else 0)
