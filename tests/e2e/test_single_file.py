"""scarsheet.html, and the copies that a page writes of it."""

from playwright.sync_api import expect

AWKWARD = '\ufeff</script><!-- </body> $& "Ćira" 🎲\r\n'
COPY = "async (text) => (await scarsheet.offlineCopy(text)).text()"


def test_it_is_at_most_ten_megabytes(built):
    assert (built / "scarsheet.html").stat().st_size <= 10_000_000


def test_it_carries_any_text_and_copies_itself(new_context, open_app, built, tmp_path, run_python):
    page = open_app(new_context(offline=True).new_page(), url=(built / "scarsheet.html").as_uri())
    assert page.evaluate("[scarsheet.singleFile, scarsheet.embedded]") == [True, None]
    assert run_python(page, "import colorsys; colorsys.ONE_THIRD > 0")
    for name, text in (("first.html", AWKWARD), ("second.html", "newer")):
        (tmp_path / name).write_text(page.evaluate(COPY, text), encoding="utf-8")
        open_app(page, url=(tmp_path / name).as_uri())
        assert page.evaluate("scarsheet.embedded") == text
    assert (tmp_path / "second.html").stat().st_size < (tmp_path / "first.html").stat().st_size


def test_a_file_that_was_cut_short_says_so(page, built, tmp_path, problems):
    problems.expect("incomplete")
    (tmp_path / "short.html").write_bytes((built / "scarsheet.html").read_bytes()[:3_000_000])
    page.goto((tmp_path / "short.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("This file is incomplete")
