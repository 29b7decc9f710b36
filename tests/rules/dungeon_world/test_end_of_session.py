"""End of Session."""

import pytest

from pyrules import RulesError
from pyrules.engine.resolve import resolve
from pyrules.scenario import table_of

PARTY = {
    "Ava": {"xp": 4, "bonds": ["Bo owes me.", "Cyr lies."]},
    "Bo": {},
    "Cyr": {"status": "dead"},
    "Rat": {"kind": "monster"},
}
TABLE = table_of({"game": "dungeon-world", "characters": PARTY})


def ends(**parameters):
    return resolve(TABLE, {"do": "end_of_session", "who": ["Ava", "Bo"], **parameters}, None)


def test_each_marks_their_own_xp_and_everyone_the_questions():
    outcome = ends(bond="Ava", alignment=["Ava", "Bo"], learned=True, looted=True)
    assert [outcome.table.characters[name].xp for name in ("Ava", "Bo")] == [8, 3]
    assert outcome.steps[0].text == "XP 4 → 8: bond +1, alignment +1, learned +1, looted +1"
    assert [offer.action for offer in outcome.offers] == [{"do": "level_up", "who": "Ava"}]


def test_a_resolved_bond_gives_way_to_the_new_one():
    change = {"resolved": "Bo owes me.", "new": "I will protect ____.", "about": r"B\o"}
    hero = ends(bond="Ava", bonds={"Ava": change}).table.characters["Ava"]
    assert (hero.xp, hero.bonds) == (5, ("Cyr lies.", r"I will protect B\o."))


def test_the_form_starts_with_the_living_party():
    assert TABLE.prefilled({"do": "end_of_session"})["who"] == ["Ava", "Bo"]


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"who": "Bo", "alignment": "Ava"}, "Ava is not among those who end the session"),
        ({"bonds": {"Ava": {"new": "Bo is brave."}}}, "Ava is not among those who resolved a bond"),
        ({"bond": "Ava", "bonds": {"Ava": {"resolved": "Bo is brave."}}}, "Ava has no bond “Bo is brave.”"),
        ({"bond": "Ava", "bonds": {"Ava": {"new": "____ is brave."}}}, "Whom Ava’s new bond is with"),
        ({"who": "Rat"}, "Rat is a monster"),
        ({"who": "Cyr"}, "Cyr is dead"),
    ],
)
def test_a_refusal_gives_its_reason(parameters, reason):
    with pytest.raises(RulesError, match=reason):
        ends(**parameters)
