from playwright.sync_api import expect

from tests.e2e.taps import control, fill, real_dice, says, tap, top, unfold


def has_dice(page, held, unhurt=4):
    expect(page.get_by_role("img", name=f"Core dice {held} of {unhurt}")).to_be_visible()


def test_a_player_alone_from_a_scratch_to_a_mortal_blow_and_back(shared_page, wait_ready, axe):
    page = shared_page()
    tap(page, "Go Action Fun Time", "Make a character…")
    fill(page, "Name", "Ava")
    tap(page, "EN plus 1", "Willpower minus 1")
    unfold(page, "Talents, skills")
    tap(page, "Add to Skills")
    fill(page, "Skills 1", "Dodge")
    tap(page, "Dodge: Adjustment plus 1", "Create")
    expect(page.get_by_role("group", name="Damage Divisor")).to_contain_text("÷ 5")
    expect(page.get_by_role("definition")).to_have_text(["11by EN", "9by Willpower", "10by Maturity"])

    tap(page, "Take damage", "7", "Apply")
    has_dice(page, 3)
    expect(page.get_by_role("group", name="Damage Divisor")).to_contain_text("÷ 4")

    # The damage shows first, with a warning while the spread is fatal.
    tap(page, "Take damage", "1", "6")
    says(page, "4 dice of damage", "This kills Ava. Move 2 more")
    tap(page, "Move 1 to ST", "Move 1 to DX")
    expect(top(page)).not_to_contain_text("This kills")
    expect(control(page, "Apply")).to_be_disabled()
    assert axe(page) == []
    page.reload()
    wait_ready(page)
    page.get_by_role("group", name="Which stat does Ava lose").get_by_role("button", name="DX").tap()
    says(page, "mortal blow", "Lost for good: DX -1 → -2", "Unconscious for 4 minutes")
    tap(page, "Apply")
    has_dice(page, 1)
    assert axe(page) == []
    tap(page, "Wake up", "Apply")

    # Three dice at 3 days each, then two stat points at 12.
    says(page, "33 days to full recovery")
    tap(page, "Heal", "A week", "Apply")
    has_dice(page, 3)
    says(page, "26 days to full recovery")
    tap(page, "New episode", "DX", "Apply")
    has_dice(page, 4)
    expect(control(page, "DX −1")).to_be_visible()
    tap(page, "Heal", "Be healed by someone instead", "ST", "Apply")
    says(page, "Nothing to heal")

    tap(page, "Take damage", "Roll it", "2", "2")
    unfold(page, "Adjust the defence")
    tap(page, "Dodge +1")
    says(page, "% to deal Ava a knock-out blow")
    real_dice(page, 6, 1, 1, 2, 2)
    tap(page, "Broken limb", "Apply")
    has_dice(page, 1)
    tap(page, "Clear broken limb", "Undo…", "Undo…")

    tap(page, "Take damage", "5", "Mental", "Energy", "Move 1 to Willpower", "Apply")
    says(page, "8 days to full recovery")

    tap(page, "Plot Points minus 1", "Attack")
    unfold(page, "Work out the damage")
    fill(page, "Their defence", "9")
    fill(page, "Their Divisor", "3")
    real_dice(page, 6, 6, 5, 4, 1)
    says(page, "2 dice of damage")
    tap(page, "Apply", "Dodge +1")
    real_dice(page, 6, 1, 2, 3, 4)
    says(page, "Total 11")


def test_a_gm_rolls_both_sides_and_hits_several(shared_page, axe):
    page = shared_page("sample=go-action-fun-time")
    tap(page, "Attack", "Fencing +3", "Moon Goon")
    says(page, "% to kill Moon Goon")
    real_dice(page, 6, 4, 4, 3, 3, 5, 3, 3)
    says(page, "Attack 17 against defence 11", "knock-out blow")
    tap(page, "Apply", "Take damage", "Roll it", "Baron Umbra 5d6+4")
    says(page, "% to deal Captain Marigold a mortal blow", "rather than die")
    tap(page, "Roll attack and defence", "Cancel", "Table")
    assert axe(page) == []

    tap(page, "Select Captain Marigold", "Select Pip Quasar", role="checkbox")
    tap(page, "Hit", "2", "0")
    for name, points, lost in (("Captain Marigold", 1, "ST"), ("Pip Quasar", 2, "EN")):
        spread = page.get_by_role("group", name=f"Where {name}’s damage goes")
        for _ in range(points):
            spread.get_by_role("button", name="Move 1 to DX").tap()
        losses = page.get_by_role("group", name=f"{name} loses a point for good from")
        losses.get_by_role("button", name=lost, exact=True).tap()
    page.get_by_role("group", name="For Pip Quasar").get_by_role("button", name="Disarmed").tap()
    assert axe(page) == []
    says(page, "Consequence: disarmed", "Unconscious for")
    says(page, "Lost for good: ST 1 → 0", "Lost for good: EN 0 → -1")
    tap(page, "Apply", "End round")
    expect(page.get_by_role("img", name="Core dice 1 of 4")).to_have_count(2)
    says(page, "Round 2")

    tap(page, "Add foes", "Make your own")
    fill(page, "Name", "Robot")
    tap(page, "Size plus 1", "Add")
    expect(control(page, "Robot…")).to_contain_text("Divisor 4")
