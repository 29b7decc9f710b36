from playwright.sync_api import expect

from tests.e2e.taps import control, fill, has_hp, real_dice, says, tap, top


def test_a_player_alone_and_then_a_locked_door(shared_page):
    page = shared_page()
    tap(page, "Roll 1", "Make a character…")
    fill(page, "Name", "Ava")
    page.get_by_role("group", name="Physical").get_by_role("button", name="3").tap()
    tap(page, "Add to Skills")
    fill(page, "Skills 1", "Boxing")
    tap(page, "Add to Items")
    fill(page, "Items 1", "Crowbar")
    tap(page, "Crowbar: Dice plus 1", "Create", "Boost Points plus 1")

    # An attack on nobody in particular gives the number to read out.
    tap(page, "Attack", "Boxing 1 die")
    expect(top(page)).to_contain_text("52% to roll a 1")
    tap(page, "Crowbar 2 dice")
    expect(top(page)).to_contain_text("67% to roll a 1")
    real_dice(page, 6, 4, 1, 1, 6, 2, 3)
    expect(top(page)).to_contain_text("The opponent loses 6 HP")
    tap(page, "Apply")

    tap(page, "Take damage", "5")
    tap(page, "Success", "Apply")
    has_hp(page, 6)

    tap(page, "Heal")
    expect(control(page, "Ava")).to_have_attribute("aria-pressed", "true")
    real_dice(page, 6, 2, 3)
    tap(page, "Apply")
    expect(page.get_by_text("Treated so far: Ava")).to_be_visible()
    tap(page, "Heal", "Be healed by someone instead", "2")
    expect(top(page)).to_contain_text("has been treated this scene")
    expect(control(page, "Apply")).to_be_disabled()
    tap(page, "Cancel", "New scene", "Be healed", "1", "Apply")
    has_hp(page, 7)

    tap(page, "Take damage", "9", "No roll", "Social")
    expect(top(page)).to_contain_text("Boost Points 1 → 0")
    tap(page, "Apply")
    expect(page.get_by_text("Knocked out", exact=True)).to_be_visible()
    control(page, "Long rest").first.tap()
    tap(page, "Apply")
    has_hp(page, 8)

    tap(page, "Table", "Add foes", "Make your own")
    fill(page, "Name", "Locked door")
    fill(page, "Max HP", "3")
    tap(page, "Add")
    expect(page.get_by_text("Round 1")).to_have_count(0)
    tap(page, "Attack", "Locked door")
    real_dice(page, 6, 1, 5, 5)
    tap(page, "Apply")
    expect(control(page, "Locked door…")).to_contain_text("Defeated")


def test_a_step_leads_to_its_ruling_which_affects_later_actions(shared_page):
    page = shared_page("sample=roll-1")
    for healer in ("Juno Park", "Sable"):
        tap(page, healer, "Heal", "Dr. Imre Voss")
        if healer == "Juno Park":
            real_dice(page, 6, 2, 2)
            control(page, "ruling").first.tap()
            expect(control(page, "Once, whoever tries (default)")).to_have_attribute("aria-pressed", "true")
            tap(page, "Once by each healer", "Done")
        else:
            real_dice(page, 6, 1, 2)
        tap(page, "Apply")
    tap(page, "Dr. Imre Voss")
    has_hp(page, 7)


def test_a_selected_opponent_is_attacked_and_never_rolls(shared_page):
    page = shared_page("sample=roll-1")
    tap(page, "Table", "Select all foes", "Attack", "Juno Park", "Boxing…", "Success")
    says(page, "6 damage, HP 12 → 6")
