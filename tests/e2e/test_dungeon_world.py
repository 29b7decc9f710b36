"""Dungeon World on a phone, from a player's and a GM's side."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.taps import control, fill, has_hp, real_dice, says, seed_dice, tap, top, unfold

HOSTILE = "<img src=x onerror=alert(1)>"
SAMPLE = "#sample=dungeon-world"


def create(page, name, class_, order, *gear):
    tap(page, "Dungeon World", "Make a character…", "Copy from paper")
    fill(page, "Name", name)
    tap(page, class_)
    for stat, score in zip(order, (16, 15, 13, 12, 9), strict=True):
        tap(page, f"{stat}: put {score} here")
    tap(page, *gear, "Create")


def roll_move(page, name, *faces):
    tap(page, name)
    real_dice(page, 6, *faces)
    tap(page, "Apply")


def follow(page, name):
    page.get_by_role("group", name="What next").get_by_role("button", name=name, exact=True).tap()


@pytest.mark.stock_browser
def test_a_fight_from_new_character_to_last_breath(page, open_app, wait_ready, axe):
    open_app(page)
    create(page, HOSTILE, "Fighter", ("STR", "CON", "DEX", "WIS", "CHA"), "Long Sword", "Scale Armor")
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    has_hp(page, 25, 25)
    expect(control(page, "INT −1 8")).to_be_visible()
    assert axe(page) == []

    tap(page, "Take damage", "5", "Apply")
    has_hp(page, 22)

    tap(page, "Take damage", "d8", "+", "1", "Piercing")
    says(page, "Damage: 1 to 8")
    assert axe(page) == []
    real_dice(page, 8, 5)
    page.reload()
    wait_ready(page)
    says(page, "d8 (5) + 1 = 6", "Armor 2 - 1 piercing = 1", "5 damage, HP 22 → 17")
    tap(page, "Apply", f"Undo: Hit on {HOSTILE}")
    has_hp(page, 22)
    tap(page, "Redo…")
    has_hp(page, 17)

    tap(page, "Take damage")
    fill(page, "Damage", "d8, 1 peircing")
    says(page, "Did you mean “piercing”?")
    expect(control(page, "Apply")).to_be_disabled()
    fill(page, "Damage", "Claw (D6 – 2 damage)")
    unfold(page, "stun, attackers")
    tap(page, "More attackers plus 1", "Add a different attack")
    fill(page, "Attack 2", "d10+1 ignores armour")
    real_dice(page, 10, 4)
    says(page, "The highest of 2 attacks is d10+1, ignores armor", "7 damage, HP 17 → 10")
    unfold(page, "Overrule")
    fill(page, "Final damage", "6")
    tap(page, "Apply")
    has_hp(page, 11)

    tap(page, "Take damage", "Hazard", "Breaks bones (d8)")
    control(page, "Ignores armor", "checkbox").check()
    real_dice(page, 8, 5)
    tap(page, "Apply", "Take damage", "d8+1, 1 piercing", "Best or worst")
    expect(control(page, "Damage", "textbox")).to_have_value("b[2d8]+1, 1 piercing")
    fill(page, "Damage", "d10")
    says(page, f"30% to drop {HOSTILE} to Last Breath")
    real_dice(page, 10, 10)
    tap(page, "Apply", "Later")
    has_hp(page, 0)

    page.reload()
    wait_ready(page)
    roll_move(page, "Last Breath", 4, 4)
    tap(page, "Accept the bargain", "Apply")
    says(page, "Stable")
    tap(page, "Heal", "d4", "+", "2", "Roll d4+2", "Apply")
    assert 3 <= int(page.get_by_role("meter", name="HP", exact=True).get_attribute("value")) <= 6
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_an_evening_through_travel_a_fight_and_camp_to_a_new_level(page, open_app, axe):
    open_app(page)
    kit = ("Hunter’s Bow", "Bundle of Arrows", "Leather Armor", "Dungeon Rations", "Bandages")
    create(page, "Ava", "Ranger", ("DEX", "CON", "WIS", "STR", "INT"), *kit)
    unfold(page, "Gear")
    tap(page, "From the book")
    control(page, "Search", "searchbox").fill("rapier")
    tap(page, "Dueling Rapier…", "Done", "New item")
    fill(page, "Name", "Old axe")
    fill(page, "Tags", "close, +1 damage, 1 weight")
    tap(page, "Apply", "Type the coins")
    fill(page, "Coins", "500")
    tap(page, "Save")
    says(page, "Weight 12 of 11, encumbered")

    # The road: a miss under too much weight marks XP.
    tap(page, "More moves", "Undertake a Perilous Journey…")
    says(page, "WIS +1, encumbered -1")
    real_dice(page, 6, 3, 3)
    tap(page, "Apply")
    follow(page, "Eat a ration")
    tap(page, "Apply", "Coins minus 1")
    says(page, "1 of 8 XP", "Weight 11 of 11")
    expect(control(page, "Use (4): Dungeon Rations")).to_be_visible()

    # The fight: each move leads to its damage, with that weapon's tags and no other's.
    roll_move(page, "Volley", 3, 3)
    assert axe(page) == []
    follow(page, "Spend 1 ammo: Bundle of Arrows")
    real_dice(page, 8, 6)
    says(page, "Read out: 6 damage.", "Bundle of Arrows: ammo 3 → 2")
    tap(page, "Apply")
    unfold(page, "Modifiers")
    tap(page, "Forward plus 1", "Hack and Slash")
    control(page, "Bonus to this roll", "textbox").press_sequentially("7")
    tap(page, "Roll 2d6+10")
    says(page, "DEX +2, forward +1, bonus +7", "+1 forward is spent")
    tap(page, "Apply")
    follow(page, "+1d6, and be attacked")
    real_dice(page, 8, 4)
    real_dice(page, 6, 2)
    says(page, "Read out: 6 damage, 1 piercing.")
    tap(page, "Apply", "Deal damage")
    expect(control(page, "Dueling Rapier")).to_have_attribute("aria-pressed", "true")
    tap(page, "Old axe")
    real_dice(page, 8, 4)
    says(page, "Read out: 5 damage.")
    tap(page, "Apply")

    roll_move(page, "Defend", 6, 6)
    tap(page, "Take damage", "9", "Spend Ava’s hold (3)")
    says(page, "Defend halves 9 to 4", "Defend hold 3 → 2")
    tap(page, "Apply", "Take damage", "1", "8", "Apply", "Take damage", "9")
    unfold(page, "stun, attackers")
    unfold(page, "Cancel the hit")
    tap(page, "Leather Armor")
    assert axe(page) == []
    tap(page, "Apply")
    has_hp(page, 3, 23)
    expect(control(page, "Armor 0")).to_be_visible()

    unfold(page, "Conditions")
    tap(page, "Shaky (DEX)", "Lasting injuries", "Add injury")
    fill(page, "Injury 1", "broken sword arm")
    tap(page, "Save", "DEX +1…")
    says(page, "DEX +2, shaky -1", "broken sword arm. Acting may need Defy Danger")
    tap(page, "Cancel")

    # Camp, and a new level.
    tap(page, "Heal", "Bandages (3)", "Apply", "Heal", "Make Camp")
    says(page, "HP 7 → 18", "Dungeon Rations: uses 4 → 3")
    tap(page, "Apply")
    unfold(page, "XP and rest")
    tap(page, *["XP plus 1"] * 9)
    control(page, "Level up").first.tap()
    tap(page, "Constitution 15…", "Apply")
    has_hp(page, 19, 24)
    says(page, "Level 2 ranger", "2 of 9 XP")
    tap(page, "Recover", "Days of rest plus 1")
    control(page, "In a healer’s care", "checkbox").check()
    tap(page, "Apply")
    has_hp(page, 24)
    expect(control(page, "Shaky (DEX)")).to_have_attribute("aria-pressed", "false")
    unfold(page, "Bonds and story")
    tap(page, "Edit bonds", "Add bond")
    fill(page, "Bond 1", "Bo owes me a bow")
    tap(page, "Save")
    says(page, "Bo owes me a bow")


def test_spells_bonuses_stun_and_a_custom_class(page, open_app, axe):
    open_app(page, SAMPLE)
    tap(page, "Wren", "Edit")
    fill(page, "HP", "7")
    tap(page, "Save")
    expect(page.get_by_role("heading", name="Wren")).to_be_visible()
    has_hp(page, 7, 21)

    tap(page, "Isaude")
    tap(page, "Cast Magic Missile")
    real_dice(page, 6, 3, 3)
    tap(page, "Lose the spell", "Apply")
    follow(page, "Deal 2d4")
    real_dice(page, 4, 4, 3)
    says(page, "6 damage, HP 10 → 4")
    tap(page, "Apply")
    expect(control(page, "Cast Magic Missile")).to_have_count(0)
    unfold(page, "bonus, hireling")
    tap(page, "New move…")
    fill(page, "Name", "Mend")
    fill(page, "Healing", "1d8")
    tap(page, "Apply")
    unfold(page, "Your moves")
    tap(page, "Use: Mend", "Apply")
    follow(page, "Heal 1d8")
    tap(page, "Wren")
    real_dice(page, 8, 8)
    says(page, "HP 7 → 15")
    tap(page, "Apply", "Edit Mend…", "Remove")
    expect(control(page, "Edit Mend…")).to_have_count(0)

    tap(page, "New bonus…")
    fill(page, "Name", "Ward")
    tap(page, "Armor plus 1")
    control(page, "One use", "checkbox").check()
    tap(page, "Apply", "Armor 1")
    says(page, "Ward")
    tap(page, "Close", "Take damage", "4")
    unfold(page, "stun, attackers")
    control(page, "Stun damage", "checkbox").check()
    tap(page, "Apply")
    has_hp(page, 6)
    says(page, "you must Defy Danger to act")
    expect(control(page, "Ward")).to_have_attribute("aria-pressed", "false")
    assert axe(page) == []
    seed_dice(page)
    tap(page, "Clear the stun", "Apply", "New character", "Cleric", "Human…", "Surprise me with the rest")
    expect(control(page, "Create")).to_be_enabled()
    assert axe(page) == []
    tap(page, "Custom")
    fill(page, "Name", "W" * 60)
    fill(page, "Class name", "Witch")
    fill(page, "Base HP", "5")
    fill(page, "Damage", "d12")
    assert axe(page) == []
    tap(page, "Create")
    says(page, "Level 1 Witch", "d12")
    has_hp(page, 18, 18)  # The scores came along from the playbook's form.

    page.set_viewport_size({"width": 320, "height": 640})
    for name in ("W" * 60, "Wren"):
        tap(page, name)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_gm_uses_the_books_monsters(page, open_app):
    open_app(page, SAMPLE)
    tap(page, "Table")
    for search, entry in (("orkaster", "Goblin Orkaster…"), ("tarrasque", "The Tarrasque…")):
        tap(page, "Add foes")
        control(page, "Search", "searchbox").fill(search)
        tap(page, entry)
    says(page, "The book gives it no figures")
    tap(page, "Add")
    says(page, "No statistics")
    tap(page, "Goblin Orkaster…")
    says(page, "Acid orb (d10+1 damage ignores armor) Near, Far")

    for name in ("Barrow Hound", "Goblin Orkaster"):
        control(page, f"Select {name}", "checkbox").check()
    tap(page, "Attack", "Brannoc")
    real_dice(page, 10, 5)
    says(page, "The highest attack is Goblin Orkaster’s Acid orb", "7 damage, HP 19 → 12")
    tap(page, "Apply")

    tap(page, "Select Wren", "Select Barrow Hound", role="checkbox")
    tap(page, "Attack")
    real_dice(page, 8, 3)
    says(page, "4 damage, HP 21 → 17")
    tap(page, "Cancel", "Clear the selection")

    control(page, "Select Brannoc", "checkbox").check()
    tap(page, "Attack", "Goblin Orkaster")
    expect(control(page, "Roll d10+1")).to_be_visible()
    real_dice(page, 10, 10)
    expect(top(page).get_by_role("status")).to_have_text(re.compile("^11 damage"))
