import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.engine.history import BUDGET, MAX_ENTRIES, Entry, History
from pyrules.engine.patch import patch_between, patched
from tests.rules.engine.tiny import played, table
from tests.rules.support import submitted

WHO = st.sampled_from(["Ava", "Bo", "Orc 1", "Orc 2"])
LETTERS = st.lists(st.sampled_from("abc"), max_size=5)
CHANGES = st.fixed_dictionaries(
    {}, optional={"gear": st.none() | LETTERS, "skills": LETTERS.map(lambda keys: dict.fromkeys(keys, 1))}
)


def action(do, **parameters):
    return st.fixed_dictionaries({"do": st.just(do), **parameters})


ACTIONS = st.one_of(
    action("edit", who=WHO, set=CHANGES),
    action("punch", who=WHO, damage=st.just("2d6"), fall=st.just("left")),
    action("add", set=st.just({"name": "Orc", "foe": True}), count=st.integers(1, 3)),
    action("set_order", order=st.lists(WHO, max_size=3)),
    *(action(do, who=WHO) for do in ("remove", "duplicate", "keep_foe")),
    *(action(do, name=st.just("Gate")) for do in ("prepare_fight", "start_fight", "forget_fight")),
    *(action(do) for do in ("next_turn", "end_fight")),
)


def recorded(at, actions, history=None):
    history = history or History()
    for one in actions:
        at, history, _ = submitted(at, history, one)
    return at, history


def reloaded(history):
    return History(*(tuple(Entry.load(json.loads(entry.json)) for entry in stack) for stack in history))


def content(at):
    return at.dump(), [list(character.skills) for character in at.characters.values()]


def edit(**changes):
    return {"do": "edit", "who": "Ava", "set": changes}


@given(st.lists(ACTIONS, min_size=5, max_size=15))
def test_undo_and_redo_are_exact_after_a_reload(actions):
    at, history = table(), History()
    seen = [content(at)]
    for one in actions:
        with suppress(RulesError):
            at, history = recorded(at, [one], history)
            seen.append(content(at))
    for earlier in reversed(seen[:-1]):
        at, history = reloaded(history).undo(at)
        assert content(at) == earlier
    for later in seen[1:]:
        at, history = reloaded(history).redo(at)
        assert content(at) == later


def test_a_patch_holds_only_what_changed():
    gear = [f"Item {n}" for n in range(50)]
    old = table(Ava={"gear": gear}, Bo={})
    new = played(old, edit(hp=3, gear=[*gear[:9], "Rope", *gear[10:]]))
    patch = patch_between(old, new)
    assert patch == {"Ava": {"gear": [9, 1, ["Rope"]], "hp": [3]}}
    assert patched(old, patch).characters["Bo"] is old.characters["Bo"]


def test_an_entry_keeps_its_steps_and_offers():
    _, history = recorded(table(), [{"do": "punch", "who": "Bo", "damage": 10, "fall": "left"}])
    (entry,) = reloaded(history).done
    assert entry.read_steps() == [("HP 10 → 0", "Bo", "floor", "Bo")]
    assert entry.read_offers() == [("Gloat", {"do": "doubles", "who": "Bo"})]


def test_a_new_action_ends_redo():
    at, history = recorded(table(), [edit(hp=1)])
    at, history = history.undo(at)
    with pytest.raises(RulesError, match="nothing to undo"):
        history.undo(at)
    at, history = recorded(at, [edit(hp=2)], history)
    with pytest.raises(RulesError, match="nothing to redo"):
        history.redo(at)


def test_the_newest_entries_are_kept_up_to_their_number():
    _, history = recorded(table(), [edit(armor=n) for n in range(1, MAX_ENTRIES + 11)])
    assert (len(history.done), history.done[0].title) == (MAX_ENTRIES, "Ava: Armor 10 → 11")


def test_large_entries_are_kept_within_the_budget_and_still_undo():
    at, history = recorded(table(), [edit(notes=letter * 20_000) for letter in "abcdefghijkl"])
    assert BUDGET - 41_000 < sum(len(entry.json) for entry in history.done) <= BUDGET * 1.01
    assert history.undo(at)[0].characters["Ava"].notes == "k" * 20_000


def test_a_huge_step_neither_loses_its_undo_nor_pushes_out_the_others():
    party = {str(n): {"notes": "x" * 20_000} for n in range(15)}
    actions = [edit(hp=1), {"do": "remove", "who": list(party)}, edit(hp=2)]
    at, history = recorded(table(Ava={}, **party), actions)
    for _ in actions:
        at, history = history.undo(at)
    assert (len(at.characters), at.characters["Ava"].hp) == (16, 10)


@pytest.mark.parametrize(
    "patch", [{"Ava": 3}, {"Ava": {"hp": ["x"]}}, {"Ava": {"hp": [1, 2]}}, {"": {"characters": [["Zed"]]}}]
)
def test_a_damaged_entry_is_refused(patch):
    with pytest.raises(RulesError, match="damaged"):
        History((Entry.load({"patch": patch}),)).undo(table())
