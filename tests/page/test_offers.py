"""One thing leads to the next: an offer stays until it is answered, and no draft outlives its subject."""

import random

import pytest

from pyrules.dice import RandomDice
from pyrules.games import BUILT_IN
from tests.page.browserless import sample, tap
from tests.page.player import WEIGHTS, handler_of, random_call
from web.app.state import drafting, navigation
from web.app.state.app import App

GEAR = [
    {"name": "Dagger", "tags": "hand, thrown, near"},
    {"name": "Spear", "tags": "reach, thrown, near"},
    {"name": "Sword", "tags": "close, +1 damage"},
    {"name": "Bow", "tags": "near, far"},
    {"name": "Arrows", "tags": "3 ammo"},
]


@pytest.fixture
def hero():
    session = sample("dungeon-world")
    changes = {
        "gear": GEAR,
        "weapon": "Sword",
        "str": 10,
        "dex": 10,
        "bonuses": [{"name": "Rage", "damage": "+1", "on": False}],
    }
    do(session, "edit", set=changes | {"spells": [{"name": "Missile", "damage": "2d4"}], "int": 10})
    return session


def do(session, action, **parameters):
    assert (
        session.call(drafting.perform, {"do": action, "who": session.app.character.id, **parameters}) is None
    )


def move(session, name, total, **parameters):
    do(session, "move", name=name, **parameters)
    session.call(drafting.enter_face, total // 2)
    session.call(drafting.enter_face, total - total // 2)
    assert session.call(drafting.apply) is None


def docks(session, role):
    (call,) = [call for _, call, tag in session.controls() if f"id='bar-{role}'" in tag]
    session.call(*call)
    return session.app.draft.action


def offered(session):
    return [way.label for offer in drafting.standing_offers(session.app) for way in offer.ways]


def finish(session):
    session.call(drafting.roll)
    assert session.call(drafting.apply) is None


@pytest.mark.parametrize(
    ("name", "chosen", "rolls"),
    [
        ("Volley", {}, {"weapon": "Bow"}),
        ("Missile", {}, {"weapon": "", "instead": "2d4"}),
        ("Hack and Slash", {"weapon": "Spear"}, {"weapon": "Spear"}),
    ],
)
def test_the_docks_deal_damage_is_the_one_that_the_move_offered(hero, name, chosen, rolls):
    move(hero, name, 10, **chosen)
    assert rolls.items() <= docks(hero, "deal").items()
    finish(hero)
    assert offered(hero) == []


def test_hack_and_slash_goes_back_to_the_sword_after_a_volley(hero):
    for name, weapon in (("Hack and Slash", "Sword"), ("Volley", "Bow"), ("Hack and Slash", "Sword")):
        move(hero, name, 10)
        assert docks(hero, "deal")["weapon"] == weapon
        finish(hero)


def test_the_ways_to_take_an_offer_can_be_changed_in_its_form(hero):
    move(hero, "Volley", 8)
    docks(hero, "deal")
    hero.call(drafting.enter_face, 7)
    tap(hero, "Take -1d6 damage")
    assert str(hero.outcome.pending.expression) == "d10-d6"
    tap(hero, "Spend 1 ammo")
    tap(hero, "Apply")
    assert (hero.app.store.history.done[-1].headline, hero.app.character.item("Arrows").left) == (
        "7 damage",
        2,
    )


def test_another_way_of_a_rolled_offer_keeps_its_dice(hero):
    move(hero, "Volley", 8)
    tap(hero, "Move into danger")
    hero.call(drafting.enter_face, 7)
    hero.call(App.close)
    tap(hero, "Take -1d6 damage")
    assert (str(hero.outcome.pending.expression), hero.outcome.pending.die.after) == ("d10-d6", (7,))


def test_a_seven_to_nine_offers_both_blows_in_either_order(hero):
    move(hero, "Hack and Slash", 8)
    assert offered(hero) == ["Deal damage", "Take their attack"]
    for key in ("Take their attack", "3<", "Apply", "Rage"):
        tap(hero, key)
    assert offered(hero) == ["Deal damage"]
    docks(hero, "deal")
    finish(hero)
    assert offered(hero) == []
    hero.call(navigation.undo)
    assert "aria-label='What next'" in hero.reloaded().page


def test_the_extra_d6_is_followed_by_their_attack(hero):
    move(hero, "Hack and Slash", 11)
    tap(hero, "+1d6, and be attacked")
    finish(hero)
    assert offered(hero) == ["Take their attack"]


def test_a_dismissed_offer_stays_dismissed(hero):
    move(hero, "Hack and Slash", 8)
    tap(hero, "None of these")
    hero = hero.reloaded()
    assert (offered(hero), docks(hero, "deal").get("exposed"), hero.app.draft.offer) == ([], None, "")


def test_after_another_move_deal_damage_is_the_weapon_again_and_the_offer_still_stands(hero):
    move(hero, "Missile", 12)
    move(hero, "Defend", 12)
    assert (docks(hero, "deal")["weapon"], offered(hero)) == ("Sword", ["Deal 2d4"])
    hero.call(drafting.swap, {"do": "end_fight"})
    hero.call(drafting.apply)
    assert offered(hero) == []


def test_an_offer_that_the_rules_would_refuse_does_not_block_deal_damage(hero):
    move(hero, "Hack and Slash", 12)
    do(hero, "set_entry", list="gear", name="Sword", remove=True)
    docks(hero, "deal")
    assert hero.outcome.pending


def test_doing_the_offered_thing_by_its_own_button_takes_the_offer(hero):
    do(hero, "set_entry", list="gear", set={"name": "Rations", "tags": "ration, 5 uses"})
    move(hero, "Undertake a Perilous Journey", 12)
    assert offered(hero) == ["Eat a ration"]
    tap(hero, "Use (5): Rations")
    assert offered(hero) == []


def test_a_pile_of_offers_is_dismissed_in_one_tap(hero):
    for _ in range(3):
        move(hero, "Hack and Slash", 8)
    tap(hero, "Dismiss all 3")
    assert offered(hero) == []


def test_dismissing_an_offer_keeps_the_dice_that_were_rolled_for_it(hero):
    move(hero, "Hack and Slash", 12)
    docks(hero, "deal")
    hero.call(drafting.enter_face, 1)
    hero.call(App.close)
    tap(hero, "None of these")
    docks(hero, "deal")
    assert [roll.faces for roll in hero.outcome.rolls] == [(1,)]


def test_a_second_hit_is_not_the_offered_one_that_waits(hero):
    move(hero, "Hack and Slash", 8)
    for key in ("Take damage", "d8<", "Roll d8", "Close", "Take damage"):
        tap(hero, key)
    assert (hero.app.draft.offer, hero.app.draft.faces) == ("", {})


def test_last_breath_is_no_longer_unfinished_once_healed_and_undo_brings_its_dice_back(hero):
    do(hero, "take_damage", damage=99)
    tap(hero, "Last Breath")
    hero.call(drafting.enter_face, 1)
    hero.call(App.close)
    do(hero, "heal", amount=3)
    assert "Unfinished" not in hero.page
    assert "no longer applies" in hero.page
    do(hero, "take_damage", damage=99)
    hero = hero.reloaded()
    assert "Unfinished" not in hero.page
    hero.call(navigation.undo)
    hero.call(navigation.undo)
    tap(hero, "Last Breath")
    assert hero.outcome.pending.die.after == (1,)


def test_a_hit_goes_on_without_a_victim_who_has_left_and_ends_with_the_last():
    session = sample("dungeon-world")
    *_, first, second = session.app.table.characters
    session.call(drafting.begin, {"do": "take_damage", "who": [first, second], "damage": "d8"})
    session.call(drafting.roll)
    session.call(App.close)
    session.call(drafting.perform, {"do": "remove", "who": first})
    tap(session, "Resume")
    assert session.outcome.complete
    session.call(App.close)
    session.call(drafting.perform, {"do": "remove", "who": second})
    assert session.app.drafts == {}


def test_a_draft_about_someone_who_was_never_saved_is_not_shown():
    session = sample("maso")
    key = f"scarsheet:table:{session.app.table.id}"
    before = session.device.data[key]
    session.call(drafting.perform, {"do": "add", "set": {"name": "Zed"}})
    do(session, "take_hit", damage="d6")
    session.call(drafting.roll)
    session.device.data[key] = before
    assert session.reloaded().app.drafts == {}


def eager(call):
    """Moves, offers and Undo come up often."""
    name, text = handler_of(call), str(call)
    leads_on = "Hack and Slash" in text or "Volley" in text or name == "dismiss_offers" or "/" in text[-5:]
    return 12 if leads_on or name == "undo" else {"App.close": 6}.get(name) or WEIGHTS.get(name, 1)


@pytest.mark.parametrize("game", BUILT_IN)
def test_in_random_play_offers_stand_until_answered_and_drafts_have_a_subject(game, monkeypatch):
    chance, dice, session = random.Random(5), RandomDice(5), sample(game)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    turned_down, seen = set(), 0
    for step in range(1, 301):
        call = random_call(session, chance, eager)
        turned_down |= set(call[1:]) if handler_of(call) == "dismiss_offers" else set()
        session.call(*call)
        if step % 50 == 0:
            session.device.room = 10**9  # What was not saved would rightly be gone after a reload.
            session.app.store.storage.retry()
            session = session.reloaded()
            session.device.room = session.device.used() if step == 250 else 10**9
        app, done = session.app, session.app.store.history.done
        living = {id_ for id_, one in app.table.characters.items() if not one.is_out()}
        made = {
            (entry.id, offer.action["do"], offer.action["who"])
            for entry in done
            for offer in entry.read_offers()
        }
        standing = {
            (one.source.id, one.ways[0].action["do"], *one.who): one.id
            for one in drafting.standing_offers(app)
        }
        ends = [at for at, entry in enumerate(done) if entry.action["do"] == "end_fight"]
        lapsed = {entry.id for entry in done[: max(ends, default=0)]}
        for source, action, who in made - standing.keys():
            answers = {entry.offer for entry in done} | turned_down
            assert (
                who not in living or source in lapsed or any(answer.startswith(source) for answer in answers)
            ), (action, call)
        assert turned_down.isdisjoint(standing.values())
        if not app.screen.selected and app.character and any(key[2] == app.character.id for key in standing):
            assert "aria-label='What next'" in session.page
        for draft in app.drafts.values():
            assert not draft.who or app.table.characters.keys() & set(draft.who), call
            assert "There is no character" not in str(draft.preview(app.table))[:60], call
            assert not draft.offer or draft.offer in standing.values(), call
        if app.character and app.ui.tab == "sheet":
            assert all(
                prompt.text.replace("'", "&#39;") in session.page
                for prompt in app.table.prompts(app.character)
            )
        seen += len(standing) + len(app.drafts)
    assert seen > 30
