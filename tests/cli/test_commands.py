import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pyrules import play
from pyrules.cli import main
from pyrules.formats.backup import Backup
from pyrules.formats.save import Save
from pyrules.scenario import table_of

ROOT = Path(__file__).parents[2]
IMP = "Imp Horde\nBite (d6 damage) 3 HP 1 Armor\n"


def scenario(name="Ava", damage=3):
    return {
        "game": "roll-1",
        "characters": {name: {}},
        "actions": [{"do": "harm", "who": name, "damage": damage}],
    }


@pytest.fixture
def run(tmp_path, capsys):
    """Run a command, in which FILE stands for a file that holds `content`."""

    def run(command, content="", encoding="utf-8"):
        path = tmp_path / "input"
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
        code = main([str(path) if word == "FILE" else word for word in command.split()])
        return code, *capsys.readouterr()

    return run


def process(*arguments, data=None, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "pyrules", *arguments]
    return subprocess.run(
        command, input=data, stdout=stdout, stderr=subprocess.PIPE, cwd=ROOT, env=os.environ | environment
    )


def test_play_shows_the_arithmetic_and_the_end_state(run):
    assert run("play FILE", scenario()) == (
        0,
        "1. Harm to Ava: 3 damage\n   3 damage, HP 8 → 5\n\nAva: HP 5/8\n",
        "",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_play_as_json_is_what_the_function_gives(run, encoding):
    assert json.loads(run("play FILE --json", scenario(), encoding)[1]) == play(scenario())


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("play FILE --json", scenario(damage=-1), "Action 1: Damage must be"),
        ("play FILE", '{"game": "roll-1",}', "line 1"),
        ("play FILE", "", "empty"),
        ("play no-such-file", "", "Cannot read no-such-file: No such file"),
        ("import .", "", "Cannot read ."),
        ("import FILE --json", "Hello", "No stat block"),
        ("import FILE", {"format": "scarsheet-backup", "version": 1, "tables": [3]}, "Table 1"),
        ("roll 2d6 +", "", "character 5"),
        ("odds 101d6", "", "100 dice"),
        ("roll", "", "EXPR"),
        ("", "", "COMMAND"),
        ("play FILE --jsn", "", "--jsn"),
    ],
)
def test_a_refusal_is_one_line_and_exit_2(run, command, content, message):
    code, out, error = run(command, content)
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert message in error


def test_roll_takes_words_and_signs(run):
    assert run("roll -1d1 + 2d1 +4") == (0, "- d1 (1) + 2d1 (1, 1) + 4 = 5\n", "")


def test_odds_are_drawn(run):
    assert run("odds b[2d2]+1")[1].splitlines() == [
        "b[2d2]+1: 2 to 3, mean 2.75",
        "  Total  Chance  Or more",
        "      2     25%     100%  " + "█" * 13,
        "      3     75%      75%  " + "█" * 40,
    ]


def test_past_500_totals_odds_give_range_and_mean(run):
    assert len(run("odds 5d100+d5")[1].splitlines()) == 502
    assert run("odds 100d100")[1] == "100d100: 100 to 10000, mean 5050\n"


def test_import_prints_characters_as_play_does_and_numbers_namesakes(run):
    found = json.loads(run("import FILE --json", IMP * 2)[1])
    fields = {"kind": "monster", "tags": "Horde", "attack": "Bite", "damage": "d6 damage", "max_hp": 3}
    played = play({"game": "dungeon-world", "characters": {"Imp": fields | {"base_armor": 1}}})["characters"]
    assert found == {"characters": {"Imp": played["Imp"], "Imp 2": played["Imp"]}}


def test_import_says_what_it_did_not_understand(run):
    text = IMP.replace("1 Armor", "900 Armor")
    assert "Not understood: Base armor: 900" in run("import FILE", text)[1]
    assert "Imp: not understood: Base armor: 900" in run("import FILE --json", text)[2]


def test_import_reads_a_backup(run):
    party = scenario() | {"characters": {"Ava": {"hp": 2}}, "actions": []}
    text = Backup([Save.new(table_of(party)._replace(id="t1"), 1).raw()]).text()
    assert json.loads(run("import FILE --json", text)[1])["characters"] == play(party)["characters"]
    assert "Ava: HP 2/8" in run("import FILE", text)[1]


@pytest.mark.parametrize("command", ["play FILE", "play FILE --json", "play \x1b[2J", "\x1b[2J"])
@pytest.mark.parametrize("damage", [1, -1])
def test_users_text_sends_no_control_code(run, command, damage):
    _, out, error = run(command, scenario("A\x1b[2J\x07\x9b\x7f\u202e\rB", damage))
    assert out or error
    assert (out + error).replace("\n", "").isprintable()


def test_standard_input_and_an_ascii_terminal():
    done = process("play", "-", data=json.dumps(scenario("Zoë")).encode(), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"HP 8 -> 5" in done.stdout
    assert rb"Zo\xeb" in done.stdout


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("odds", "40d6", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
