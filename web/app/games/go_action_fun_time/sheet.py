"""Core dice, the Divisor, stats and the Grace Periods."""

from pyrules.engine import Table, counted
from pyrules.games.go_action_fun_time.character import BLOWS, CORE_DICE, CastMember, is_regular
from pyrules.games.go_action_fun_time.damage import dice
from pyrules.games.go_action_fun_time.stats import Ability

from ...widgets.basic import button, card, chip, counter, hint, tile
from ...widgets.described import notes
from ...widgets.events import begins, does
from ...widgets.html import Html, Node, h
from ...widgets.icons import icon
from ..shared import edited_card, signed

MOST_DRAWN = 12
GRACE = {"physical": "EN", "mental": "Willpower", "emotional": "Maturity"}


def core_dice(member: CastMember) -> Html:
    """The health picture: a die for each one held or lost."""
    held, unhurt = member.core_dice, member.max_core_dice
    drawn: Node = (h("i"), f"× {held} of {unhurt}")
    if unhurt <= MOST_DRAWN:
        drawn = [h("i" if number < held else "i.lost") for number in range(unhurt)]
    return h("span.gaft-dice", drawn, role="img", aria_label=f"Core dice {held} of {unhurt}")


def sheet(table: Table, member: CastMember) -> Node:
    """A cast member's sheet."""
    return (
        _health(member),
        h("div.tiles", [_stat(member, one) for one in member.abilities()], tile("Size", signed(member.size))),
        _grace(member),
        _rolls(member),
        bool(is_regular(member) or member.plot_points) and card("plot", "", counter(member, "plot_points")),
        not member.is_out() and _healing(table, member),
        notes(member),
    )


def _health(member: CastMember) -> Html:
    count = h("p", h("b", member.core_dice), f" of {counted(member.max_core_dice, 'core die', 'core dice')}")
    blow = member.last_blow and member.missing() and f"{BLOWS[member.last_blow]}, {dice(member.last_damage)}"
    return card(
        "health",
        "",
        h("div.gaft-health", count, core_dice(member)),
        blow and hint(f"Last hit: {blow}"),
        member.consequences and h("div.chips", [_consequence(member, one) for one in member.consequences]),
        _divisor(member),
    )


def _consequence(member: CastMember, words: str) -> Html:
    rest = [one for one in member.consequences if one != words]
    action = does("edit", who=member.id, set={"consequences": rest})
    return chip([words, icon("close")], action, aria_label=f"Clear {words}")


def _divisor(member: CastMember) -> Html:
    parts = f"{dice(member.core_dice)}, EN {signed(member.en)}, Size {signed(member.size)}"
    return h(
        "div.gaft-divisor",
        h("b", f"÷ {member.divisor}"),
        h("p", h("strong", "Damage Divisor"), h("small", parts)),
        role="group",
        aria_label="Damage Divisor",
    )


def _rolls_with(member: CastMember, *using: str) -> dict[str, object]:
    return begins("roll", who=member.id, using=using)


def _stat(member: CastMember, ability: Ability) -> Html:
    hurt = ability.now < ability.unhurt
    return tile(
        ability.label,
        signed(ability.now),
        hurt and f"down from {signed(ability.unhurt)}",
        _rolls_with(member, ability.label) if member.status == "ok" else None,
        class_="gaft-hurt" * hurt,
    )


def _grace(member: CastMember) -> Html:
    periods = [
        h(
            "div",
            h("dt", realm.capitalize()),
            h("dd", h("b", member.get(f"grace_{realm}")), h("small", f"by {stat}")),
        )
        for realm, stat in GRACE.items()
    ]
    lead = hint("They measure exhaustion: core dice + 6 + a stat. A hit is never divided by them.")
    return card("grace", "Grace Periods", h("dl.gaft-grace", periods), lead)


def _rolls(member: CastMember) -> Html:
    owned = [
        chip((name, " ", h("b", signed(amount))), _rolls_with(member, name))
        for name, amount in (*member.talents.items(), *member.skills.items())
    ]
    keys = "talents", "skills", "stats", "attack_bonus", "defence_bonus"
    usual = f"Usual attack {signed(member.attack_bonus)}, usual defence {signed(member.defence_bonus)}"
    body = (
        h("div.chips", owned, button([icon("dice"), "Roll core dice"], _rolls_with(member))),
        bool(member.attack_bonus or member.defence_bonus) and hint(usual),
    )
    return edited_card(member.id, "Talents and skills", *keys, body=body)


def recovery(table: Table, member: CastMember) -> Node:
    """How long healing will take."""
    if not (queue := member.mending(table.ruling)):
        return h("p", "Nothing to heal.")
    key, days = queue[0]
    point = "core die" if key == CORE_DICE else f"point of {member.ability(key).label}"
    return (
        h("p", h("b", counted(member.recovery_days, "day")), " to full recovery"),
        hint(f"The next {point} returns in {counted(max(1, days - member.days_rested), 'day')}."),
    )


def _healing(table: Table, member: CastMember) -> Html:
    buttons = (
        button("Let days pass", begins("pass_days", who=member.id)),
        button("New episode", begins("new_episode")),
    )
    return card("healing", "Healing", recovery(table, member), h("div.buttons", buttons))
