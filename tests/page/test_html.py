from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from web.app.widgets.html import h, island, kept
from web.app.widgets.islands import Painted


class Seen(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


@given(st.text(st.sampled_from("<>&'\"/= ;#ab")))
def test_text_stays_text_in_content_and_attributes(text):
    seen = Seen(h("p", text, title=text))
    assert (seen.tags, seen.text) == ([("p", {"title": text})], text)


def test_children_and_attributes():
    element = h(
        "b.x", None, False, [0, ("a",)], {"id": "i"}, class_="y", hidden=True, open=False, aria_busy=False
    )
    assert element == "<b class='x y' hidden aria-busy='false' id='i'>0a</b>"


def rows(*texts):
    return island("list", "ul", [island(f"row{at}", "li", text) for at, text in enumerate(texts)])


def test_only_the_smallest_changed_island_is_patched():
    painted = Painted()
    assert painted.changes(rows("a", "b")) == [
        ("", "<ul id='list'><li id='row0'>a</li><li id='row1'>b</li></ul>")
    ]
    assert painted.changes(rows("a", "b")) == []
    assert painted.changes(rows("a", "c")) == [("row1", "<li id='row1'>c</li>")]
    assert painted.changes(rows("a")) == [("list", "<ul id='list'><li id='row0'>a</li></ul>")]


def test_text_cannot_forge_an_island():
    assert Painted().changes(rows("\x03\x01app\x02")) == [("", "<ul id='list'><li id='row0'>app</li></ul>")]


def test_a_kept_island_stays_as_it_was_last_drawn():
    def pane(text):
        return island("pane", "div", island("inner", "p", text))

    painted = Painted()
    assert painted.changes(h("main", kept("pane", "div"))) == [("", "<main><div id='pane'></div></main>")]
    assert [id_ for id_, _ in painted.changes(h("main", pane("one")))] == ["pane"]
    assert painted.changes(h("main", kept("pane", "div"))) == []
    assert "one" in painted.changes(h("main.other", kept("pane", "div")))[0][1]
    assert painted.changes(h("main.other", pane("two"))) == [("inner", "<p id='inner'>two</p>")]
