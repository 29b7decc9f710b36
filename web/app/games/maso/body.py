"""The body picture, and choosing an Injury on it."""

from collections.abc import Collection

from pyrules.games.maso.character import INJURIES, INJURY_EFFECTS

from ...widgets.basic import chip, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h

# Each part's outline and the crack across it, on a 100 by 190 grid.
PARTS = {
    "fracture_head": ("M50 3a16 17 0 1 0 .1 0z", "m41 12 8 5-4 5 12 6"),
    "fracture_arms": (
        "M27 43q-9 1-11 10L5 104a7 7 0 0 0 14 3l8-33zM73 43q9 1 11 10l11 51a7 7 0 0 1-14 3l-8-33z",
        "m13 70 6 3-3 4 7 4M87 70l-6 3 3 4-7 4",
    ),
    "fracture_torso": ("M36 41h28q6 0 6 6l-2 57H32l-2-57q0-6 6-6z", "m38 58 13 8-7 8 18 11"),
    "fracture_legs": (
        "M32 108h16l-3 72a8 8 0 0 1-16 0zM68 108H52l3 72a8 8 0 0 0 16 0z",
        "m32 138 8 4-4 5 9 5M68 138l-8 4 4 5-9 5",
    ),
}


def body(injuries: Collection[str], form: Form | None = None) -> Html:
    """With a form, a tap on a part picks its fracture, as the button beside it does."""
    parts = [
        h(
            "g",
            h("path", d=outline),
            part in injuries and h("path.maso-crack", d=crack),
            form and form.sets("injury", part),
            class_="maso-broken" * (part in injuries),
        )
        for part, (outline, crack) in PARTS.items()
    ]
    broken = ", ".join(INJURIES[part] for part in PARTS if part in injuries)
    return h("svg.maso-body", parts, viewBox="0 0 100 190", role="img", aria_label=broken or "No fractures")


def injury_picker(form: Form, label: str) -> Node:
    """The body and the chips with which an Injury is chosen."""
    picked = form.value("injury")

    def choice(key: str) -> Html:
        return chip(INJURIES[key], form.sets("injury", None if key == picked else key), pressed=key == picked)

    return h(
        "fieldset.field.maso-picker",
        h("legend", label),
        h("div.maso-fractures", body([picked], form), h("div", map(choice, PARTS))),
        h("div.chips", [choice(key) for key in INJURY_EFFECTS if key not in PARTS]),
        hint(INJURY_EFFECTS.get(picked, "The GM picks.")),
    )
