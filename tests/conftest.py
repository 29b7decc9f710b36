"""Seeds the property tests, puts the slow tests first, and lends tests the book's words."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture
def book_words():
    """Gives a browserless page Dungeon World's words, and returns the module that looks them up."""
    from web.app.games.dungeon_world import book_words
    from web.site import book

    book_words.install(book.asset())
    yield book_words
    book_words.install(None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Short tests go last, so that no worker is left alone with a long one."""
    for item in items:
        if (
            "book_words" in item.fixturenames
        ):  # The words come through npm, which the quick tier does without.
            item.add_marker(pytest.mark.slow)

    def is_short(item):
        return not (item.nodeid.startswith(("tests/e2e/", "tests/site/")) or item.get_closest_marker("slow"))

    items.sort(key=is_short)
