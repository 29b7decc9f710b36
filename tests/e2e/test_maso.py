from playwright.sync_api import expect

from tests.e2e.taps import control, fill, has_hp, real_dice, says, tap, unfold


def test_a_player_alone_from_the_first_hit_to_the_last_wound(shared_page, wait_ready, axe):
    page = shared_page()
    tap(page, "M.A.S.O", "Make a character…")
    fill(page, "Name", "Ava")
    page.get_by_role("group", name="Body").get_by_role("button", name="3").tap()
    tap(page, "Kevlar 3", "Add weapon")
    fill(page, "Weapon", "Rifle")
    fill(page, "Damage", "2d6")
    tap(page, "Create", "Take damage", "5", "Apply")
    has_hp(page, 13)

    tap(page, "Take damage", "3", "d6", "Penetration plus 1")
    says(page, "9% to give Ava an Injury")
    real_dice(page, 6, 6, 5, 5)
    tap(page, "Fractured torso", "HP lost on a reset plus 1")
    assert axe(page) == []
    tap(page, "Apply")
    has_hp(page, 14)
    expect(page.get_by_role("img", name="Fractured torso")).to_be_visible()
    says(page, "Cannot carry heavy loads")

    tap(page, "Take damage", "3d6, pen 1")
    says(page, "5% to give Ava an Injury")
    tap(page, "Cancel")

    # The penalty reaches the roll by itself.
    tap(page, "Dash", "Attack")
    says(page, "Pain -5", "cannot hit while in Pain")
    tap(page, "Cancel", "Pain", "Attack")
    real_dice(page, 6, 4, 5, 6, 2, 2)
    says(page, "4 damage, and a critical")
    tap(page, "Apply", "Overload", "Dash")
    says(page, "cannot Dash while Overloaded")
    tap(page, "Overloaded")

    # An Injury that is put off waits, also through a reload.
    tap(page, "Take damage", "2", "0", "Apply", "Later")
    page.reload()
    wait_ready(page)
    tap(page, "Pick the Injury", "Concussed", "Apply", "Stay down", "Apply", "Bleeding", "End round 1")
    real_dice(page, 3, 2)
    tap(page, "Apply")
    has_hp(page, 13)
    assert axe(page) == []

    tap(page, "Take damage", "2", "0", "Gutshot", "Apply")
    says(page, "Defy Death now")
    tap(page, "Defy Death")
    says(page, "cannot succeed while Concussed")
    real_dice(page, 6, 6, 6, 6)
    control(page, "A Curse instead of a Wound", "checkbox").check()
    fill(page, "In words", "Static")
    tap(page, "Apply", "Curse 1: Static…", "It takes hold")
    expect(control(page, "Curse 1: Static (taken hold)")).to_be_visible()

    tap(page, "Heal", "Concussed", "Apply")
    control(page, "Defy Death").first.tap()
    real_dice(page, 6, 4, 4, 4)
    says(page, "Success: back up")
    tap(page, "Apply", "Wound 1: empty", "Apply", "Wound 1: Wound", "Describe")
    fill(page, "Wound 1, in words", "Collapsed lung")
    tap(page, "Apply", "Wound 1: Collapsed lung", "Heal with long-term care", "Undo…")

    tap(page, "Take damage", "A vehicle-scale round instead", "Apply", "Defy Death")
    says(page, "% to die")
    real_dice(page, 6, 1, 1, 2)
    tap(page, "Apply")
    expect(page.get_by_text("Dead", exact=True)).to_be_visible()


def test_a_squad_fights_bleeds_and_is_patched_up(shared_page, axe):
    page = shared_page("sample=maso")
    tap(page, "Attack", "Dock Raider")
    says(page, "% to hit", "% to give Dock Raider an Injury")
    real_dice(page, 6, 6, 5, 2, 5, 5)
    tap(page, "Fractured legs", "Apply", "Wits 1 check")
    says(page, "14% to roll a critical")
    tap(page, "Cancel", "Table", "End round")
    real_dice(page, 3, 3)
    says(page, "Wren Takacs bleeds 3")
    tap(page, "Apply")
    assert axe(page) == []

    tap(page, "Select Sgt. Oyelaran", "Select Doc Halloran", role="checkbox")
    tap(page, "Hit", "Shotgun 3d6")
    real_dice(page, 6, 1, 2, 3)
    says(page, "HP 20 → 18", "HP 10 → 6")
    tap(page, "Apply", "Sheet", "Wren Takacs", "Heal", "4", "Bleeding", "Use Doc Halloran’s kit…")
    says(page, "kit 20 → 1")
    tap(page, "Points to clear it minus 1", "Apply")
    has_hp(page, 10)
    tap(page, "Injury 1: Fractured arms", "Clear this Injury…")
    expect(page.get_by_role("img", name="No fractures")).to_be_visible()

    tap(page, "Doc Halloran")
    unfold(page, "Medical kit")
    tap(page, "New first aid kit", "Use the kit")
    fill(page, "HP to restore", "9")
    says(page, "kit 22 → 18")
    tap(page, "Apply")
    has_hp(page, 10)
