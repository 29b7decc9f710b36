"""The service worker: one visit is enough, and an update comes whole and only after a yes."""

import json
import shutil
from pathlib import Path

import pytest

from tests.e2e.taps import reloading
from tests.site.wheel_maker import make_wheel
from web.site.builder import build

pytestmark = pytest.mark.xdist_group("offline cache")  # One worker, and so one build of the next version
SHIPPED = "from scarsheet.app.platform import packages; list(packages._shipped()['packages'])"
USE_SEGNO = "from scarsheet.app.platform import packages; await packages.install('segno'); import segno; True"
LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    return new Promise((resolve) => {
        registration.addEventListener("updatefound", () => {
            const worker = registration.installing;
            const settled = () => ["activated", "redundant"].includes(worker.state);
            worker.addEventListener("statechange", () => settled() && resolve(worker.state));
        });
        registration.update();
        setTimeout(resolve, 60_000, "timed out");
    });
}"""


@pytest.fixture(scope="module")
def next_version(tmp_path_factory):
    folder = tmp_path_factory.mktemp("next")
    wheel = make_wheel(folder, "novelty")
    (folder / "pyscript.toml").write_text(f"packages = [{json.dumps(wheel.name)}]")
    return build(folder / "dist", config=folder / "pyscript.toml", single_file=False)


@pytest.fixture
def device(new_context):
    return new_context(service_workers="allow")


@pytest.fixture
def visit(device, open_app):
    def visit(page=None, **options):
        page = open_app(page or device.new_page(), **options)
        page.wait_for_function("() => scarsheet.offline.state === 'ready'", timeout=120_000)
        return page

    return visit


def test_one_visit_is_enough_for_everything(visit, site, run_python, open_app, new_context, tmp_path):
    visit().close()
    site.stop()
    page = visit(url=f"{site.url}index.html?from=home")
    assert run_python(page, "import colorsys; colorsys.ONE_THIRD > 0")
    assert run_python(page, USE_SEGNO)

    copy = page.evaluate("async () => (await scarsheet.offlineCopy('tables')).text()")
    (tmp_path / "copy.html").write_text(copy, encoding="utf-8")
    elsewhere = open_app(new_context().new_page(), url=(tmp_path / "copy.html").as_uri())
    assert elsewhere.evaluate("scarsheet.offline.state") == "file"


@pytest.mark.stock_browser  # The headless shell installs nothing, and so finds no fault.
def test_the_browser_finds_it_installable(visit, device):
    page = visit()
    session = device.new_cdp_session(page)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = json.loads(session.send("Page.getAppManifest")["data"])
    measure = "async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width"
    assert [page.evaluate(measure, icon["src"]) for icon in manifest["icons"]] == [192, 512, 512]


def test_an_update_waits_for_a_yes_and_leaves_other_tabs_whole(
    visit, site, next_version, run_python, wait_ready
):
    first = visit()
    first.evaluate("caches.open('another site').then(() => {})")
    site.folder = next_version
    first.evaluate("dispatchEvent(new Event('online'))")
    first.wait_for_function("() => scarsheet.offline.updateWaiting")
    first.close()
    site.stop()

    page, other = visit(), visit()
    assert "novelty" not in run_python(page, SHIPPED)
    assert page.evaluate("scarsheet.offline.updateWaiting")
    with reloading(page):
        page.evaluate("void scarsheet.offline.acceptUpdate()")
    assert "novelty" in run_python(wait_ready(page), SHIPPED)
    assert other.evaluate("async () => (await scarsheet.offlineCopy('')).size") > 5_000_000
    other.close()

    visit(page)
    assert page.evaluate("scarsheet.offline.updateWaiting") is False
    caches = page.evaluate("caches.keys()")
    assert "another site" in caches
    assert len(caches) == 3  # With the new version, and the note of which one was accepted


def lose_a_file(folder, old):
    next(folder.glob("assets/novelty*")).unlink()


def damage_a_file(folder, old):
    next(folder.glob("assets/app.*")).write_bytes(b"half")


def keep_the_old_page(folder, old):
    shutil.copy(old / "index.html", folder)


@pytest.mark.parametrize("fault", [lose_a_file, damage_a_file, keep_the_old_page])
def test_an_update_that_is_not_whole_is_not_taken(visit, site, next_version, tmp_path, problems, fault):
    problems.expect("404|integrity|another version|Failed to fetch")
    page = visit()
    before = page.evaluate("caches.keys()")
    broken = Path(shutil.copytree(next_version, tmp_path / "broken"))
    fault(broken, site.folder)
    site.folder = broken
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    assert page.evaluate("caches.keys()") == before
    assert page.evaluate("scarsheet.offline.updateWaiting") is False

    site.folder = next_version
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("() => scarsheet.offline.updateWaiting")


def test_an_emptied_cache_is_filled_again(visit, site):
    page = visit()
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    visit(page)
    site.stop()
    assert visit(page).evaluate("scarsheet.offline.updateWaiting") is False
