"""The regular expressions and named tuples that the build compiles for the page."""

COMPARE = """
import importlib.util, re
from unittest import mock

usual = importlib.util.module_from_spec(re._compiler.__spec__)
usual.__spec__.loader.exec_module(usual)
with mock.patch.object(re._parser, "parse", side_effect=AssertionError("It was compiled in the page")):
    ours = {key: re._compiler.compile(*key) for key in AT_START}
[key[0] for key, one in ours.items() if (one, one.groupindex) != (it := usual.compile(*key), it.groupindex)]
"""
NAMED_TUPLES = """
import collections, sys
from scarsheet.app.widgets.events import Dialog

compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(args[0]))
known = collections.namedtuple("Known", Dialog._fields)(*range(5))
before, other = len(compiled), collections.namedtuple("Other", "never_seen")(7)
[known.footer, before, other.never_seen, len(compiled)]
"""


def test_the_start_compiles_none_and_each_is_what_python_would_compile(page, open_app, run_python):
    open_app(page, "sample=maso")
    note = "import builtins, re; builtins.AT_START = [key[1:] for key in re._cache]; len(AT_START)"
    assert run_python(page, note) > 20
    assert run_python(page, COMPARE) == []
    assert (
        run_python(page, "import re; re.sub('(?i)never (?P<what>seen)', r'\\g<what>', 'Never SEEN')")
        == "SEEN"
    )
    assert run_python(page, NAMED_TUPLES) == [2, 0, 7, 1]
