"""The forms that create and edit a character, with their Defenses and Abilities."""

from pyrules.games.kleptonomicon.abilities import RESULTS, STATS, Ability
from pyrules.games.kleptonomicon.kinds import MAJORS, MINORS

from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from .forms import MINOR_NAMES

DEFENDABLE = [major for major in MAJORS if major != "true"]


def _abilities(form: Form) -> Node:
    count = len(form.listed("abilities"))
    rows = [_ability(form, at, alone=count == 1) for at in range(count)]
    add = form.adder("Add Ability", ("abilities", count), {}, ("abilities", count, "name"))
    return h("fieldset.field.rows", h("legend", "Abilities, which roll a Test"), rows, add)


def _ability(form: Form, at: int, *, alone: bool) -> Html:
    path, label = ("abilities", at), f"Ability {at + 1}"
    one = form.at(path, Ability)
    name, usual = one.value("name"), {"critical": one.value("high", "0")}
    amounts = [one.text(key, key.capitalize(), placeholder=str(usual.get(key, "0"))) for key in RESULTS]
    fields = (
        one.field("name"),
        h("div.kl-stats", one.field("stat")),
        h("fieldset.field", h("legend", "Damage, as a number or dice"), h("div.kl-results", amounts)),
        h("div.kl-minors", one.field("major")),
        h("div.kl-minors", one.chips("minor", "Minor type, if any", MINOR_NAMES)),
    )
    body = h("fieldset.fields", h("legend.unseen", label), fields)
    entry = h("details.more", h("summary", name or label), body, open=not name or alone, id=form.id(path))
    return h("div.row-entry.folded", entry, form.remover(path, name or label))


def _attacks(form: Form) -> Node:
    return _abilities(form), form.field("attacks", "Attacks with no Test")


def _kinds(form: Form, key: str, label: str) -> Node:
    chosen = {kind: kind.title() for kind in form.listed(key)}
    pairs = {kind: kind.title() for kind in (f"{major}/{minor}" for major in DEFENDABLE for minor in MINORS)}
    return (
        form.multiple(key, label, {kind: kind.title() for kind in (*DEFENDABLE, *MINORS)} | chosen),
        form.more(
            h("div.kl-unlabelled", form.multiple(key, f"{label} a pair", pairs)), label=f"{label} a pair"
        ),
    )


def _defenses(form: Form) -> Node:
    return _kinds(form, "resist", "Resists"), _kinds(form, "immune", "Immune to"), form.field("weak")


def _folded(form: Form) -> Node:
    return (
        form.more(form.fields(*STATS), label="Saves and modifiers"),
        form.more(_defenses(form), label="Defenses"),
        form.more(_attacks(form), label="Attacks"),
    )


def edit(form: Form) -> Node:
    """The edit form, whole or for the Defenses or the attacks alone."""
    if form.draft.form.variant == "defenses":
        return _defenses(form)
    if form.draft.form.variant == "attacks":
        return _attacks(form)
    return (
        form.fields("name", "shield", "health", "max_health", "vitality", "max_vitality"),
        form.more(
            form.fields("dodge_points", "max_dodge_points", "recoveries", "max_recoveries"),
            label="Dodge and Rest",
        ),
        _folded(form),
        form.fields("level", "xp", "notes", "foe"),
    )


def create(form: Form) -> Node:
    """The form of a new character."""
    return form.fields("name", "max_health", "max_vitality", "shield", "max_recoveries", "level"), _folded(
        form
    )


def create_foe(form: Form) -> Node:
    """The form of a new foe."""
    return (
        form.fields("name", "max_health", "max_vitality", "shield", "attacks"),
        form.more(_abilities(form), label="Abilities"),
        form.more(_defenses(form), label="Defenses"),
        form.more(form.fields(*STATS, "max_dodge_points"), label="Saves, modifiers and Dodge"),
        form.field("notes"),
    )
