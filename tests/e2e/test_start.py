def test_the_page_runs_precompiled_python(page, open_app, run_python):
    open_app(page)
    files = run_python(
        page, "import json, pyscript, scarsheet.app as app\n[m.__file__ for m in (json, pyscript, app)]"
    )
    assert [file.rpartition(".")[2] for file in files] == ["pyc"] * 3


def test_a_module_that_was_cut_still_imports(page, open_app, run_python):
    open_app(page)
    assert run_python(page, "import sitecustomize; sitecustomize.library.mounted") is False
    assert run_python(page, "import colorsys; colorsys.rgb_to_hsv(1, 0, 0)") == [0, 1, 1]
    assert run_python(page, "list('я'.encode('koi8-r'))") == [0xD1]


def test_the_single_file_starts(page, open_app, built):
    open_app(page, url=(built / "scarsheet.html").as_uri())
