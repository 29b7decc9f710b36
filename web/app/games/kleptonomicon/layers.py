"""The health picture: Shield around Health around Vitality, in the order that damage meets them."""

from pyrules.games.kleptonomicon.character import Adventurer

from ...widgets.basic import MOST_PIPS, button, gauge
from ...widgets.events import begins
from ...widgets.html import Html, h, island, join
from ...widgets.icons import icon


def layers(character: Adventurer) -> Html:
    """The health picture of the sheet."""
    gain = not character.is_out() and button(
        "Gain", begins("gain_shield", who=character.id), "quiet", aria_label="Gain Shield"
    )
    shield = h("div.kl-line", _amount("Shield", h("b", character.shield), icon("shield")), gain)
    vitality = h(
        "div.kl-layer.kl-vitality.kl-line",
        _amount("Vitality", join(h("b", character.vitality), f" / {character.max_vitality}"), icon("heart")),
        _gems(character),
        class_="" if character.vitality else "kl-gone",
    )
    health = h(
        "div.kl-layer.kl-health",
        gauge("Health", character.health, character.max_health, big=True),
        vitality,
        class_="" if character.health else "kl-gone",
    )
    return island(
        "health",
        "section.kl-layer.kl-shield",
        shield,
        health,
        style=f"--shield:{character.shield}",
        aria_label="Shield, Health and Vitality",
        class_="" if character.shield else "kl-gone",
    )


def _amount(label: str, value: Html, picture: Html) -> Html:
    return h("span.kl-amount", picture, h("span", label), " ", value)


def _gems(character: Adventurer) -> Html:
    drawn = range(character.max_vitality if character.max_vitality <= MOST_PIPS else 0)
    gems = [h("i", class_="full" if number < character.vitality else "") for number in drawn]
    return h("span.kl-gems", gems, aria_hidden=True)


def small_layers(character: Adventurer) -> Html:
    """The same for a row of the table."""

    def figure(picture: str, label: str, value: str) -> Html:
        return h("span", icon(picture), h("span.unseen", f" {label} "), value, title=label)

    return join(
        gauge("Health", character.health, character.max_health),
        h(
            "span.kl-figures",
            figure("shield", "Shield", str(character.shield)),
            figure("heart", "Vitality", f"{character.vitality} / {character.max_vitality}"),
        ),
    )
