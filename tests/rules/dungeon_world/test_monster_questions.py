"""Monsters made by the book's questions."""

import pytest

from pyrules import RulesError, play
from pyrules.games.dungeon_world.book import bestiary
from pyrules.games.dungeon_world.line import read_line
from pyrules.games.dungeon_world.monster_questions import QUESTIONS
from tests.rules.support import after, steps

GAME = "dungeon-world"


def made(**answers):
    return after(GAME, {}, {"do": "make_monster", **answers})["Monster"]


@pytest.mark.parametrize(
    ("answers", "damage", "hp", "armor", "tags", "attack_tags"),
    [
        ({"organization": "horde", "size": "tiny"}, "d6-2", 3, 0, "Horde, Tiny", "Hand"),
        ({"size": "small", "defense": "hide"}, "d8", 6, 1, "Group, Small", "Close"),
        (
            {"organization": "Solitary", "size": "huge", "defense": "magic"},
            "d10+3",
            20,
            4,
            "Solitary, Huge, Magical",
            "Reach",
        ),
        (
            {"known_for": ["strength", "offense", "defense", "deft", "endurance"]},
            "b[2d8]+2, 1 piercing",
            10,
            1,
            "Group",
            "Close, Forceful",
        ),
        (
            {"known_for": ["divine_damage", "divine_hp", "spells", "deceit"], "defense": "magic"},
            "d8+2",
            8,
            4,
            "Group, Magical, Stealthy, Divine",
            "Close",
        ),
        (
            {"armaments": ["tears", "slices", "far", "vicious"], "known_for": "deft"},
            "d8+2, 4 piercing",
            6,
            0,
            "Group",
            "Close, Far, Messy",
        ),
        (
            {"armaments": ["weak", "ignores armor", "reach"], "defense": "mail"},
            "d6, ignores armor",
            6,
            2,
            "Group",
            "Close, Reach",
        ),
        (
            {"traits": ["amorphous", "unnatural", "cautious", "ancient", "peaceful"]},
            "w[2d10]",
            13,
            2,
            "Group, Cautious, Amorphous",
            "Close",
        ),
    ],
)
def test_the_answers_add_up(answers, damage, hp, armor, tags, attack_tags):
    monster = made(**answers)
    keys = ("damage", "hp", "armor", "tags", "attack_tags", "foe")
    assert [monster[key] for key in keys] == [damage, hp, armor, tags, attack_tags, True]


def test_the_questions_give_the_books_ankheg():
    book, monster = (
        next(one.fields for one in bestiary() if one.name == "Ankheg"),
        made(size="large", defense="plate"),
    )
    assert read_line(monster["damage"]) == read_line(book["damage"])
    assert all(monster[key] == book[key] for key in ("max_hp", "base_armor", "tags", "attack_tags"))


def test_a_die_that_is_pulled_too_far_rests_on_a_ruling():
    answers = {
        "organization": "horde",
        "known_for": "offense",
        "armaments": "weak",
        "traits": ["devious", "peaceful"],
    }
    assert made(**answers)["damage"] == "d4"
    assert steps(GAME, {}, {"do": "make_monster", **answers}).count("ruling: monster_die") == 2


def test_every_answer_makes_a_monster_that_can_attack():
    for key, question in QUESTIONS.items():
        for answer in question.answers:
            actions = {"do": "make_monster", key: answer}, {"do": "attack", "who": "Monster"}
            assert "Read out" in steps(GAME, {}, *actions, seed=1)


def test_it_is_kept_with_its_words():
    words = {"instinct": "To dig", "monster_moves": "Burrow\nSpit", "qualities": "Blind", "attack": "Claws"}
    actions = [{"do": "make_monster", "name": "Delver", "count": 2, **words}, {"do": "end_fight"}]
    again = after(GAME, {}, *actions, {"do": "reuse_foe", "name": "Delver"})["Delver"]
    assert {key: again[key] for key in words} == words
    with pytest.raises(RulesError, match="No foe is kept"):
        after(GAME, {}, actions[0] | {"keep": False}, {"do": "reuse_foe", "name": "Delver"})


def test_an_unknown_answer_is_refused_with_the_known_ones():
    with pytest.raises(RulesError, match="Size must be one of tiny, small, human, large, huge"):
        play({"game": GAME, "actions": [{"do": "make_monster", "size": "vast"}]})
