"""The command line: its arguments, and its exit status."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from pyrules.cli import commands
from pyrules.cli.terminal import show
from pyrules.errors import RulesError

FAILED, REFUSED, INTERRUPTED = 1, 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Raise a RulesError instead of exiting."""
        raise RulesError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def main(arguments: Sequence[str]) -> int:
    """Run a command line, and give its exit status."""
    try:
        options = _parser().parse_args(_with_signs_as_dice(list(arguments)))
        show(sys.stdout, options.run(options))
    except RulesError as error:
        show(sys.stderr, [str(error)])
        return REFUSED
    except OSError as error:
        show(sys.stderr, [f"Cannot write the result: {error.strerror}."])
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="python -m pyrules", description="The damage rules of tabletop games.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, run, text in (
        ("play", commands.play_file, "play a scenario and show its arithmetic"),
        ("simulate", commands.simulate_file, "fight a scenario's party against its foes many times"),
        ("import", commands.import_file, "read stat blocks, a Foundry or Dungeon Paper export, or a backup"),
    ):
        command = subparsers.add_parser(name, help=text, description=text, allow_abbrev=False)
        command.add_argument("file", metavar="FILE", help="a path, or - for standard input")
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        command.set_defaults(run=run)
        if name == "simulate":
            command.add_argument("--runs", type=int, default=1000, metavar="N", help="how many fights (1000)")
    for name, run, text in (
        ("roll", commands.roll, "roll dice"),
        ("odds", commands.draw_odds, "draw the exact odds of a roll"),
    ):
        command = subparsers.add_parser(name, help=text, description=text)
        command.add_argument("dice", metavar="EXPR", nargs="+", help="dice, such as 2d6+1 or 'b[2d10]+2'")
        command.set_defaults(run=run)
    return parser


def _with_signs_as_dice(arguments: list[str]) -> list[str]:
    """In `roll d8 -1d4`, the last word is no option."""
    if arguments[:1] in (["roll"], ["odds"]) and {"-h", "--help", "--"}.isdisjoint(arguments):
        return [arguments[0], "--", *arguments[1:]]
    return arguments
