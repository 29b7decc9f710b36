"""Wheels that micropip installs on first use."""

from tests.site.wheel_maker import GAME, make_wheel

DRAW_A_CODE = """
from scarsheet.app.platform import packages
await packages.install("segno")
import importlib.metadata, segno
[len(segno.make_qr("d8+1").matrix), importlib.metadata.distribution("segno").read_text("INSTALLER")]
"""
OPEN_THE_GAME = """
import asyncio, sys, pyrules.games
from scarsheet.app.platform import packages
before = "duel" in sys.modules
await asyncio.gather(packages.install_game("tiny-duel"), packages.install_game("tiny-duel"))
[before, packages.addons(), pyrules.games.load_game("tiny-duel", search=False).title]
"""
REFUSAL = """
import pyrules
from scarsheet.app.platform import packages
try:
    message = await packages.{}
except pyrules.RulesError as error:
    message = str(error)
message
"""


def test_a_wheel_is_fetched_on_first_use_and_a_failure_can_be_retried(page, open_app, run_python, problems):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    open_app(page)
    assert not [url for url in fetched if "segno" in url or "library" in url]

    problems.expect("ERR_FAILED")
    page.route("**/segno*", lambda route: route.abort(), times=1)
    assert "Check your connection" in run_python(page, REFUSAL.format("install('segno')"))
    assert run_python(page, DRAW_A_CODE) == [21, "micropip"]
    assert "not have the package “numpy”" in run_python(page, REFUSAL.format("install('numpy')"))
    assert "not have the add-on game “chess”" in run_python(page, REFUSAL.format("install_game('chess')"))


def test_an_add_on_comes_with_what_it_needs_hosted_and_in_the_single_file(
    page, open_app, run_python, site_with, tmp_path
):
    code = "import duel_tables, statistics" + GAME.format(id="tiny-duel")
    game = make_wheel(tmp_path, "duel", code, requires=["scarsheet", "Duel.Tables>=1"], game="tiny-duel")
    site = site_with(game, make_wheel(tmp_path, "duel_tables"))
    for url in (site.url, (site.folder / "scarsheet.html").as_uri()):
        open_app(page, url=url)
        assert run_python(page, OPEN_THE_GAME) == [False, {"tiny-duel": "Tiny Duel"}, "Tiny Duel"]
