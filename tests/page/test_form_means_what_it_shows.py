"""Whatever is tapped: each value that counts is in sight, and Apply does what the form showed."""

import os
import random

import pytest

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Record
from pyrules.games import BUILT_IN
from tests.page.browserless import sample
from tests.page.mishaps import after_a_mishap
from tests.page.player import handler_of, random_call
from tests.page.sight import form_in_sight, in_sight
from tests.page.test_faces import FORMS, with_ids
from web.app.drafts.values import value_at, with_value
from web.app.shell.frame import top_dialog
from web.app.state import drafting
from web.app.state.dialogs import ActionForm

SEEDS = int(os.environ.get("SCARSHEET_TAP_SEEDS", "1"))
TEXTS = ["", "1", "2", "7", "12", "25", "d6", "2d6", "2d", "Bo"]
WEIGHTS = {"apply": 4, "roll": 8, "swap": 2, "press": 0.15, "enter_face": 0.2, "App.discard": 0.3}


def leaves(data, path=()):
    if isinstance(data, dict):
        return [leaf for key, value in data.items() for leaf in leaves(value, (*path, key))]
    if isinstance(data, list):
        return [(*path, at) for at in range(len(data))]
    return [] if data in (None, "") or path == ("do",) else [path]


def without(action, path):
    *parent, last = path
    held = value_at(action, parent)
    rest = (
        held[:last] + held[last + 1 :] if isinstance(last, int) else {k: held[k] for k in held if k != last}
    )
    return with_value(action, parent, rest)


def effect(draft, table):
    try:
        outcome = draft.command(table).resolve(table, RandomDice(0))
    except RulesError:
        return "refused"
    return in_full(list(outcome.table.characters.values())), outcome.steps


def in_full(value):
    """With every default spelled out, since stating one changes nothing."""
    if isinstance(value, Record):
        return {key: in_full(value.get(key)) for key in value.fields}
    return [in_full(one) for one in value] if isinstance(value, list | tuple) else value


def check_in_sight(session):
    """Leaving out a value either changes what is seen, or changes nothing that Apply would do."""
    app, seen = session.app, form_in_sight(session.top)
    draft, ui = app.draft, app.ui
    for path in leaves(draft.action):
        value = value_at(draft.action, path)
        # A title says these. It is fixed when the form opens, so it would stay the same.
        is_foe = "Add foes" in seen and path in [("set", key) for key in ("foe", *app.table.game.foe)]
        if is_foe or value == draft.form.title:
            continue
        other = draft.but(action=without(draft.action, path))
        if path[0] == "set" and value_at(other.values(app.table), path[:2]) == value:
            continue  # An edit's box shows the sheet's value, which is this one too.
        app.put_draft(other)
        if form_in_sight(top_dialog(app)[1]) == seen:
            assert effect(other, app.table) == effect(draft, app.table), (path, draft.action, seen)
        app.ui = ui


def check_apply(session, call):
    before, shown, seen = session.app.table, session.outcome, in_sight(session.top)
    editing = session.app.draft.action["do"] in ("add", "edit", "create_character")
    assert session.call(*call) is None
    after, entry = session.app.table, session.app.store.history.done[-1]
    assert after.dump() == shown.table.dump()
    for words in [] if editing else [entry.headline, *(step.text for step in entry.read_steps())]:
        assert " ".join(words.split()) in seen
    changed = [
        one
        for id_, one in before.characters.items()
        if id_ in after.characters and one.dump() != after.characters[id_].dump()
    ]
    # Past two, names are cut short to “Ava and 3 others”.
    assert len(changed) > 2 or all(one.name in seen or "others" in seen for one in changed), seen


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_form_means_what_it_shows(game, seed, capsys, monkeypatch):
    chance, dice, session = random.Random(seed), RandomDice(seed), sample(game)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    setups, actions = ([with_ids(session, one) for one in listed] for listed in FORMS[game])
    for setup in [*setups, {"do": "set_table", "show_odds": False}]:
        session.call(drafting.perform, setup)
    applied = 0
    for step in range(1000):
        if step >= 250 and applied >= 5:
            break
        dialogs = session.app.dialogs
        if chance.random() < 0.05:
            session = after_a_mishap(session, chance)
        elif not dialogs and chance.random() < 0.4:
            session.call(drafting.begin, chance.choice(actions))
        elif handler_of(call := random_call(session, chance, weight, TEXTS)) == "apply":
            check_in_sight(session)
            check_apply(session, call)
            applied += 1
        else:
            if dialogs and isinstance(dialogs[-1], ActionForm) and chance.random() < 0.15:
                check_in_sight(session)
            session.call(*call)
        assert capsys.readouterr().err == ""
    assert applied >= 5


def weight(call):
    """A full store offers backups and other tables, which lead away from the forms."""
    return 0 if "screens.data" in str(call) else WEIGHTS.get(handler_of(call), 1)
