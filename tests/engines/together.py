"""A playbook wizard joins a GM's table from a second browser, takes a hit and casts a spell."""

from selenium.webdriver.common.by import By

from tests.engines.fight import holds, hp_is, tap, until, visit


def says(browser, text):
    until(browser, lambda: text in browser.execute_script("return document.body.textContent"), text, 60)


def play_together(gm, player, url):
    """The sample's wizard has 6 HP and no armor, and the hound has 10 HP and 1 armor."""
    for browser in (gm, player):
        browser.set_window_size(500, 900)
    visit(gm, f"{url}#sample=dungeon-world")
    tap(gm, "Menu", "Play together", "Start")
    field = "//input[@readonly or contains(@value, '#join=')]"
    link = until(gm, lambda: gm.find_element(By.XPATH, field).get_attribute("value"), "No invitation", 60)
    tap(gm, "Done")

    visit(player, link)
    tap(player, "Play Isaude")
    holds(player, "document.querySelector('#pane-sheet meter')?.value === 6", 60)
    says(gm, "Connected")

    tap(gm, "Barrow Hound", "Deal damage", "Isaude", "Send to Isaude")
    says(player, "From the GM.")
    tap(player, "d8 shows 1", "Apply")
    hp_is(player, 4)
    says(gm, "2 damage")

    tap(player, "Cast Magic Missile")
    says(player, "2d4 damage to one target")  # The book's words have loaded.
    tap(player, "d6 shows 6", "d6 shows 6", "Apply, then", "d4 shows 4", "d4 shows 4", "Apply")
    says(gm, "7 damage")
    says(player, "Barrow Hound is hurt")
    assert gm.execute_script("return problems") == player.execute_script("return problems") == []
