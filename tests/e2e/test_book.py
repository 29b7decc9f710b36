"""Dungeon World's words: when they are fetched, and that they are there offline."""

from tests.e2e.taps import control, says, tap

WORDS = "**/dungeon-world.*.bin"


def search(page, text):
    tap(page, "Menu", "The book…")
    control(page, "Search", "searchbox").fill(text)


def test_the_words_come_with_the_game_can_be_retried_and_are_in_a_copy(
    page, open_app, site, problems, axe, new_context, tmp_path
):
    problems.expect("console error")
    asked = []
    page.route(WORDS, lambda route: (asked.append(route.request.url), route.abort()))
    open_app(page, "#sample=roll-1")
    tap(page, "Menu", "Close")
    assert not asked
    page.goto(f"{site.url}#sample=dungeon-world")
    says(page, "The book’s words could not be downloaded")
    page.unroute(WORDS)
    tap(page, "Retry")
    search(page, "discern")
    says(page, "What is about to happen?")
    assert axe(page) == []

    copy = tmp_path / "copy.html"
    copy.write_text(page.evaluate("async () => (await scarsheet.offlineCopy('')).text()"), encoding="utf-8")
    offline = open_app(new_context(offline=True).new_page(), url=f"{copy.as_uri()}#sample=dungeon-world")
    search(offline, "fireball")
    says(offline, "2d6 damage which ignores armor")
