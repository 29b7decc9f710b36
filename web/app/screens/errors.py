"""What a player is told when the app itself fails."""

import sys

from pyrules import RulesError


def report(error: Exception) -> str:
    """A refusal speaks for itself. Anything else is a bug, whose traceback goes to the console."""
    if isinstance(error, RulesError):
        return str(error)
    from traceback import format_exception

    print("".join(format_exception(error)), file=sys.stderr)
    cause = f"{type(error).__name__}: {error}"
    return f"Something went wrong in the app ({cause}). Your table is as it was last saved."
