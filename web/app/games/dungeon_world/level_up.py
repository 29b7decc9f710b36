"""The forms of Level Up and of what earlier levels owe: a score, a move with its choices, and spells."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pyrules import RulesError
from pyrules.games.dungeon_world import advances, advancing
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import MAX_SCORE, STATS, modifier_of
from pyrules.games.dungeon_world.owed import moves_owed, owed_level
from pyrules.games.dungeon_world.playbooks import ClassMove, find_move, find_spell, listed_name
from pyrules.games.dungeon_world.questions import only_legal

from ...state import editing
from ...state.app import App
from ...widgets.basic import chip, group, hint
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import alone, signed
from .asking import Asking
from .book_words import move_words, shown, spell_words
from .picking import option, options, with_words

_AFTER = {"move": ("borrow", "picks", "spell"), "borrow": ("picks", "spell")}  # What each choice leads to.


def level_up_form(form: Form) -> Node:
    """The score to raise, and the new level's move and spell."""
    if (hero := alone(form, Creature)) is None:
        return None
    scores = {stat: _score(stat, hero.get(stat)) for stat in STATS if hero.get(stat) < MAX_SCORE}
    return h("div.dw-scores", form.chips("stat", "Raise one score by 1", scores)), _choices(form, hero)


def _score(stat: str, score: int) -> Node:
    better = modifier_of(score + 1) > modifier_of(score)
    return f"{STATS[stat]} {score}", better and (
        " ",
        h("small", f"modifier to {signed(modifier_of(score + 1))}"),
    )


def owed_form(form: Form) -> Node:
    """The oldest move that is owed, and any spells."""
    hero = alone(form, Creature)
    return hero and _choices(form, hero)


def _at_level(do: str, hero: Creature) -> tuple[Creature, int]:
    """The hero as they choose, and the level whose move it is."""
    return (hero.but(level=hero.level + 1), hero.level + 1) if do == "level_up" else (hero, owed_level(hero))


def _so_far(action: Mapping[str, str], hero: Creature) -> tuple[Creature, list[ClassMove]]:
    """The hero with the moves that the form has chosen, once that choice is complete, and those moves."""
    hero, level = _at_level(action["do"], hero)
    with suppress(RulesError):
        if name := action.get("move"):
            moves = advancing.chosen_moves(hero, level, name, action.get("borrow") or "")
            return advancing.with_moves(hero, level, moves), moves
    return hero, []


def _choices(form: Form, before: Creature) -> Node:
    before = before.as_ruled(form.table.ruling)
    (hero, level), (after, moves) = _at_level(form.do, before), _so_far(form.draft.action, before)
    reasons = advances.own_moves(hero, level) if form.do == "level_up" or moves_owed(hero) else {}
    move = find_move(form.value("move", ""), hero.class_)
    return (
        bool(reasons) and _moves(form, hero, "move", f"A new move for level {level}", reasons),
        move and move.grants in advances.CHOOSING and _further(form, hero, move, level),
        _picks(form, after, moves),
        _spells(form, after),
    )


def _moves(form: Form, hero: Creature, key: str, label: str, reasons: Mapping[ClassMove, str]) -> Html:
    """The legal moves with their words, and the others a tap away. Once one is picked, it stands alone."""
    chosen = find_move(form.value(key, ""), hero.class_)

    def row(move: ClassMove) -> Html:
        action = tap(_choose, key, None if move is chosen else hero.listed(move))
        note = (
            "Tap again to choose another" if move is chosen else move.replaces and f"Replaces {move.replaces}"
        )
        name = h("b", _title(move)), note and (" ", h("small", note))
        control = option(name, form.shows(action, key) if move is chosen else action, pressed=move is chosen)
        return with_words(control, _words(move))

    legal = [chosen] if chosen in reasons and chosen else [move for move, why in reasons.items() if not why]
    closed = [
        with_words(
            h("p", h("b", _title(move)), " ", h("small.dw-closed", f"{why[0].upper()}{why[1:]}.")),
            _words(move),
        )
        for move, why in reasons.items()
        if why and move not in hero.held_moves and not chosen
    ]
    return h(
        "div.fields",
        options(label, [row(move) for move in legal] or hint("None is open.")),
        closed
        and form.more(h("div.dw-options", closed), label="Not open yet" + (key == "borrow") * " to borrow"),
        id=form.id(key),
    )


def _title(move: ClassMove) -> str:
    return " + ".join(one.name for one in advances.bundle_of(move))


def _words(move: ClassMove) -> Node:
    bundle = advances.bundle_of(move)
    return [(bundle[1:] and h("h4", one.name), shown(move_words(one.class_, one.name))) for one in bundle]


def _choose(app: App, key: str, name: str | None) -> None:
    """Another move drops the choices that the last one led to, but for a wizard's own spell."""
    (hero,) = app.table.named(app.draft.who, Creature)
    kept = {"spell"} if advances.spell_levels(hero, new_level=True) else set()
    editing.update(app, [], {key: name, **dict.fromkeys(set(_AFTER[key]) - kept)})
    app.cues.reveal = Form(app.table, app.draft).id(key) if name else ""


def _further(form: Form, hero: Creature, move: ClassMove, level: int) -> Node:
    """The other classes' moves, one class at a time."""
    reasons = advances.further_moves(hero, move, level)
    classes = list(dict.fromkeys(one.class_ for one in reasons))
    chosen = find_move(form.value("borrow", ""), hero.class_)
    class_ = chosen.class_ if chosen else form.draft.form.variant if classes[1:] else classes[0]
    tabs = [chip(one.capitalize(), form.updates({}, one), pressed=one == class_) for one in classes]
    theirs = {one: why for one, why in reasons.items() if one.class_ == class_}
    return (
        classes[1:] and not chosen and group("From which class?", tabs),
        bool(theirs) and _moves(form, hero, "borrow", f"The {class_}’s move", theirs),
    )


def _picks(form: Form, hero: Creature, moves: Sequence[ClassMove]) -> Node:
    if (move := advancing.asking_move(moves)) is None:
        return None
    questions = advancing.questions_for(hero, move, form.listed("picks"))
    return Asking(form, questions, _pick).controls(questions, hero.class_)


def _pick(app: App, path: Sequence[str], picks: Sequence[str]) -> None:
    """A pick that is taken back takes with it the one that it led to."""
    hero, moves = _so_far(app.draft.action, *app.table.named(app.draft.who, Creature))
    if move := advancing.asking_move(moves):
        questions = advancing.questions_for(hero, move, picks)
        editing.change(
            app, path, only_legal(lambda _: questions, {"picks": picks}, advancing.PICKS).get("picks")
        )


def _spells(form: Form, hero: Creature) -> Node:
    levels = advances.spell_levels(hero, new_level=form.do == "level_up")
    if not levels:
        return None
    chosen = [find_spell(name, "wizard") for name in form.listed("spell")]
    reasons = advances.new_spells(hero, levels[0])
    rows = [
        with_words(
            option(
                (h("b", spell.name), " ", h("small", f"Level {spell.level}")),
                form.toggles("spell", listed_name(spell, "wizard")),
                pressed=spell in chosen,
            ),
            shown(spell_words(spell.class_, spell.name)),
        )
        for spell in sorted(reasons, key=lambda spell: -spell.level)
        if spell in chosen or (not reasons[spell] and len(chosen) < len(levels))
    ]
    label = f"{len(levels)} new spells" if levels[1:] else "A new spell"
    return options(f"{label} for the spellbook, of level {levels[0]} or lower", rows or hint("None is left."))
