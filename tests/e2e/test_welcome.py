"""The first screen, before Python has started."""

from playwright.sync_api import expect

from pyrules.dice import TypedDice
from pyrules.frontend import resolve, table_with
from pyrules.games import load_game
from tests.e2e.taps import has_hp, says, tap
from web.site import example

PLACES = """() => [...document.querySelectorAll(".home :is(h1, p, figure, button)")].map(
    (one) => [one.textContent, one.getBoundingClientRect().toJSON()]
)"""


def load_without_python(page, url):
    held = []
    page.route("**/python.*.wasm", lambda route: held.append(route), times=1)
    page.goto(url, wait_until="domcontentloaded")
    expect(page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    return lambda: held[0].continue_()


def test_it_is_read_at_once_stays_put_and_keeps_an_early_tap(page, site, wait_ready):
    let_python_in = load_without_python(page, site.url)
    hit = {"do": "take_damage", "who": example.WHO, "damage": [example.DAMAGE]}
    game = load_game(example.GAME)
    table = table_with(game, game.sample)
    outcome = resolve(table, hit, TypedDice(example.FACES))
    says(page, "tabletop role-playing games", *(step.text for step in outcome.steps))
    before = page.evaluate(PLACES)
    let_python_in()
    assert wait_ready(page).evaluate(PLACES) == before

    let_python_in = load_without_python(page, site.url)
    tap(page, "Roll 1", "Try it with a sample party")
    says(page, "This opens as soon as")
    let_python_in()
    has_hp(wait_ready(page), 19)
    expect(page.get_by_role("dialog")).to_be_hidden()
