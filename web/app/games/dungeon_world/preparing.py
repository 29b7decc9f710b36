"""The form of Commune and Prepare Spells, and the dialog that corrects a spellbook."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.playbooks import CASTERS, BookSpell, find_spell, listed_name, spells_of
from pyrules.games.dungeon_world.spellcasting import (
    PREPARING,
    budget,
    caster_classes,
    preparable,
    prepared_as,
    spell_cost,
)

from ...state import editing
from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, chip, gauge, group, hint, icon_button
from ...widgets.events import Dialog, does, tap
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import alone
from .book_words import shown, spell_words
from .picking import option, options


def prepare_form(form: Form) -> Node:
    """The spells to choose among, under a budget that counts them."""
    hero = alone(form, Creature)
    if hero is None or not (classes := caster_classes(hero)):
        return None
    hero, class_ = hero.as_ruled(form.table.ruling), form.value("caster", classes[0])
    chosen = [find_spell(name, class_) for name in form.listed("spells")]
    used, most = sum(spell_cost(hero, spell) for spell in chosen if spell), budget(hero, class_)

    def way(one: str) -> Html:
        action = form.updates({"caster": one, "spells": prepared_as(hero, one)})
        return chip(PREPARING[one], form.shows(action, "caster"), pressed=one == class_)

    def row(spell: BookSpell) -> Html:
        name, cost, times = listed_name(spell, class_), spell_cost(hero, spell), chosen.count(spell)
        toggle = tap(editing.toggle, ["spells"], name)
        form.shows(toggle, *(("spells", at) for at, one in enumerate(chosen) if one is spell))
        note = f"Level {spell.level}" + f", counts as {cost}" * (cost != spell.level)
        label = h("b", spell.name, times > 1 and f" ×{times}"), " ", h("small", note)
        fits = used + cost <= most
        again = tap(editing.change, ["spells", len(chosen)], name)
        head = h(
            "div.row-entry",
            option(label, toggle | {"disabled": not (times or fits)}, pressed=times > 0),
            times > 0 and icon_button("plus", f"{spell.name} once more", again, disabled=not (fits and cost)),
        )
        summary = h("summary", "Read", h("span.unseen", f" {spell.name}"))
        words = shown(spell_words(spell.class_, spell.name))
        return h("div.dw-preparing", head, h("details", summary, words, id=form.id(("read", name))))

    if not classes[1:]:
        form.tells("caster")
    rows = [row(spell) for spell in sorted(preparable(hero, class_), key=lambda spell: -spell.level)]
    label = "Choose your spells" if used < most else "Full: tap a spell to drop it"
    free = "Rotes" if class_ == "cleric" else "Cantrips"
    return (
        classes[1:] and group("Each has its own budget", map(way, classes)),
        gauge("Levels prepared", used, most, kind="dw-xp"),
        options(label, rows or hint("Nothing is in the spellbook yet.")),
        hint(f"{free} are always ready, and do not count."),
    )


@dialog(needs=App.has_character)
def spellbook_dialog(app: App, who: str) -> Dialog:
    """Every spell as a chip, which writes it in the spellbook or strikes it out."""
    (hero,) = app.table.named([who], Creature)

    def toggle(spell: BookSpell) -> Html:
        others = [name for name in hero.spellbook if find_spell(name, hero.class_) is not spell]
        written = len(others) < len(hero.spellbook)
        spellbook = others if written else [*others, hero.listed(spell)]
        return chip(spell.name, does("edit", who=who, set={"spellbook": spellbook}), pressed=written)

    levels: dict[str, list[Html]] = {}
    for class_ in reversed(CASTERS):
        for spell in spells_of(class_):
            if class_ == "wizard" and spell.level:
                levels.setdefault(f"Level {spell.level}", []).append(toggle(spell))
            elif class_ == "cleric" and spell in hero.book_spells(hero.spellbook):
                levels.setdefault("From the cleric’s list", []).append(toggle(spell))
    body = (
        hint("For a correction, or a spell that the GM allows. A level’s own spell is chosen in Level up."),
        [group(label, chips) for label, chips in levels.items()],
    )
    done = h("div.buttons", button("Done", tap(App.close), "primary"))
    return Dialog("Spellbook", body, done, hero.name)
