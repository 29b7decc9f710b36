"""The one error that callers need to catch."""


class RulesError(ValueError):
    """Input that is malformed or that the rules forbid. The message is a sentence for a player."""


class MissingError(RulesError):
    """Something that is needed was left out. In a form that is no mistake yet."""

    def __init__(self, label: str, key: str = "") -> None:
        super().__init__(f"{label} is needed (“{key}”)." if key else f"{label} is needed.")
        self.label = label


class NewerVersionError(RulesError):
    """The data was written by a later Scarsheet, in a format that this one cannot read."""


class RulingError(RulesError):
    """A refusal that rests on one of the game's rulings, which is given by its id."""

    def __init__(self, message: str, ruling: str = "") -> None:
        super().__init__(message)
        self.ruling = ruling


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**20:
        return "a huge number"
    text = str(value)
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"
