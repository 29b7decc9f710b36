"""Seeds the property tests, and puts the slow tests first."""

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


def pytest_collection_modifyitems(items):
    """Short tests go last, so that no worker is left alone with a long one."""

    def is_short(item):
        return not (item.nodeid.startswith(("tests/e2e/", "tests/site/")) or item.get_closest_marker("slow"))

    items.sort(key=is_short)
