"""At a live table, “How dangerous?” is the GM's alone."""

from tests.live.group import playing
from web.app.screens import links


def test_a_player_cannot_open_it_and_learns_no_numbers_of_the_foes_that_it_adds():
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.tap("Table")
    assert "How dangerous?" not in wren.text
    wren.call(links.open_danger)
    assert not wren.app.dialogs

    gm.tap("Table", "How dangerous?", "Try another foe")
    gm.call("screens.danger.picker:_search", "ogre")
    gm.tap("Ogre<", "One Barrow Hound fewer", "Put on the table")
    group.settle()
    assert wren.names() == gm.names() == ["Brannoc", "Wren", "Isaude", "Ogre"]
    assert "d8+5" in repr(gm.app.table)
    assert "d8+5" not in repr((wren.app.table, wren.app.store.history, vars(wren.device)))
