"""The form that builds a definition: a fold for each part of the game, and under them a sample to hit."""

from collections.abc import Callable, Iterable

from pyrules.engine import Record
from pyrules.games.own_game.definition import Definition
from pyrules.games.own_game.parts import (
    ArmorRule,
    Check,
    PoolRule,
    RestRule,
    RollRule,
    StatRule,
    Tally,
    Trigger,
)

from ...widgets.basic import button, chip, fold, group, hint
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from . import rule_forms
from .rows import ROOT, move_up, names, new_id, remover, rows, statuses
from .trial import trial

_SHARES = {"all": "All", "half": "Half"}


def builder(form: Form) -> Node:
    """Every key of a definition, in the order in which a hit meets them."""
    form.tells(ROOT)
    game = form.at(ROOT, Definition)
    check = game.value("check") is not None and (game.value(("check", "dice")) or "d20")
    from_scratch = form.draft.origin.get(ROOT, {}).get("name", "") is None
    sections = (
        _section("Pools", names(game, "pools").values(), _pools(game), open_=from_scratch),
        _section("Stats", names(game, "stats").values(), _stats(game)),
        _section("Armor and damage", [_armor_in_brief(game)], _armor(game)),
        _section("When a pool is hit", _triggers_in_brief(game), _triggers(game)),
        _section("Rolls that a hit leads to", names(game, "rolls").values(), _rolls(game)),
        _section("Rests", (row.get("name") or "" for row in rows(game, "rests")), _rests(game)),
        _section("Checks", [check or ""], _check(game)),
        _section(
            "Credit",
            [str(game.value("credit", ""))[:40]],
            game.text("credit", "Whose work it is", lines=True),
        ),
    )
    return game.text("name", "Name of the game"), h("div.own-sections", sections), trial(form)


def _section(title: str, brief: Iterable[str], body: Node, *, open_: bool = False) -> Html:
    note = ", ".join(filter(None, brief)) or "None"
    return fold(
        f"own-{title.lower().replace(' ', '-')}", title, h("div.fields", body), note=note, open_=open_
    )


def _entries(
    game: Form, key: str, kind: type[Record], draw: Callable[[Form], Node], *, ordered: bool = False
) -> Node:
    """Each row of a list in a frame of its own. Those that are as the game has them start folded."""
    entries, unchanged = [], game.table.game.definition.get(key, ())
    for at, row in enumerate(rows(game, key)):
        label = rule_forms.trigger_in_words(game, row) if kind is Trigger else row.get("name") or "Unnamed"
        up = ordered and at > 0 and button("Move up", tap(move_up, game.path(key), at), "quiet")
        body = h("div.fields", draw(game.at((key, at), kind)), up and h("div.buttons", up))
        folded = key != "pools" and row in unchanged and rows(game, key).index(row) == at
        entry = h("details.more", h("summary", label), body, open=not folded, id=game.id((key, at)))
        frame = h(
            "div.row-entry.folded.own-entry", entry, remover(key, at, label), role="group", aria_label=label
        )
        entries.append(frame)
    return entries and h("div.rows", entries)


def _adder(game: Form, key: str, label: str, blank: dict[str, object], first: str = "name") -> Html:
    at = len(rows(game, key))
    return h("div.buttons", game.adder(label, (key, at), blank, (key, at, first)))


def _pools(game: Form) -> Node:
    def pool(row: Form) -> Node:
        return (
            row.text("name", "Name", placeholder="Such as HP, Guard or Stress"),
            row.field("stacks") if row.value("temporary") else row.field("max"),
            row.field("temporary"),
            game.value("check") is not None and row.field("rolled"),
        )

    return (
        hint("Damage drains these from the top down. What one cannot take goes on to the next."),
        _entries(game, "pools", PoolRule, pool, ordered=True),
        _adder(game, "pools", "Add a pool", {"id": new_id(game, "pool")}),
    )


def _stats(game: Form) -> Node:
    def stat(row: Form) -> Node:
        name = row.text("name", "Name", placeholder="Such as Strength or Wits")
        return name, row.field("default"), game.value("check") is not None and row.field("rolled")

    return (
        hint("Numbers that every sheet has."),
        _entries(game, "stats", StatRule, stat, ordered=True),
        _adder(game, "stats", "Add a stat", {"id": new_id(game, "stat")}),
    )


def _types(game: Form) -> str:
    return ", ".join(game.listed("damage_types"))


def _armor_in_brief(game: Form) -> str:
    most = game.value(("armor", "at_most"))
    armor = (game.value(("armor", "name")) or "Armor") + (f" up to {most}" if most is not None else "")
    return ", ".join(filter(None, (armor, _types(game))))


def _armor(game: Form) -> Node:
    armor, key = game.at("armor", ArmorRule), "damage_types"
    box = h("textarea", "\n", _types(game), game.binds(key), rows=2, placeholder="Such as fire, cold, poison")
    return (
        hint("A character's armor, a number or dice, comes off each hit."),
        armor.fields("name", "at_most", "rare"),
        game.field("minimum_damage"),
        h("div.field", h("label", "Damage types, with commas between", for_=game.id(key)), box),
        hint("A character can resist a type (half), be weak to it (double), or be immune."),
    )


def _triggers_in_brief(game: Form) -> Iterable[str]:
    rolls = names(game, "rolls")
    results = (
        row.get("status") or rolls.get(row.get("roll", "")) or row.get("say")
        for row in rows(game, "triggers")
    )
    return dict.fromkeys(str(result or "") for result in results)


def _triggers(game: Form) -> Node:
    last = list(names(game, "pools"))[-1:]
    known = {status: status for status in (*statuses(game), *game.listed("down"))}
    return (
        hint("After each hit these are tried from the top down. The status “dead” is final."),
        _entries(game, "triggers", Trigger, rule_forms.trigger, ordered=True),
        _adder(game, "triggers", "Add a trigger", {"when": "emptied", "pool": "".join(last)}, "status"),
        bool(known) and game.multiple("down", "Out of the fight while", known),
    )


def _rolls(game: Form) -> Node:
    return (
        hint("Such as a save against death. A trigger asks for one, or it repeats while a status lasts."),
        _entries(game, "rolls", RollRule, rule_forms.asked_roll),
        _adder(game, "rolls", "Add a roll", {"id": new_id(game, "roll")}),
        hint("A tally counts results, such as three failures, and sets a status when it is full."),
        _entries(game, "tallies", Tally, lambda row: row.fields("name", "at", "status")),
        _adder(game, "tallies", "Add a tally", {"id": new_id(game, "tally")}),
    )


def _rests(game: Form) -> Node:
    def share(row: Form, id_: str, name: str, *, temporary: bool) -> Html:
        key, choices = ("restores", id_), {"none": "Ends"} if temporary else _SHARES
        held = row.value(key)
        chips = [
            chip(label, row.sets(key, None if held == word else word), pressed=held == word)
            for word, label in choices.items()
        ]
        own = "" if held in choices else held
        box = h(
            "input",
            row.binds(key),
            type="text",
            value=own or "",
            placeholder="3, or d6",
            aria_label=f"{name} regains",
        )
        return h("div.own-share", group(name, (chips, box)))

    def rest(row: Form) -> Node:
        pools = rows(game, "pools")
        shares = [
            share(row, one["id"], one.get("name") or "Unnamed", temporary=bool(one.get("temporary")))
            for one in pools
        ]
        return row.text("name", "Name", placeholder="Such as Short rest"), shares

    return (
        hint("What each pool regains."),
        _entries(game, "rests", RestRule, rest),
        _adder(game, "rests", "Add a rest", {"restores": {}}),
    )


def _check(game: Form) -> Node:
    if game.value("check") is None:
        add = game.adder("Add a check", "check", {"name": "Check"}, ("check", "dice"))
        return hint("The roll that a tap on a stat makes, such as 2d6 plus the stat."), h("div.buttons", add)
    drop = button("Remove the check", game.sets("check", None), "quiet danger")
    return rule_forms.roll(game.at("check", Check)), h("div.buttons", drop)
