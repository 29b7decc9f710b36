"""Where a fall or a trap stands, and who else is in one."""

from collections.abc import Sequence

from pyrules.engine import Table, counted
from pyrules.games.kleptonomicon.character import Adventurer, Trap
from pyrules.games.kleptonomicon.falls import turns_left
from pyrules.games.kleptonomicon.rescues import may_rescue

from ...widgets.basic import button, card, hint
from ...widgets.events import begins
from ...widgets.html import Html, Node, h
from ..shared import living


def _path(stops: Sequence[Node], at: int) -> Html:
    items = [
        h("li", stop, class_="done" if index < at else "", aria_current="step" if index == at else None)
        for index, stop in enumerate(stops)
    ]
    return h("ol.kl-path", items)


def fall_card(table: Table, faller: Adventurer) -> Html:
    """How far a fall has come."""
    stops = [
        f"The top: {faller.fallen + faller.falling}u up",
        f"Now: {faller.fallen}u down, {faller.falling}u to go" if faller.fallen else "Now: over the edge",
        f"Lands in {counted(turns_left(faller, table.ruling), 'Turn')}: {faller.landing} damage",
    ]
    return card("fall", "The fall", _path(stops, 1))


def trap_card(table: Table, victim: Adventurer, trap: Trap) -> Html:
    """The stages of a trap, and which one it is at."""
    stops, at = _freeplay(table, victim, trap) if trap.phase == "freeplay" else _encounter(trap)
    gained = f" with {counted(trap.advantages, 'Advantage')}" if trap.advantages else ""
    stops.append(f"It closes: {trap.save.capitalize()} Save{gained}")
    harm = [
        f"{label} Save: {amount} {trap.kind}. "
        for label, amount in (("Failed", trap.damage), ("Passed", trap.passed_damage))
        if amount
    ]
    path = _path(stops, len(stops) - 1 if trap.stage == "closing" else at)
    return card("trap", f"{trap.phase.capitalize()} trap", path, harm and hint(harm))


def _freeplay(table: Table, victim: Adventurer, trap: Trap) -> tuple[list[str], int]:
    rescuers = [table.characters[id_] for id_ in victim.rescue_order if id_ in table.characters]
    turns = [
        f"{one.name}’s rescue Turn{', Stunned' * (one.id != victim.rescue_order[0])}" for one in rescuers
    ]
    over = sum(one.id in trap.tried or one.is_out() for one in rescuers)
    return ["Triggered", *(turns or ["Allies try a rescue"])], 1 + over


def _encounter(trap: Trap) -> tuple[list[str], int]:
    waited = trap.stage == "delayed" or trap.tried or trap.advantages
    delay = ["Turn ended: allies try a rescue"] if waited else []
    return ["Triggered", "The ultimatum", *delay], 1 + len(delay)


def in_danger(table: Table, helper: Adventurer) -> Node:
    """Buttons to catch or rescue the others."""
    buttons = []
    for one in living(table, Adventurer, helper.id):
        if one.falling:
            buttons.append(button(f"Catch {one.name}", begins("catch", who=helper.id, target=one.id)))
        if one.trap and may_rescue(table.characters, helper, one):
            buttons.append(button(f"Rescue {one.name}", begins("rescue", who=helper.id, target=one.id)))
    return buttons and card("in-danger", "In danger", h("div.buttons", buttons))
