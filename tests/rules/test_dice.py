from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.dice import Expression, RandomDice, Roll, Term, TypedDice, parse, plain, scan


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("5", "5"),
        ("0", "0"),
        ("-3", "-3"),
        ("+1d4-1", "d4-1"),
        (" 2 D 6 + 1 ", "2d6+1"),
        ("1+d8+2-d4", "d8-d4+3"),
        ("b[2d10]+2", "b[2d10]+2"),
        ("B (2d10)", "b[2d10]"),
        ("w[2d8-2]", "w[2d8]-2"),
        ("-b[2d6+1]", "-b[2d6]-1"),
        ("2d8kh+2", "b[2d8]+2"),
        ("2d8KL1-2", "w[2d8]-2"),
        ("100d100", "100d100"),
        ("d8\u22121", "d8-1"),
        ("d8 \u2013 1", "d8-1"),
        ("d8\u00a0+\u202f1\n", "d8+1"),
        ("\ufeffd8\u200b+1", "d8+1"),
        ("２ｄ６＋１", "2d6+1"),
        ("2d6+-1", "2d6-1"),
        ("2d6 + (-1)", "2d6-1"),
        ("d8 + -d4", "d8-d4"),
        ("3d6kh3", "3d6"),
        ("b[d8, d6]+1", "{d8,d6}kh+1"),
        ("{1d8+1,1d6+1}kl1", "{d8,d6}kl+1"),
        ("{d8,d6,d4}dl", "{d8,d6,d4}kh2"),
        ("d8 or d6, whichever is higher", "{d8,d6}kh"),
        ("the worse of d8 and d6", "{d8,d6}kl"),
        ("best two of 3d6 + d4", "3d6kh2+d4"),
        ("4d6 drop lowest + d4 - 1", "4d6kh3+d4-1"),
        ("99999+99999+2", "99999+99999+2"),
    ],
)
def test_notation(text, read):
    assert str(parse(text)) == read


WAYS_TO_SAY = {
    "4d6kh3": "4d6k3; 4d6dl1; 4d6dl; 4d6d1; 4D6 KH 3; {4d6}kh3; 4d6 drop lowest; 4d6, drop the lowest die; "
    "4d6 keep 3; 4d6 drop 1; 4d6 keep highest 3; 4d6 (keep the three highest); best three of 4d6; "
    "top 3 of 4d6; 4d6 best 3; roll 4d6 and discard the lowest; best 3 out of four d6; 4d6, best 3 of 4",
    "4d6kl2": "4d6dh2; 4d6 drop the highest two; 4d6 keep lowest 2; worst two of 4d6; 4d6 take the 2 worst",
    "b[2d20]+1": "2d20kh1+1; 2d20k+1; 2d20dl+1; {d20,d20}kh+1; d20+1 with advantage; 1d20+1 adv; d20adv+1; "
    "d20+1 w/ advantage; advantage d20+1; 2d20+1, take the better; best of 2d20+1; 2d20+1 (highest); "
    "d20+1, best of two; roll d20+1 twice and take the higher result; 2d20kh+1 (keep highest); "
    "2d20+1 keep-highest; 2d20+1, take the best one; 2d20+1 damage, keeping the larger",
    "w[2d20]": "2d20kl1; 2d20dh; d20 at disadvantage; d20 dis; 2d20 take the worse; lower of 2d20; "
    "2d20 drop highest; 2d20 keep low; d20 twice, use the lowest",
}


@pytest.mark.parametrize(
    ("meaning", "text"), [(key, text) for key, texts in WAYS_TO_SAY.items() for text in texts.split("; ")]
)
def test_keeping_and_dropping_however_it_is_said(meaning, text):
    assert str(parse(text)) == meaning


@pytest.mark.parametrize(
    "text", ["+".join(["d6kh"] * 34), "+".join(["4d6d1"] * 25), "-99999" * 33, "d6" + "+99999" * 33]
)
def test_what_prints_longer_than_it_was_typed_reads_back(text):
    assert parse(str(parse(text))) == parse(text)


def test_the_longest_expression_reads_back():
    longest = Expression((Term(1, 100, "best", -1),) * 100, -9_999_900)
    assert parse(str(longest)) == longest


def test_a_term_is_still_four_values():
    assert parse("2d8kh1-d4") == Expression((Term(2, 8, "best"), (1, 4, "all", -1)), 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Enter a number"),
        ("d", "character 1"),
        ("2d6+", "character 4"),
        ("2d6 3", "“3” at character 5"),
        ("2d6*2", "character 4"),
        ("1.5", "character 2"),
        ("d6++1", "character 3"),
        ("d6 Fire", "“Fire” at character 4"),
        ("d٦", "character 1"),
        ("d6²", "character 3"),
        ("0d6", "1 to 100 dice"),
        ("101d6", "1 to 100 dice"),
        ("60d6+41d4", "this has 101"),
        ("d0", "1 to 100 sides"),
        ("d101", "1 to 100 sides"),
        ("100000", "99999 at most"),
        ("4d6kh5", "1 to 4 can be kept"),
        ("4d6dl4", "this keeps 0"),
        ("d8--1", "character 3"),
        ("{2d6,d8}kh", "single dice"),
        ("{d6+1,d8}kh", "single dice"),
        ("{" + "d6," * 10 + "d8}kh", "10 dice at most"),
        ("{d8,d6} damage", "Join it"),
        ("2d6 with advantage", "two things"),
        ("2d6, roll twice and take the better", "two things"),
        ("d8+d4 with advantage", "any of these dice"),
        ("d8, keep highest", "how many dice"),
        ("5 with advantage", "needs dice"),
        ("2d8kl, take the better", "already say"),
        ("d8 with advantage and disadvantage", "already say"),
        ("best two of four, 3d6", "two things"),
        ("2d6 lower back", "“lower back”"),
        ("b[d6]+" * 40 + "b[1d6]", "200 characters"),
        ("b[2d6", "closing"),
        ("b[3]", "one kind of dice"),
        ("b[d6+d8]", "one kind of dice"),
        ("b[w[2d6]]", "one kind of dice"),
        ("b[" * 100, "closing"),
        ("1" + " " * 200, "200 characters"),
    ],
)
def test_refusals_name_their_cause(text, message):
    with pytest.raises(RulesError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("text", "read", "rest"),
    [
        ("d8+1 damage", "d8+1", " damage"),
        ("5 damage", "5", " damage"),
        ("2d8kh 1 piercing", "b[2d8]", " 1 piercing"),
        ("2d8kl 2 piercing", "w[2d8]", " 2 piercing"),
        ("d6 + fire", "d6", " + fire"),
    ],
)
def test_scanning_leaves_the_words_after_the_dice(text, read, rest):
    expression, end = scan(text)
    assert (str(expression), text[end:]) == (read, rest)


@given(st.text(max_size=200))
@example("İ d6")
def test_cleaning_moves_no_position(text):
    assert len(plain(text)) == len(text)


PIECES = st.sampled_from(
    [
        *"0126+-[](){}, dbwk",
        *("d6", "2d8", "4d4", "100", "99999", "kh", "kl", "dl", "b[", "w[", "{d6,d8}", "\u2212", "\ud800"),
        *(" best ", " of ", " keep ", " drop ", " lowest ", " top ", " two ", " twice ", " adv "),
    ]
)


@settings(max_examples=500)
@given(st.text(max_size=220) | st.lists(PIECES, max_size=8).map("".join))
def test_any_text_is_refused_or_rolls_within_its_range(text):
    with suppress(RulesError):
        expression = parse(text)
        assert expression.minimum <= RandomDice(1).roll(expression).total <= expression.maximum
        assert parse(str(expression)) == expression


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("d8+1", [5], "d8 (5) + 1 = 6"),
        ("b[2d6]-w[2d4]-1", [2, 5, 4, 3], "b[2d6] (2, 5) - w[2d4] (4, 3) - 1 = 1"),
        ("4d6kh3+{d8,d4}kl", [2, 5, 1, 3, 7, 2], "4d6kh3 (2, 5, 1, 3) + {d8,d4}kl (7, 2) = 12"),
        ("7", [], "7"),
    ],
)
def test_a_roll_in_words(text, faces, words):
    assert str(Roll.of(parse(text), faces)) == words


@pytest.mark.parametrize("face", [0, 7, -1, 2.5, True, None, [1]])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(RulesError, match="A d6 shows 1 to 6"):
        TypedDice([face]).roll(parse("d6"))


def test_a_face_may_have_a_decimal_point_but_no_quotes():
    assert str(TypedDice([5.0]).roll(parse("d6"))) == "d6 (5) = 5"
    with pytest.raises(RulesError, match="is text"):
        TypedDice(["5"]).roll(parse("d6"))


def test_typed_faces_are_used_in_order_and_all_of_them():
    dice = TypedDice([8, 1, 4])
    assert dice.roll(parse("d8-d4")).total == 7
    with pytest.raises(RulesError, match="uses 2, and 3"):
        dice.check_all_used()
    with pytest.raises(RulesError, match="die 4, a d4"):
        dice.roll(parse("2d4"))


@pytest.mark.parametrize("seed", [0, -5, 10**30, "goblin", "\ud800"])
def test_a_seed_repeats(seed):
    first, again, other = (RandomDice(one).roll(parse("20d20")) for one in (seed, seed, "other"))
    assert first == again != other


def test_a_seed_gives_the_same_faces_in_every_release():
    assert RandomDice(1).roll(parse("5d6")).faces == (1, 6, 5, 2, 3)


def test_every_face_comes_up_about_as_often():
    dice = RandomDice(3)
    counts = Counter(dice.face(6) for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_the_word_damage_may_follow_but_no_other():
    assert parse("2d6 + 1 Damage") == parse("2d6+1")
    for text in ("damage", "8 fire", "8 fire damage", "3d6, pen 1"):
        with pytest.raises(RulesError, match="Cannot read"):
            parse(text)
