"""“How dangerous?” in a browser, where the work runs between taps."""

from playwright.sync_api import expect

from tests.e2e.taps import says, tap

ESTIMATES = "import sys; it = next(m for n, m in sys.modules.items() if n.endswith('state.estimates'))"
PLAYED = f"{ESTIMATES}; sum(job.subject.tally.runs for job in it._jobs.values())"
IS_LOADED = "import sys; 'pyrules.simulation' in sys.modules"


def test_it_sharpens_offline_takes_taps_meanwhile_and_stops_when_it_is_left(
    page, open_app, site, run_python, axe
):
    with page.expect_request_finished(lambda request: "/later." in request.url):
        open_app(page, "sample=maso")
    site.stop()
    tap(page, "Table")
    assert run_python(page, IS_LOADED) is False
    tap(page, "How dangerous?")
    expect(page.get_by_text("from 2,500 fights.")).to_be_visible(timeout=60_000)
    assert axe(page) == []

    run_python(page, f"{ESTIMATES}; it.RUNS = 10**9")
    tap(page, *["One Dock Raider more"] * 7)
    says(page, "7 added", "Hopeless", "fights…")
    tap(page, "Close")
    played = run_python(page, PLAYED)
    page.wait_for_timeout(300)
    assert run_python(page, PLAYED) == played > 2500
    expect(page.get_by_role("list", name="Foes").get_by_role("listitem")).to_have_count(1)
