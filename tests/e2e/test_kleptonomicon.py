"""The Kleptonomicon on a phone."""

from playwright.sync_api import expect

from tests.e2e.taps import control, fill, real_dice, says, tap, top, unfold

SAMPLE = "#sample=kleptonomicon"
PIM, ODA, WICK = "Pim Larkspur", "Oda Brannock", "Wick"


def expect_layers(page, shield, health, vitality):
    layers = page.get_by_role("region", name="Shield, Health and Vitality")
    for text in (f"Shield {shield}", f"Health {health} /", f"Vitality {vitality} /"):
        expect(layers).to_contain_text(text)


def stands_at(page, text):
    expect(page.locator("[aria-current=step]")).to_contain_text(text)


def switch(page, name):
    control(page, name, "checkbox").click()


def group(page, name):
    return top(page).get_by_role("group", name=name, exact=True)


def test_hits_tests_and_rest(shared_page, axe):
    page = shared_page(SAMPLE)
    expect_layers(page, 2, 12, 5)
    assert axe(page) == []
    tap(page, "Take damage", "3", "Apply")
    expect_layers(page, 0, 11, 5)

    tap(page, "Take damage", "9", "Fluid", "Caustic")
    says(page, "seeps in")
    says(page, "Resists Caustic: half of 9 is 4")
    tap(page, "True")
    says(page, "Health 11 → 2")
    tap(page, "Cold grasp d10+3")
    says(page, "cost Pim Larkspur Vitality")
    switch(page, "Dodge an Ability, for a Dodge Point")
    says(page, "score Mixed")
    assert axe(page) == []
    real_dice(page, 10, 9, 4)
    says(page, "A Mixed Dodge takes off 6: 12 → 6")
    tap(page, "Apply")
    expect(control(page, "Dodge Points 0 of 1", "img")).to_be_visible()

    tap(page, "Rest", "1d10 Health")
    real_dice(page, 10, 4)
    tap(page, "Apply", "Gain Shield", "4", "Apply", "Take damage", "1", "2", "Apply")
    expect_layers(page, 0, 1, 4)
    tap(page, "Heal", "1", "Vitality", "Apply")
    expect_layers(page, 0, 1, 5)

    tap(page, "Rogue +3", "Advantages plus 1")
    says(page, "succeed critically")
    real_dice(page, 10, 2, 10)
    real_dice(page, 2, 1)
    expect(top(page).get_by_role("status")).to_contain_text("Critical failure")
    tap(page, "Apply", "Stiletto…", "Vault wraith")
    real_dice(page, 10, 8)
    says(page, "Health 20 → 16")
    tap(page, "Apply", "Condition", "Stunned", "Lasts for Turns plus 1", "Apply")
    says(page, "1 for 1 more Turn")
    tap(page, "End Turn")
    says(page, "Stunned ends")
    tap(page, "Apply")
    unfold(page, "Help others")
    tap(page, "End the Episode", "Apply")
    expect_layers(page, 1, 12, 5)


def test_falls_and_traps_in_a_party(shared_page, wait_ready, axe):
    page = shared_page(SAMPLE)
    tap(page, "Fall", "2", "3", "0", "Apply", "Shorten the fall", "1", "2", "2", "Apply")
    says(page, "A whole Turn to act, then 100u further down")
    control(page, "End Turn").first.tap()
    tap(page, "Apply")
    page.reload()
    wait_ready(page)
    says(page, "1 Beat to act, then the landing: 100")
    stands_at(page, "100u down, 8u to go")
    assert axe(page) == []
    tap(page, "End Turn and land", "Apply")
    expect_layers(page, 0, 0, 0)
    tap(page, "Undo…", "Stop safely", "Apply", "Fall", "1", "3", "Apply", "Be caught", ODA)
    says(page, "Resists Solid: half of 6 is 3")
    tap(page, "Apply")
    expect_layers(page, 0, 8, 5)

    tap(page, "Trap", ODA, WICK)
    unfold(page, "What it does")
    fill(page, "Damage on a failed Save", "d6+2")
    fill(page, "Damage on a passed Save", "1")
    assert axe(page) == []
    real_dice(page, 10, 6, 5)
    says(page, "A tie goes to whoever was listed first")
    tap(page, "Apply", "Change the order")
    group(page, "First").get_by_role("button", name=WICK).tap()
    tap(page, "Apply")
    stands_at(page, "Wick’s rescue Turn")
    tap(page, "Wick's rescue")
    unfold(page, "The GM asks for a roll")
    tap(page, "Mage +3")
    real_dice(page, 10, 4)
    tap(page, "Apply")
    says(page, "Edge Save with 1 Advantage")
    tap(page, ODA)
    says(page, "Stunned")
    tap(page, f"Rescue {PIM}", "Push clear")
    switch(page, "Movement to get out again")
    tap(page, "Apply", "Roll the Save")
    says(page, "pass the Save")
    real_dice(page, 10, 2)
    real_dice(page, 6, 6)
    tap(page, "Apply")
    expect_layers(page, 0, 4, 6)

    tap(page, "Trap", "Encounter")
    fill(page, "The way out", "Drop the maul")
    tap(
        page,
        "Apply",
        "Drop the maul",
        "Apply",
        "Undo…",
        "End Turn now",
        "Apply",
        "I am helped",
        WICK,
        "Apply",
    )
    stands_at(page, "allies try a rescue")
    tap(page, "Table", "End round")
    says(page, f"The trap closes on {ODA}")
    tap(page, "Apply", "Roll the Save")
    fill(page, "Damage on a failed Save", "6")
    real_dice(page, 10, 1, 7)
    expect(top(page).get_by_role("status")).to_contain_text("Save passed")
    tap(page, "Apply")
    assert axe(page) == []


def test_a_player_alone(shared_page):
    page = shared_page()
    tap(page, "The Kleptonomicon…", "Make a character…")
    fill(page, "Name", "Tamsin")
    unfold(page, "Defenses")
    group(page, "Resists").get_by_role("button", name="Fire").tap()
    tap(page, "Add to Weaknesses")
    control(page, "Weaknesses 1", "combobox").select_option("blunt")
    tap(page, "Create")
    says(page, "Resists Fire · Weak to Blunt +1")
    tap(page, "Take damage", "d6", "Fluid", "Fire")
    real_dice(page, 6, 1)
    tap(page, "Apply", "Take damage", "Fluid/Fire d6")
    says(page, "Damage: 0 to 3")
    tap(page, "Cancel", "Deal damage", "7", "Ethereal")
    says(page, "Read out: 7 Ethereal damage")
    tap(page, "Apply", "Fall", "6", "Apply", "Be caught")
    says(page, "Read out to the catcher: 3")
    tap(page, "Apply")
    expect_layers(page, 0, 8, 5)
    unfold(page, "Help others")
    tap(page, "Catch someone", "4", "Apply")
    expect_layers(page, 0, 5, 5)
    tap(page, "Trap", "Apply")
    says(page, "Surprised")
    tap(page, "I am helped", "Apply", "Close the trap")
    fill(page, "Damage on a failed Save", "4")
    real_dice(page, 10, 3, 5)
    tap(page, "Apply")
    expect_layers(page, 0, 1, 5)
    expect(page.get_by_text("Surprised", exact=True)).to_have_count(0)
