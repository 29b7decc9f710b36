"""The one error that callers need to catch."""


class RulesError(ValueError):
    """Input that is malformed or that the rules forbid. The message is a sentence for a player."""


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**20:
        return "a huge number"
    text = str(value)
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"
