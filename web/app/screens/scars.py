"""The history of a character's scars, and the form in which the player tells it in their own words."""

from pyrules.engine import Character
from pyrules.frontend import belongings

from ..widgets.basic import button, fold, hint, icon_button
from ..widgets.events import edits
from ..widgets.form import Form
from ..widgets.html import Html, Node, h, memo

KEY = "scar_history"


def scar_list(character: Character) -> Html:
    """Each scar, the latest first."""
    scars = reversed(belongings(character, KEY))
    return h(
        "ol.scars",
        [
            h("li", h("b", one.cause), " ", one.state and h("small", f"left {one.state.lower()}"))
            for one in scars
        ],
    )


@memo
def scars_card(character: Character) -> Html:
    """A fold whose summary has a cut for each scar, and names the latest."""
    scars = belongings(character, KEY)
    cuts = h("span.cuts", [h("i") for _ in scars], role="img", aria_label=f"{len(scars)} in all")
    retell = button("Tell it your way", edits(character.id, KEY, title="Scars", variant="scars"), "quiet")
    return fold("scars", "Scars", scar_list(character), retell, note=(cuts, " ", scars[-1].cause))


def scars_form(form: Form) -> Node:
    """A box for each scar, with a button that removes it."""
    scars = form.listed(KEY)
    form.tells(KEY)

    def row(at: int) -> Html:
        removes = form.sets(KEY, [*scars[:at], *scars[at + 1 :]])
        cause = form.text((KEY, at, "cause"), f"What gave scar {at + 1}")
        return h("div.scar-row", cause, icon_button("trash", f"Remove scar {at + 1}", removes))

    return [row(at) for at in reversed(range(len(scars)))] or hint("No scars are left.")
