"""Reading needs codecs, csv and difflib, which must be among the modules that the page starts with."""

READ = """
import sitecustomize
from pyrules.formats.importers import read

table = "Name,HP,Armor,Damage,Tags\\nZoë,14,1,3d6 drop lowest,1 peircing"
encodings = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"]
found = [read(table.encode(encoding)).characters[0] for encoding in encodings]
shown = [[one.fields["name"], one.fields["damage"], *one.not_understood] for one in found]
[sitecustomize.deferred["library.zip"].mounted, shown]
"""


def test_a_table_is_read_in_any_encoding_without_another_download(page, open_app, run_python):
    open_app(page)
    fetched, found = run_python(page, READ)
    doubt = "Tag: 1 peircing. Cannot read “peircing”. Did you mean “piercing”?"
    assert (fetched, found) == (False, [["Zoë", "3d6 drop lowest", doubt]] * 8)
