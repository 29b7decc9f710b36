"""Emblems, pictures and scars: on the page, in files and links, and at a live table."""

import base64
import json
import random
from pathlib import Path

import pytest

from pyrules.formats.backup import read_backup
from pyrules.formats.link import write_fragment
from pyrules.formats.pictures import MAX_LENGTH, checksum, is_picture
from pyrules.games import BUILT_IN
from tests.live.group import playing
from tests.page.browserless import Session, sample, tap
from web.app.screens.data.open_file import read
from web.app.state.drafting import perform
from web.app.state.navigation import go, undo
from web.app.storage import backups, pictures
from web.app.storage.local_storage import PICTURE

FROZEN = Path(__file__).parent.parent / "formats/frozen/backup-with-picture-1.json"


def jpeg(side=96, seed=0, size=MAX_LENGTH * 3 // 4):
    """A JPEG's header and noise, as large as a picture may be."""
    head = b"\xff\xd8\xff\xc0\x00\x11\x08" + side.to_bytes(2) * 2
    return base64.b64encode(head + random.Random(seed).randbytes(size - len(head))).decode()


def give(session, picture, who=None):
    pictures.keep(session.app.store.storage, [picture])
    changes = {"insignia": {"picture": checksum(picture)}}
    session.call(perform, {"do": "edit", "who": who or session.app.character.id, "set": changes})


@pytest.mark.parametrize("game", BUILT_IN)
def test_an_emblem_shows_on_the_sheet_and_the_table_until_it_is_undone(game):
    session = sample(game)
    for label in ("Emblem or picture", "Teal", "Anchor", "Done"):
        tap(session, label)
    session = session.reloaded()
    chosen = "data-colour='teal' aria-hidden='true'><svg class='icon' viewBox='0 0 24 24' aria-hidden='true'>"
    chosen += "<use href='#icon-anchor'>"
    assert chosen in session.page
    session.call(go, "table")
    assert chosen in session.page
    session.call(undo)
    assert "anchor" not in session.page


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/a.jpg",
        base64.b64encode(b"<svg xmlns='http://www.w3.org/2000/svg'/>").decode(),
        jpeg()[:-4] + "'><a",
        jpeg(side=60_000),
        jpeg(size=3000),
        "/9j/",
        "/9j/A===",
        7,
    ],
    ids=lambda text: str(text)[-8:],
)
def test_only_a_small_jpeg_is_a_picture(text):
    assert is_picture(jpeg())
    assert not is_picture(text)


def test_a_stored_address_is_not_shown():
    session = sample("roll-1")
    session.app.store.storage.put(PICTURE + "abc", "https://example.org/a.jpg")
    changes = {"insignia": {"picture": "abc"}}
    session.call(perform, {"do": "edit", "who": session.app.character.id, "set": changes})
    assert "<img" not in session.page


def test_a_picture_is_in_a_backup_once_and_in_no_save_or_link():
    session, picture = sample("roll-1"), jpeg(seed=1)
    give(session, picture)
    tap(session, "More for this character")
    tap(session, "Duplicate")
    assert picture in session.page
    text = backups.backup_text(session.app.store)
    assert text.count(picture) == 1
    backup = read_backup(text)
    assert write_fragment(backup) == write_fragment(backup._replace(pictures=()))


def test_the_first_backup_with_a_picture_opens_whole():
    session, text = Session(), FROZEN.read_text("utf-8")
    session.call(read, text)
    tap(session, "Restore")
    (picture,) = json.loads(text)["pictures"]
    assert pictures.read(session.app.store.storage, checksum(picture)) == picture
    assert picture in session.page
    assert "A hit for 40 damage" in session.page


def test_pictures_that_nobody_uses_give_way():
    session, own = sample("roll-1"), jpeg(seed=2)
    give(session, own)
    storage = session.app.store.storage
    for seed in range(2 * pictures.MOST_PICTURES):
        assert pictures.keep(storage, [jpeg(seed=seed, size=30)])
    assert len(storage.ids(PICTURE)) <= pictures.MOST_PICTURES
    assert pictures.read(storage, checksum(own)) == own


def test_a_picture_is_sent_once_in_a_small_message_and_a_hidden_foes_never():
    group, gm, wren = playing("dungeon-world", "Wren")
    hers, secret = jpeg(seed=3), jpeg(seed=4)
    give(wren, hers)
    give(gm, secret, gm.get("Barrow Hound").id)
    wren.tap("Take damage", "7", "Apply")
    group.settle()
    assert pictures.read(gm.app.store.storage, checksum(hers)) == hers
    (sent,) = [text for _, _, text in group.relay.published if "/9j/" in text]
    assert hers in sent
    assert len(sent) < 3700


def test_a_scar_from_a_hidden_foe_holds_only_its_name_and_can_be_retold():
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.do("edit", who=wren.get("Wren").id, set={"hp": 1})
    group.settle()
    gm.begin("attack", who=gm.get("Barrow Hound").id, target=[gm.get("Wren").id])
    gm.tap("Send to Wren")
    group.settle()
    wren.tap("d8 shows 5", "Apply")
    group.settle()
    assert gm.get("Wren").dump()["scar_history"] == [{"cause": "Barrow Hound", "state": "Dying"}]
    wren.tap("Close", "Tell it your way")
    (box,) = [call for kind, call, _ in wren.controls() if kind == "input"]
    wren.call(*box, "The hound at the ford")
    wren.tap("Save")
    group.settle()
    assert gm.get("Wren").dump()["scar_history"] == [{"cause": "The hound at the ford", "state": "Dying"}]


def test_a_playbook_prints_with_its_words_its_hold_and_its_companion(book_words):
    session = sample("dungeon-world")
    session.call(perform, {"do": "edit", "who": session.app.character.id, "set": {"hold": 2}})
    session.app.device.printing = session.app.visit.print_party = True
    session.draw()
    paper = session.page.partition("class='paper'")[2]
    assert book_words.shown(book_words.move_words("ranger", "Called Shot")) in paper
    assert book_words.shown(book_words.spell_words("wizard", "Magic Missile")) in paper
    assert "<b>Defend</b> hold 2" in paper
    assert "Sorrel the wolf" in paper
