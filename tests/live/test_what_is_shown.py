"""Each device is shown what it needs of the others' play, and is shown it once."""

import pytest

from tests.live.group import playing
from tests.live.test_several_at_once import seated
from web.app.screens.data.notices import CHANGES_WORTH_A_BACKUP
from web.app.screens.log import _log_text
from web.app.state.navigation import undo


def headings(phone):
    lines = _log_text(phone.app).splitlines()[1:]
    return sorted(line.partition(", ")[2][6:] for line in lines if line and not line.startswith(" "))


def test_the_log_tells_each_attack_once():
    group, gm, brannoc = playing("dungeon-world", "Brannoc")
    brannoc.tap("Deal damage", "Barrow Hound", "d10 shows 4", "Apply")
    gm.do("attack", who=gm.get("Barrow Hound").id, target=gm.get("Brannoc").id)
    group.settle()
    assert headings(gm) == ["Barrow Hound attacks Brannoc", "Brannoc attacks Barrow Hound: 4 damage"]
    brannoc.tap("d8 shows 5", "Apply")
    group.settle()
    assert headings(gm) == [
        "Barrow Hound attacks Brannoc: 5 damage",
        "Brannoc attacks Barrow Hound: 4 damage",
    ]
    gm.tap("Log")
    assert gm.page.count("<details class='entry'") == 2
    brannoc.call(undo)
    group.settle()
    assert headings(gm)[0] == "Barrow Hound attacks Brannoc"


@pytest.mark.parametrize(("own_taps", "own_lines"), [((), []), (("Wren is",), ["+2 XP"])])
def test_the_log_tells_of_a_part_again_only_if_its_owner_changed_it(own_taps, own_lines):
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.do("edit", who=wren.get("Wren").id, set={"bonds": ["Wren is in Isaude’s debt."]})
    group.settle()
    gm.do("end_of_session", who=[gm.get(name).id for name in ("Brannoc", "Wren")], looted=True)
    group.settle()
    assert "Brannoc</button>" not in wren.top  # Who takes part is not hers to choose.
    wren.tap(*own_taps, "Apply")
    group.settle()
    told = "End of Session for Wren: "
    assert [line.removeprefix(told) for line in headings(gm) if line.startswith(told)] == own_lines


def test_a_hit_opens_without_the_senders_keypad_and_can_still_be_changed():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage=["5"])
    group.settle()
    assert "Ignores armor" not in wren.text
    assert "Also set" not in wren.text
    assert "Cover" in wren.text
    wren.tap("Change what was sent")
    wren.reload()
    wren.tap("Ignores armor", "Apply")
    assert wren.get("Wren").hp == 16


def test_the_victim_keeps_their_own_choices():
    group, gm, wick = playing("kleptonomicon", "Wick")
    gm.do("take_damage", who=gm.get("Wick").id, amount="5", major="solid")
    group.settle()
    assert "Dodge an Ability" in wick.text
    assert "keypad" not in wick.top


def test_a_rolled_attack_does_not_open_as_a_typed_one():
    group, gm = playing("go-action-fun-time")
    hero = gm.app.character
    phone = group.join(f"Play {hero.name}")
    gm.do("take_hit", who=hero.id, attack="3d6")
    group.settle()
    assert "Adjust the defence" in phone.text
    assert "keypad" not in phone.top


@pytest.mark.parametrize(
    ("action", "shown"),
    [
        ({"do": "move", "name": "Aid or Interfere", "target": ["Cy"], "bonus": 9}, "+1 forward"),
        ({"do": "give_healing", "target": ["Cy"], "amount": "2d6"}, "Ava heals Cy"),
    ],
)
def test_a_friends_roll_arrives_with_nothing_to_fill_in(action, shown):
    group, phones = seated()
    phones["Ava"].begin(who="Ava", **action)
    phones["Cy"].do("take_damage", who="Cy", damage="5")
    group.settle()
    phones["Ava"].tap("d6 shows 3", "d6 shows 3", "Apply")
    group.settle()
    assert shown in phones["Cy"].text
    assert not any(part in phones["Cy"].top for part in ("<input", "chip", "Clear the dice"))


def test_an_edit_by_the_gm_shows_only_what_changes():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("edit", who=gm.get("Wren").id, set={"coins": 50})
    group.settle()
    assert "9 → 50" in wren.text
    assert "<input" not in wren.top


def slashed(**aim):
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("add", set={"name": "Rat", "kind": "monster", "max_hp": 3, "damage": "d4"})
    group.settle()
    aim = {key: [gm.get(name).id] for key, name in aim.items()}
    wren.begin("move", who=wren.get("Wren").id, name="Hack and Slash", **aim)
    wren.tap("d6 shows 4", "d6 shows 4", "Apply", "Take their attack")
    return group, gm, wren


def test_take_their_attack_asks_the_gm_and_the_player_still_rolls():
    group, gm, wren = slashed(target="Barrow Hound")
    assert "Rat’s attack" not in wren.text
    wren.tap("Barrow Hound’s attack")
    assert "Waiting for the GM · Barrow Hound attacks Wren" in wren.text
    assert "Take their attack" not in wren.text
    group.settle()
    assert not any("Bite" in text for _, _, text in group.relay.published)
    gm.tap("Send to Wren")
    group.settle()
    assert gm.app.dialogs == []
    wren.tap("d8 shows 5", "Apply")
    group.settle()
    assert (gm.get("Wren").hp, wren.app.drafts) == (15, {})
    for phone in gm, wren:
        assert [one for one in headings(phone) if "Hound" in one and "Wren" in one and "Hack" not in one] == [
            "Barrow Hound attacks Wren: 6 damage"
        ]


def test_undo_takes_back_the_asking_and_the_attack_that_it_brought():
    group, gm, wren = slashed()
    wren.tap("Rat’s attack")
    group.settle()
    gm.tap("Send to Wren")
    group.settle()
    wren.tap("Close")
    wren.call(undo)
    group.settle()
    gm.tap("Undo it too")
    group.settle()
    assert wren.live.inbox.waiting() == []
    assert "Take their attack" in wren.text


def test_a_plain_hit_has_no_asking():
    _, _, wren = playing("dungeon-world", "Wren")
    wren.tap("Take damage")
    assert "Ask the GM" not in wren.text


def test_a_player_is_told_of_a_spell_that_changes_nothing_on_their_sheet():
    group, phones = seated()
    phones["Bo"].do("edit", who="Bo", set={"prepared": ["Bless"]})
    phones["Bo"].tap("Cast Bless", "Ava", "d6 shows 6", "d6 shows 6", "Apply")
    group.settle()
    assert "From Bo: Bless on Ava · 12: success" in phones["Ava"].text
    assert "From Bo" not in phones["Cy"].text
    phones["Bo"].call(undo)
    group.settle()
    assert "Bless" not in phones["Ava"].text


def test_a_player_is_told_when_the_gms_rest_changes_their_sheet_and_only_then():
    group, gm, sable = playing("roll-1", "Sable")
    sable.do("harm", who=sable.app.character.id, damage=3)
    for told in True, False:
        gm.do("long_rest")
        group.settle()
        assert ("From the GM: Long" in sable.text) == told
        sable.tap(*["Got it"] * told)


def test_the_backup_reminder_counts_only_the_party():
    _, _, wren = playing("dungeon-world", "Wren")
    for _ in range(CHANGES_WORTH_A_BACKUP):
        wren.do("edit", who=wren.get("Wren").id, set={"coins": "+1"})
    wren.reload()
    assert len(wren.names()) == 4
    assert "This table of 3 characters has no backup yet" in wren.text
