"""A form shows all that counts, starts from what a player would pick, and loses nothing that was typed."""

import pytest

from tests.page.browserless import sample, tap
from tests.page.sight import form_in_sight, in_sight
from web.app.state import drafting, editing
from web.app.widgets.html import dom_id


def party(session):
    return [one for one in session.app.table.characters.values() if not one.foe]


def edit(session, who, **fields):
    assert session.call(drafting.perform, {"do": "edit", "who": who.id, "set": fields}) is None


def begin(session, do, **parameters):
    assert session.call(drafting.begin, {"do": do, "who": session.app.character.id, **parameters}) is None
    return session


def taps(session, *labels):
    for label in labels:
        assert tap(session, label) is None


def can_apply(session):
    return any(call[0].endswith((":apply", ":roll")) for _, call, _ in session.controls())


def type_in(session, path, text):
    """Types in the box for this path, which must be there."""
    assert f"id='{dom_id('field', '/'.join(path))}'" in session.top
    session.call(editing.change, path, text)


def test_a_closed_fold_says_what_it_holds():
    session = begin(sample("dungeon-world"), "take_damage", damage=["8"])
    assert "Cover:" not in form_in_sight(session.top)
    taps(session, "Partial")
    session.call(editing.change, ["halve"], True)
    assert "Cover: 1, Halved by Defend" in form_in_sight(session.top)


def test_an_overrule_to_0_is_not_taken_for_no_overrule():
    session = begin(sample("dungeon-world"), "take_damage", damage=["8"], final="0")
    assert "Overrule Final damage: 0" in form_in_sight(session.top)


def test_a_value_whose_control_has_gone_is_shown_and_can_be_cleared():
    session = begin(sample("kleptonomicon"), "take_damage", amount="3", dodge=True, advantages=2)
    session.call(editing.change, ["dodge"], False)
    assert "Also set" in form_in_sight(session.top)
    taps(session, "Clear Advantages: 2")
    assert "advantages" not in session.app.draft.command(session.app.table).action
    assert "Also set" not in session.top


def test_the_default_fighter_is_armored():
    session = sample("dungeon-world")
    taps(session, "New character", "Copy from paper")
    type_in(session, ["set", "name"], "Rae")
    taps(session, "Create")
    assert (session.app.character.class_, session.app.character.armored) == ("fighter", True)


def test_another_class_drops_the_gear_that_only_the_old_one_offered():
    session = sample("dungeon-world")
    taps(session, "New character", "Copy from paper", "Thief", "3 Throwing Daggers", "Bandages", "Wizard")
    assert [item["name"] for item in session.app.draft.action["set"]["gear"]] == ["Bandages"]


def test_a_new_kleptonomicon_character_can_have_shield():
    session = sample("kleptonomicon")
    taps(session, "New character", "Shield plus 1")
    type_in(session, ["set", "name"], "Rae")
    taps(session, "Create")
    assert session.app.character.shield == 1


@pytest.mark.parametrize("keys", ["d10", "2 d10", "3 d10"])
def test_best_or_worst_goes_round_and_back_to_what_was_keyed(keys):
    session = begin(sample("dungeon-world"), "take_damage")
    taps(session, *(f"{key}<" for key in keys.split()))
    count, seen = "3" if "3" in keys else "2", []
    for label in ("Best or worst", "Best die", "Worst die"):
        taps(session, label)
        seen += session.app.draft.action["damage"]
    assert seen == [f"b[{count}d10]", f"w[{count}d10]", keys.replace(" ", "")]


def test_the_keys_turn_off_tags_that_came_in_the_text():
    session = begin(
        sample("dungeon-world"), "take_damage", damage=["Bite (8, 4 piercing, ignores armor, messy)"]
    )
    taps(session, "4 piercing", "Ignores armor")
    assert session.outcome.headline == f"{8 - session.app.character.armor} damage"
    assert "messy" in session.top


def test_clearing_the_dice_clears_what_was_said_about_them():
    session = sample("dungeon-world")
    edit(session, session.app.character, hold=2)
    begin(session, "take_damage", damage=["d8"], defender=session.app.character.id)
    session.call(drafting.enter_face, 6)
    type_in(session, ["final"], "1")
    taps(session, "Clear the dice")
    assert session.app.draft.action.keys() == {"do", "who", "damage"}


def test_the_hazard_key_keeps_the_options_and_has_a_way_back():
    session = begin(sample("dungeon-world"), "take_damage")
    taps(session, "d8<", "1<", "Ignores armor", "Partial", "Roll d8")
    typed = session.top
    taps(session, "Hazard")
    assert (session.app.draft.action["ignores_armor"], session.app.draft.action["cover"]) == (True, 1)
    session = session.reloaded()
    taps(session, "Back to Take damage")
    assert (session.top, len(session.app.drafts)) == (typed, 1)


@pytest.mark.parametrize(
    ("game", "do", "key", "other"),
    [
        ("dungeon-world", "heal", "amount", "Make Camp"),
        ("kleptonomicon", "heal", "amount", "Rest"),
        ("maso", "take_hit", "damage", "A vehicle-scale round"),
        ("roll-1", "defend", "damage", "No roll"),
    ],
)
def test_every_swap_has_a_way_back(game, do, key, other):
    session = begin(sample(game), do)
    taps(session, "7<", other, "Back to")
    assert (session.app.draft.action["do"], session.app.draft.action[key]) == (do, "7")


def test_halving_with_hold_and_without_are_one_choice():
    session = sample("dungeon-world")
    hero = session.app.character
    edit(session, hero, hold=2)
    begin(session, "take_damage", damage=["10"], halve=True)
    assert "[aria-pressed=true] Someone else halves it" in form_in_sight(session.top)
    taps(session, f"Spend {hero.name}", "Apply")
    assert (session.app.character.hold, hero.hp - session.app.character.hp) == (1, 5 - hero.armor)


@pytest.mark.parametrize("do", ["make_camp", "recover"])
def test_last_breath_comes_before_a_rest(do):
    session = sample("dungeon-world")
    edit(session, session.app.character, hp=0)
    begin(session, do)
    assert "must take their Last Breath first" in in_sight(session.top)
    assert not can_apply(session)


def test_a_spell_with_no_roll_shows_no_stats():
    session = sample("dungeon-world")
    edit(session, session.app.character, spells=[{"name": "Light", "roll": "no_roll"}])
    taps(session, "Cast: Light")
    assert session.outcome.complete
    assert "Bonus to this roll" not in session.top


def test_an_overloaded_move_can_be_recorded_as_failed():
    session = sample("dungeon-world")
    edit(session, session.app.character, coins=5000)
    taps(session, "Hack and Slash")
    type_in(session, ["fail"], True)
    taps(session, "Apply")
    assert session.app.store.history.done[-1].headline == "Fails: overloaded"


def test_each_of_a_group_defends_with_their_own_pool_and_outcome():
    session = sample("roll-1")
    first, second, out = party(session)
    edit(session, out, hp=0)
    begin(session, "defend", who=[first.id, second.id, out.id], damage=6)
    assert f"{out.name} cannot roll" in in_sight(session.top)
    taps(session, "Boxing", "Success")
    session.call(editing.change, ["each", second.id, "success"], False)
    after = session.outcome.table.characters
    assert [one.hp - after[one.id].hp for one in (first, second)] == [
        6 - first.physical - 2,
        min(6, second.hp),
    ]


def test_defend_instead_keeps_the_number():
    session = sample("roll-1")
    begin(session, "harm", who=[one.id for one in party(session)])
    taps(session, "4<", "Defend instead")
    assert session.app.draft.action["damage"] == "4"


def test_the_traits_of_someone_knocked_out_open_nothing():
    session = sample("roll-1")
    edit(session, session.app.character, hp=0)
    assert not any("attack" in str(call) for _, call, _ in session.controls())


def test_another_attacker_does_not_keep_the_first_ones_skill():
    session = sample("roll-1")
    foe = next(one for one in session.app.table.characters.values() if one.foe)
    first, second, _ = party(session)
    begin(session, "attack", who=foe.id)
    taps(session, first.name, "Boxing", second.name)
    assert can_apply(session)


def test_under_the_per_healer_ruling_be_healed_asks_who_heals():
    session = sample("roll-1")
    session.call(drafting.perform, {"do": "set_table", "rulings": {"heal_limit": "per_healer"}})
    taps(begin(session, "be_healed", amount=1), "Apply")
    begin(session, "be_healed", amount=1)
    assert not can_apply(session)
    type_in(session, ["healer"], "Nurse")
    assert can_apply(session)


def test_a_recovery_is_not_spent_at_full_vitality():
    session = sample("kleptonomicon")
    edit(session, session.app.character, vitality=None, health=1)
    taps(begin(session, "rest"), "1 Vitality")
    assert "Vitality is full" in session.top
    assert not can_apply(session)
    taps(session, "1d10 Health")
    assert can_apply(session)


def test_each_victim_has_their_own_injury():
    session = sample("maso")
    first, second = party(session)[:2]
    begin(session, "take_hit", who=[first.id, second.id], damage="40")
    assert all(f"Which Injury for {one.name}?" in in_sight(session.top) for one in (first, second))
    session.call(*next(call for _, call, _ in session.controls() if "fracture_legs" in call))
    after = session.outcome.table.characters
    assert [after[one.id].injuries[-1] for one in (first, second)] == ["fracture_legs", "unspecified"]


def test_a_crowd_shares_one_injury_picker():
    session = sample("maso")
    session.call(drafting.perform, {"do": "add", "set": {"name": "Rat", "foe": True}, "count": 20})
    begin(session, "take_hit", who=list(session.app.table.characters), damage="40")
    assert in_sight(session.top).count("Which Injury") == 1


def test_a_second_tap_on_the_patient_does_not_spend_the_kit_on_nobody():
    session = sample("maso")
    medic = session.app.character
    edit(session, medic, kit=20, hp=1)
    taps(begin(session, "use_kit", target=medic.id, hp=3), medic.name)
    assert session.outcome.table.characters[medic.id].hp == 4


def test_the_words_of_a_failed_defy_death_stay_past_their_limit():
    session = sample("maso")
    session.call(drafting.perform, {"do": "vehicle_round", "who": session.app.character.id})
    begin(session, "defy_death", stat="body", target=99)
    session.call(drafting.roll)
    for words in ("x" * 300, "A scar"):
        type_in(session, ["words"], words)
    assert can_apply(session)


def knocked_out(session, *victims, **more):
    for one in victims:
        edit(session, one, max_core_dice=5, core_dice=5)
    return begin(session, "take_hit", who=[one.id for one in victims], difference=1, **{"final": 3} | more)


def test_own_words_stay_through_a_preset_and_past_their_limit():
    session = sample("go-action-fun-time")
    knocked_out(session, session.app.character)
    for words in ("broken limb", "broken limb ", "x" * 70, "broken limb (left arm)"):
        type_in(session, ["consequence"], words)
        assert f"value='{words}'" in session.top
    taps(session, "Apply")
    assert session.app.character.consequences == ("broken limb (left arm)",)


def test_each_victim_has_their_own_consequence():
    session = sample("go-action-fun-time")
    first, second = party(session)[:2]
    taps(knocked_out(session, first, second), "Disarmed")
    after = session.outcome.table.characters
    assert [after[one.id].status for one in (first, second)] == ["ok", "unconscious"]


def test_a_question_with_one_answer_needs_no_tap():
    session = sample("go-action-fun-time")
    victim = session.app.character
    edit(session, victim, stats=[])
    taps(knocked_out(session, victim, final=5, realm="mental"), "Move 1 to Willpower", "Apply")
    assert session.app.character.max_willpower == victim.max_willpower - 1


def test_the_arithmetic_names_a_target_who_is_not_in_the_title():
    session = sample("dungeon-world")
    foe = next(one for one in session.app.table.characters.values() if one.foe)
    begin(session, "attack", target=[foe.id], instead="3")
    assert f"<b class='step-who'>{foe.name}</b>" in session.top


def test_a_traps_minor_type_can_be_cleared_when_it_closes():
    session = sample("kleptonomicon")
    trap = {
        "do": "trap",
        "who": session.app.character.id,
        "phase": "encounter",
        "damage": "4",
        "minor": "fire",
    }
    session.call(drafting.perform, trap)
    taps(begin(session, "close_trap", bonus=-20), "None")
    session.call(drafting.enter_face, 3)
    assert "4 Solid damage" in session.top


def test_the_only_one_who_is_falling_is_the_one_to_catch():
    session = sample("kleptonomicon")
    faller = party(session)[1]
    session.call(drafting.perform, {"do": "fall", "who": faller.id, "distance": 8})
    taps(session, "Catch someone", "Apply")
    assert not session.app.table.characters[faller.id].falling


def test_the_only_player_who_can_roll_is_the_attacker():
    session = sample("roll-1")
    first, *others = party(session)
    for one in others:
        edit(session, one, hp=0)
    begin(session, "attack", who=next(id_ for id_, one in session.app.table.characters.items() if one.foe))
    assert session.app.draft.who == [first.id]


def pressed(session, label):
    return f"[aria-pressed=true] {label}" in form_in_sight(session.top)


def test_types_typed_with_the_damage_press_their_keys_and_a_key_then_replaces_them():
    session = begin(sample("kleptonomicon"), "take_damage")
    type_in(session, ["amount"], "8 fluid fire")
    assert (pressed(session, "Fluid"), pressed(session, "Fire")) == (True, True)
    assert "8 Fluid/Fire damage" in session.top
    assert "value='8 fluid fire'" in session.top
    taps(session, "Ice")
    assert "8 Fluid/Ice damage" in session.top


def test_penetration_typed_with_the_damage_shows_in_its_field():
    session = begin(sample("maso"), "take_hit", penetration=3)
    type_in(session, ["damage"], "9, pen 1")
    taps(session, "Penetration plus 1")
    assert "- 2 penetration" in session.top


def test_penetration_typed_with_a_new_weapon_shows_in_its_field():
    session = sample("maso")
    taps(session, "New character", "Add weapon")
    session.call(editing.change, ["set", "weapons", 0, "damage"], "2d6 pen 2")
    assert session.app.draft.action["set"]["weapons"] == [{"damage": "2d6 pen 2", "penetration": 2}]
