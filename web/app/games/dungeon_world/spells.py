"""A caster's spells on the sheet, and the strip of those that are ongoing."""

from collections.abc import Sequence

from pyrules.engine import Table
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import find
from pyrules.games.dungeon_world.playbooks import BookSpell
from pyrules.games.dungeon_world.spellcasting import (
    PREPARING,
    caster_classes,
    caster_level,
    is_free,
    known_spells,
    ready_spells,
    spell_cost,
)

from ...widgets.basic import button, fold
from ...widgets.events import begins, does, shows
from ...widgets.html import Html, Node, dom_id, h, memo
from ..shared import signed
from . import entries, links
from .book_words import shown, spell_words

NOT_READY = "Not prepared"


def spells_section(hero: Creature) -> Node:
    """The fold with their ready spells, the rest of their spellbook or list, and any that they typed."""
    classes, ready = caster_classes(hero), ready_spells(hero)
    if not (classes or ready):
        return entries.section(hero, "spells")
    known = [
        spell
        for class_ in classes
        for spell in known_spells(hero, class_)
        if class_ == "wizard" or spell_cost(hero, spell) <= caster_level(hero, class_)
    ]
    # A typed spell stands for the book's of that name, unless the book's is listed too.
    listed = hero.book_spells((*hero.prepared, *hero.spellbook))
    spells = [
        one for one in dict.fromkeys((*ready, *known)) if one in listed or not find(hero.spells, one.name)
    ]
    paid_for = [one for one in hero.book_spells(hero.prepared) if not is_free(hero, one)]
    lists = {
        "Prepared": [one for one in spells if one in paid_for],
        "Always ready": [one for one in spells if one in ready and one not in paid_for],
        NOT_READY: [one for one in spells if one not in ready],
    }
    preparing = [
        button(PREPARING[one], begins("prepare_spells", PREPARING[one], who=hero.id, caster=one))
        for one in classes
    ]
    corrects = "wizard" in classes and button("Spellbook", shows(links.spellbook_dialog, hero.id))
    return fold(
        "dw-spells-list",
        "Spells",
        h("div.buttons", preparing, corrects),
        hero.spells and entries.rows(hero, "spells"),
        [_list(hero, title, found) for title, found in lists.items() if found],
        h("div.buttons", entries.adder(hero, "spells"), hero.spells and entries.preparing(hero)),
        note=f"{len(hero.prepared) + sum(spell.prepared for spell in hero.spells)} prepared",
    )


def _list(hero: Creature, title: str, spells: Sequence[BookSpell]) -> Node:
    prepared = hero.book_spells(hero.prepared)

    def row(spell: BookSpell) -> Html:
        name, times = hero.listed(spell), prepared.count(spell)
        free = "Rote" if spell.class_ == "cleric" else "Cantrip"
        lasts = "ongoing" * (spell in hero.lasting_spells)
        note = ", ".join(filter(None, (f"Level {spell.level}" if spell.level else free, lasts)))
        summary = h("summary.dw-entry", h("b", spell.name, times > 1 and f" ×{times}"), " ", h("small", note))
        casts = begins("move", spell.name, who=hero.id, name=name)
        return h(
            "li.dw-spell",
            h("details", summary, _words(spell), id=dom_id("spell", name)),
            title != NOT_READY and button("Cast", casts, aria_label=f"Cast: {spell.name}"),
        )

    return h("h4.dw-spell-heading", title), h("ul.dw-entries", map(row, spells), aria_label=title)


@memo
def _words(spell: BookSpell) -> Html:
    return shown(spell_words(spell.class_, spell.name))


def _on_whom(table: Table, hero: Creature, spell: BookSpell) -> list[str]:
    """Such as ["on Ava, Bo"]. It leaves out a target who has left the table."""
    aimed = hero.picks_for(spell)
    names = aimed if spell.aim == "weapon" else [one.name for one in table.named(aimed, Creature)]
    return [f"on {', '.join(names)}"] if names else []


def ongoing_spells(table: Table, hero: Creature) -> Node:
    """Each spell that they keep up, on whom, what it costs to cast, and its End. Nothing if there is none."""
    sustained = hero.book_spells(hero.sustained)

    def row(spell: BookSpell) -> Html:
        penalty = sustained.count(spell) * spell.upkeep
        note = ", ".join((*_on_whom(table, hero, spell), *[f"{signed(-penalty)} to cast"] * bool(penalty)))
        ends = does("end_spell", who=hero.id, name=hero.listed(spell))
        return h(
            "li",
            h("span", h("b", spell.name), " ", h("small", note)),
            button("End", ends, "quiet", aria_label=f"End {spell.name}"),
        )

    rows = [row(spell) for spell in hero.lasting_spells]
    return rows and h("ul.dw-ongoing", rows, aria_label="Ongoing spells")
