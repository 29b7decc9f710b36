"""A player's table holds a stand-in for each foe whose numbers the GM has not revealed."""

from pyrules.engine import Character

CONCEALED = "concealed"  # The key under which a stand-in keeps its rough state.


def rough_state(character: Character) -> str:
    """ "unhurt", "hurt" or "down" for a stand-in, whose fields mean nothing. For anyone else, empty text."""
    return str(character.unknown.get(CONCEALED, "")) if character.unknown else ""
