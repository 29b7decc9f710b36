"""The build's own logic, and what it says of bad input."""

import gzip
import json
import random
import re
import threading

import pytest

from pyrules.games import BUILT_IN
from tests.site.wheel_maker import GAME, make_wheel
from web.site import addons, bytecode, page, tools
from web.site.builder import build
from web.site.cli import main
from web.site.imports import imported_by
from web.site.server import Server
from web.site.tools import BuildError, read_files


def test_imports_are_found_at_any_depth():
    source = b"import a.b\nfrom . import x\ndef f(data):\n    from c import d\n    data.decode('UTF-16LE')"
    assert imported_by(source) == {"a.b", "c", "c.d", "encodings.utf_16_le"}


def test_a_syntax_error_names_its_file():
    with pytest.raises(BuildError, match=r"pyrules/x\.py, line 2"):
        bytecode.archives({"pyrules/x.py": b"\ndef ("}, {})


def test_builds_that_race_for_a_cache_entry_both_get_a_whole_one(tmp_path, monkeypatch):
    monkeypatch.setenv("SCARSHEET_CACHE", str(tmp_path))
    both_filling, results = threading.Barrier(2), []

    def make():
        both_filling.wait(20)
        return b"whole"

    threads = [
        threading.Thread(target=lambda: results.append(tools.cached_bytes("a", "b", make))) for _ in range(2)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [b"whole", b"whole"]
    assert list(read_files(tmp_path)) == ["a/b/data"]


def test_a_rebuild_is_identical_and_removes_only_its_own_old_files(tmp_path):
    first = read_files(build(tmp_path, single_file=False))
    tools.write_files(
        tmp_path, {"assets/app.0123456789ab.bin": b"", "scarsheet.html": b"", "assets/map.png": b""}
    )
    assert read_files(build(tmp_path, single_file=False)) == first | {"assets/map.png": b""}
    assert ".nojekyll" in first
    assert not re.search(rb'(src|href)="(/|http)', first["index.html"])


def test_someone_elses_page_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("My blog")
    assert main(["--out", str(tmp_path)]) == 1
    assert "not a built Scarsheet" in capsys.readouterr().err
    assert read_files(tmp_path) == {"index.html": b"My blog"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("packages = [", "is not TOML"),
        ('packages = "x"', "must be a list of strings"),
        ('pakages = ["x"]', "sets pakages"),
        ("name = 3", "must be strings"),
        ('\ufeffpackages = ["./nowhere"]', "./nowhere was not found"),
    ],
)
def test_a_bad_config_is_explained(tmp_path, capsys, config, message):
    (tmp_path / "site.toml").write_text(config, encoding="utf-8")
    assert main(["--config", str(tmp_path / "site.toml"), "--out", str(tmp_path / "out")]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_port_in_use_is_explained(tmp_path, capsys):
    with Server(tmp_path) as other:
        assert main(["serve", "--port", str(other.server_port)]) == 1
    assert "Try another --port" in capsys.readouterr().err


def test_a_missing_node_is_explained(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match=r"needs Node\.js"):
        tools.run("npm")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tag": "cp311-cp311-linux_x86_64"}, "not a pure-Python wheel"),
        ({"game": "duel", "code": "1 / 0"}, "could not be loaded: division by zero"),
        ({"game": "duel", "code": GAME.format(id="other")}, "with that same id"),
        ({"game": "roll-1", "code": GAME.format(id="roll-1")}, "belongs to a built-in game"),
    ],
)
def test_a_broken_add_on_stops_the_build(tmp_path, options, message):
    wheel = make_wheel(tmp_path, "duel", **options)
    with pytest.raises(BuildError, match=message):
        addons.index(addons.collect([wheel.name], tmp_path))


def test_what_an_add_on_needs_is_shipped_with_it(tmp_path):
    needs = ["scarsheet>=1", "six==1.16.0", 'pytest; extra == "test"', 'tomli; python_version < "3.11"']
    wheel = make_wheel(tmp_path, "duel", GAME.format(id="duel"), requires=needs, game="duel")
    index = json.loads(addons.index(addons.collect([wheel.name], tmp_path)))
    assert index["packages"]["duel"] == [wheel.name, "six-1.16.0-py2.py3-none-any.whl"]
    assert index["games"] == {"duel": {"title": "Tiny Duel", "package": "duel"}}


def test_the_page_and_the_build_agree_on_base85(tmp_path):
    samples = [bytes([byte]) * length for byte in (0, 25, 255) for length in range(10)]
    samples.append(random.Random(1).randbytes(5001))
    pairs = [[list(sample), page._base85(sample).decode()] for sample in samples]
    assert not any("<" in text for _, text in pairs)
    check = f"""{(tools.STATIC / "base85.js").read_text("utf-8")}
        import assert from "node:assert/strict";
        for (const [bytes, text] of {json.dumps(pairs)}) {{
            assert.deepEqual([...fromBase85(text)], bytes);
            assert.equal(new TextDecoder().decode(toBase85(Uint8Array.from(bytes))), text);
        }}"""
    (tmp_path / "check.mjs").write_text(check, encoding="utf-8")
    tools.run("node", tmp_path / "check.mjs")


def test_what_is_fetched_at_start_fits_its_budget(tmp_path):
    """With the largest game open."""
    at_start = ["index.html", *(f"assets/{name}.*" for name in ("runtime", "python", "stdlib", "app"))]
    files = read_files(build(tmp_path, single_file=False), at_start)
    games = read_files(tmp_path, ["assets/game-*"])
    assert (len(files), len(games)) == (len(at_start), len(BUILT_IN))
    fetched = [*files.values(), max(games.values(), key=len)]
    assert sum(len(gzip.compress(content, 6)) for content in fetched) <= 4_700_000
