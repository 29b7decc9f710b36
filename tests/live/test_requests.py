"""What touches another's character is sent to its owner."""

from tests.live.group import playing
from web.app.screens.log import _log_text
from web.app.state.navigation import redo, undo


def test_the_ogre_hits_ava_on_her_phone():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.begin("attack", who=gm.get("Barrow Hound").id, target=[gm.get("Wren").id])
    gm.tap("Send to Wren")
    assert "Waiting for Wren" in gm.text
    group.settle()
    assert "Barrow Hound attacks Wren" in wren.text
    assert "Damage: 2 to 9" in wren.text
    wren.tap("d8 shows 5", "Apply")
    group.settle()
    assert gm.get("Wren").hp == wren.get("Wren").hp == 15
    assert "6 damage · Barrow Hound attacks Wren" in gm.text


def test_a_plain_hit_on_ones_own_character_takes_the_usual_taps():
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.tap("Take damage", "7", "Apply")
    group.settle()
    assert gm.get("Wren").hp == 15
    assert gm.app.store.history.done == ()


def test_an_attack_on_a_foe_is_worked_out_by_the_gm():
    group, gm, brannoc = playing("dungeon-world", "Brannoc")
    brannoc.tap("Deal damage", "Barrow Hound")
    assert "kill" not in brannoc.text
    brannoc.tap("d10 shows 4", "Apply")
    group.settle()
    assert gm.get("Barrow Hound").hp == 6
    assert gm.app.dialogs == []
    assert "5 damage, Barrow Hound is hurt" in brannoc.text.replace(". Barrow", ", Barrow")


def test_a_heal_opens_on_the_friends_phone():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    wren.do("use_item", who=wren.get("Wren").id, item="Bandages", target=wren.get("Isaude").id)
    group.settle()
    assert isaude.get("Isaude").hp == 6
    isaude.tap("Apply")
    group.settle()
    assert gm.get("Isaude").hp == 10
    assert gm.get("Wren").item("Bandages").left == 2


def test_defend_spends_the_defenders_hold():
    group, gm, brannoc, wren = playing("dungeon-world", "Brannoc", "Wren")
    brannoc.do("edit", who=brannoc.get("Brannoc").id, set={"hold": 1})
    gm.do("take_damage", who=gm.get("Wren").id, damage="8")
    group.settle()
    wren.tap("Spend Brannoc’s hold (1)", "Apply")
    group.settle()
    brannoc.tap("Apply")
    group.settle()
    assert (gm.get("Wren").hp, gm.get("Brannoc").hold) == (18, 0)


def test_defend_halves_the_attack_of_a_hidden_foe():
    group, gm, brannoc, wren = playing("dungeon-world", "Brannoc", "Wren")
    brannoc.do("edit", who=brannoc.get("Brannoc").id, set={"hold": 1})
    gm.do("attack", who=gm.get("Barrow Hound").id, target=gm.get("Wren").id)
    group.settle()
    wren.tap("d8 shows 7", "Spend Brannoc’s hold (1)", "Apply")
    group.settle()
    brannoc.tap("Apply")
    group.settle()
    assert (gm.get("Wren").hp, gm.get("Brannoc").hold) == (17, 0)


def test_a_player_is_not_offered_attackers_whose_attack_is_hidden():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("add", set={"name": "Rat", "foe": True, "kind": "monster", "max_hp": 3, "damage": "d4"})
    gm.begin("attack", who=gm.get("Barrow Hound").id, target=gm.get("Wren").id)
    assert "Attackers" in gm.text
    gm.tap("Send to Wren")
    group.settle()
    assert "From the GM." in wren.text
    assert "Attackers" not in wren.text


def test_a_defender_can_offer_their_own_hold():
    group, gm, brannoc, wren = playing("dungeon-world", "Brannoc", "Wren")
    me = brannoc.get("Brannoc").id
    brannoc.do("edit", who=me, set={"hold": 2})
    brannoc.do("take_damage", who=brannoc.get("Wren").id, damage="8", defender=me)
    group.settle()
    wren.tap("Apply")
    group.settle()
    assert (gm.get("Wren").hp, gm.get("Brannoc").hold, brannoc.app.dialogs) == (18, 1, [])


def test_an_area_hit_is_rolled_once_and_each_owner_applies_their_part():
    group, gm, brannoc, wren = playing("dungeon-world", "Brannoc", "Wren")
    gm.begin("take_damage", who=list(gm.app.table.characters), damage=["d6"])
    gm.tap("d6 shows 5", "Apply")
    group.settle()
    assert [one.hp for one in gm.app.table.characters.values()] == [19, 21, 1, 6]
    brannoc.tap("Apply")
    wren.tap("Apply")
    group.settle()
    assert [one.hp for one in gm.app.table.characters.values()] == [16, 17, 1, 6]


def test_last_breath_is_asked_of_the_dying_player_alone():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    gm.do("take_damage", who=gm.get("Isaude").id, damage="9")
    group.settle()
    isaude.tap("Apply")
    group.settle()
    assert "The rules ask" in isaude.text
    assert gm.app.dialogs == wren.app.dialogs == []
    assert "Isaude is dying" in gm.text
    assert "last_breath" not in gm.page


def test_end_of_session_reaches_everyone_and_offers_the_level_to_its_player():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    party = [gm.get(name).id for name in ("Brannoc", "Wren", "Isaude")]
    gm.do("end_of_session", who=party, learned=True, alignment=party[1:2])
    group.settle()
    wren.tap("Apply")
    isaude.tap("Apply")
    group.settle()
    assert [gm.app.table.characters[id_].xp for id_ in party] == [6, 5, 8]
    assert ["Level up Isaude" in phone.text for phone in group.phones] == [False, False, True]


def test_a_declined_request_changes_nothing_and_its_sender_is_told():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage="8")
    group.settle()
    wren.tap("Decline")
    group.settle()
    assert gm.get("Wren").hp == 21
    assert "Wren declined “Hit on Wren”" in gm.text


def test_a_closed_request_waits_as_a_banner_through_a_reload():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage="d8")
    group.settle()
    wren.tap("d8 shows 3", "Close")
    wren.reload()
    assert "From the GM: Hit on Wren" in wren.text
    wren.tap("Open", "Apply")
    assert wren.get("Wren").hp == 19


def test_undo_by_the_sender_withdraws_a_request_or_asks_to_undo_it():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage="8")
    group.settle()
    gm.call(undo)
    group.settle()
    assert wren.app.dialogs == []
    gm.call(redo)
    group.settle()
    wren.tap("Apply", "Take damage", "3", "Apply")
    group.settle()
    gm.call(undo)
    group.settle()
    assert gm.get("Wren").hp == 12
    wren.tap("Undo it too")
    group.settle()
    assert gm.get("Wren").hp == 19


def test_undo_by_the_recipient_makes_the_request_wait_again():
    group, gm, wren = playing("dungeon-world", "Wren")
    gm.do("take_damage", who=gm.get("Wren").id, damage="d8")
    group.settle()
    wren.tap("d8 shows 8", "Apply")
    group.settle()
    wren.call(undo)
    group.settle()
    assert "Waiting for Wren" in gm.text
    wren.tap("Open", "d8 shows 3", "Apply")
    group.settle()
    assert gm.get("Wren").hp == 19


def test_undoing_an_attack_keeps_a_later_hit_on_the_same_foe():
    group, gm, brannoc, wren = playing("dungeon-world", "Brannoc", "Wren")
    for phone, damage in (brannoc, "4"), (wren, "8"):
        phone.do("attack", who=phone.app.character.id, target=gm.get("Barrow Hound").id, instead=damage)
        group.settle()
    assert gm.get("Barrow Hound").is_out()
    wren.call(undo)
    wren.call(redo)
    group.settle()
    assert gm.get("Barrow Hound").is_out()
    brannoc.call(undo)
    group.settle()
    assert (gm.get("Barrow Hound").hp, gm.get("Barrow Hound").is_out()) == (3, False)


def test_a_player_ends_their_turn_and_everyone_sees_the_next():
    group, gm, pim, wick = playing("kleptonomicon", "Pim Larkspur", "Wick")
    order = [gm.get(name).id for name in ("Pim Larkspur", "Vault wraith", "Wick")]
    gm.do("set_order", order=order)
    wick.do("add_effect", who=order[2], name="Dazzled", turns=1)
    group.settle()
    pim.do("end_turn", who=order[0])
    group.settle()
    assert wick.app.table.setup.turn == order[1]
    gm.tap("Next turn")
    group.settle()
    wick.tap("Table", "Next turn")
    group.settle()
    assert [(one.app.table.setup.round, one.app.table.setup.turn) for one in group.phones] == [
        (2, order[0])
    ] * 3
    assert gm.get("Wick").effects == ()
    assert [phone.app.dialogs for phone in group.phones] == [[]] * 3


def test_the_log_is_common():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    wren.do("take_damage", who=wren.get("Wren").id, damage="6")
    isaude.do("heal", who=isaude.get("Isaude").id, amount="2")
    group.settle()
    for phone in group.phones:
        phone.tap("Log")
        assert "6 - 1 armor = 5" in phone.text
        assert "Heal Isaude" in phone.text
    assert "Hit on Wren: 5 damage\n  6 damage coming" in _log_text(gm.app)
    wren.call(undo)
    group.settle()
    assert "Hit on Wren" not in gm.text


def test_the_end_of_the_fight_ends_a_players_offers():
    group, gm, wren = playing("dungeon-world", "Wren")
    wren.begin("move", who=wren.get("Wren").id, name="Hack and Slash")
    wren.tap("d6 shows 4", "d6 shows 4", "Apply")
    assert "Take their attack" in wren.text
    gm.do("end_fight")
    group.settle()
    assert "Take their attack" not in wren.text
