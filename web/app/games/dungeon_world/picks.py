"""The sheet's buttons for what a playbook has yet to give."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.left_to_choose import can_adopt, has_picks, is_picked
from pyrules.games.dungeon_world.playbooks import ClassMove

from ...widgets.basic import button
from ...widgets.events import begins, tap
from ...widgets.html import Node
from . import links


def picks_button(hero: Creature, move: ClassMove) -> Node:
    """The button that makes or changes a held move's picks, or nothing for a move that has none."""
    if not has_picks(move):
        return None
    label = "Change" if is_picked(hero, move) else "Choose"
    action = begins("set_picks", move.name, who=hero.id, move=hero.listed(move))
    return button(label, action, aria_label=f"{label}: {move.name}")


def adoption_offer(hero: Creature) -> Node:
    """A quiet button for someone who was typed in or imported, and whose class has a playbook."""
    return can_adopt(hero) and button(
        f"Use the {hero.class_}’s playbook", tap(links.open_adoption, hero.id), "quiet"
    )
