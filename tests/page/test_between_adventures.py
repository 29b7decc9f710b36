"""Dungeon World's forms for buying and for End of Session."""

import pytest

from tests.page.browserless import sample, tap
from tests.page.sight import form_in_sight, in_sight
from tests.page.test_nothing_hidden import can_apply, edit, party, taps
from web.app.state import editing, navigation


def hero_with(**fields):
    session = sample("dungeon-world")
    edit(session, session.app.character, **fields)
    return session


def test_several_things_are_bought_at_once_and_undone_at_once():
    session = hero_with(coins=30, gear=[])
    taps(session, "Buy", "Rapier", "Bandages", "Quantity plus 1")
    assert "That costs 55 coins" in in_sight(session.top)
    assert not can_apply(session)
    taps(session, "Remove Rapier", "Price for one minus 1", "Close")
    session = session.reloaded()
    taps(session, "Resume", "Apply")
    hero = session.app.character
    assert (hero.coins, [item.name for item in hero.gear]) == (26, ["Bandages"])
    session.call(navigation.undo)
    assert (session.app.character.coins, session.app.character.gear) == (30, ())


def test_a_search_keeps_what_is_being_bought_in_sight_and_offers_what_is_not_listed():
    session = hero_with(coins=30)
    taps(session, "Buy", "Bandages")
    session.call(editing.search, "Spyglass")
    taps(session, "Spyglass")
    assert "Also buying" in form_in_sight(session.top)
    assert "needs a price" in in_sight(session.top)
    session.call(editing.change, ["items", 1, "price"], "20")
    taps(session, "Apply")
    assert (session.app.character.coins, session.app.character.gear[-1].name) == (5, "Spyglass")


@pytest.mark.parametrize("way", [["Buy without rolling"], ["d6 shows 6", "d6 shows 6", "Apply", "Buy<"]])
def test_supply_leads_to_the_price_lists(way):
    session = hero_with(coins=5, gear=[])
    taps(session, "More moves", "Supply", *way, "Bandages", "Apply")
    assert (session.app.character.coins, session.app.character.gear[0].name) == (0, "Bandages")
    assert "What next" not in session.page


def test_loot_costs_nothing():
    session = hero_with(coins=0, gear=[])
    taps(session, "From the book", "Plate")
    assert (session.app.character.coins, session.app.character.gear[0].name) == (0, "Plate")
    assert "bribe" not in session.top


def test_a_bond_is_replaced_without_typing_and_a_level_follows(book_words):
    session = hero_with(
        xp=6, alignment="Good", bonds=["Odo owes me their life, whether they admit it or not."]
    )
    taps(session, "End of Session", "Odo owes me", "I have sworn to protect")
    assert not can_apply(session)
    taps(session, "Odo<", "Good: Defend those weaker than you.", "Apply")
    assert (session.app.character.xp, session.app.character.bonds) == (8, ("I have sworn to protect Odo.",))
    taps(session, f"Level up {session.app.character.name}")
    assert session.app.draft.action["do"] == "level_up"


def test_the_table_ends_the_session_for_the_party_less_whoever_is_left_out():
    session = sample("dungeon-world")
    first, *_ = before = party(session)
    edit(session, first, bonds=["Wren is brave."], alignment="Kind")
    session.call(navigation.go, "table")
    taps(session, "End of Session", "Wren is brave.", "Kind")
    session.call(editing.change, ["looted"], True)
    assert "Also set" not in session.top
    tap(session, f"{first.name}<")
    taps(session, "Apply")
    assert [now.xp - was.xp for was, now in zip(before, party(session), strict=True)] == [0] + [1] * len(
        before[1:]
    )
    assert party(session)[0].bonds == ("Wren is brave.",)
