"""A redraw leaves alone what the player is doing. These need no Python, so it is never let in."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def draw(page, site):
    page.route("**/python.*.wasm", lambda route: None)
    page.goto(site.url, wait_until="domcontentloaded")
    page.evaluate("scarsheet.ready()")
    return lambda html: page.evaluate("html => scarsheet.morph(app, html, true)", html)


@pytest.mark.parametrize(
    "field",
    ['<input name="{}" value="{}" {}>', '<textarea name="{0}" {2}>{1}</textarea>'],
    ids=["line", "area"],
)
def test_a_field_being_typed_in_keeps_its_text_and_caret(page, draw, field):
    draw("<p>1</p>" + field.format("a", "", ""))
    box = page.get_by_role("textbox")
    box.press_sequentially("d8+1")
    box.press("ArrowLeft")
    draw("<p>2</p>" + field.format("a", "d8", ""))
    expect(box).to_be_focused()
    assert box.evaluate("box => [box.value, box.selectionStart]") == ["d8+1", 3]

    draw("<p>2</p>" + field.format("a", "d8", "data-force"))
    expect(box).to_have_value("d8")
    draw("<p>2</p>" + field.format("b", "other", ""))
    expect(box).to_have_value("other")


def test_other_fields_follow_the_markup_even_when_it_is_unchanged(page, draw):
    html = '<div><input value="a"><select><option>x<option selected>y</select><input type="checkbox"></div>'
    draw(html)
    page.get_by_role("textbox").fill("typed")
    page.get_by_role("combobox").select_option("x")
    page.get_by_role("checkbox").check()
    draw(html)
    expect(page.get_by_role("textbox")).to_have_value("a")
    expect(page.get_by_role("combobox")).to_have_value("y")
    expect(page.get_by_role("checkbox")).not_to_be_checked()


def test_details_follow_the_markup_until_the_player_uses_them(page, draw):
    html = "<details {}><summary>More</summary>{}</details>"
    details = page.locator("details")
    draw(html.format("", 1))
    draw(html.format("open", 2))
    expect(details).to_have_js_property("open", True)
    page.get_by_text("More").tap()
    draw(html.format("open", 3))
    expect(details).to_have_js_property("open", False)
    page.get_by_text("More").tap()
    draw(html.format("", 4))
    expect(details).to_have_js_property("open", True)
    expect(details).to_have_text("More4")


def test_an_element_is_replaced_in_place_and_keeps_its_scroll(page, draw):
    html = '<div id="log" style="height: 50px; overflow: auto"><p style="height: 500px">{}</p></div>'
    draw(html.format("old"))
    page.evaluate("html => { log.scrollTop = 120; scarsheet.morph(log, html) }", html.format("new"))
    assert page.evaluate("[app.children.length, log.textContent, log.scrollTop]") == [1, "new", 120]
