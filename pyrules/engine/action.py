"""The base of all actions."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from pyrules.engine.record import Record

Role = Literal["take", "deal", "heal", "condition", "other", "follow_up"]


class Action(Record):
    """Something that can be done at a table. Its fields are its parameters.

    `role` says what kind it is. The first "take", "deal" and "heal" of a game are a character's main
    actions, and these and any "condition" can be applied to several. Only an offer leads to a "follow_up".
    The form of a `lengthy` action keeps what was filled in when it is closed.
    """

    do: ClassVar[str]
    label: ClassVar[str]
    role: ClassVar[Role] = "other"
    lengthy: ClassVar[bool] = False

    def run(self, play: Any) -> None:
        """Carry out the rule on a `Play`. That type is not named here, since it is built on this one."""
        raise NotImplementedError

    def concerned_ids(self, play: Any) -> Sequence[str]:
        """Whose counters it can refill: its `who` and `target`, or else everyone who is not out."""
        named = [self.get(key) for key in ("who", "target") if key in self.fields]
        ids = [id_ for one in named for id_ in (one if isinstance(one, tuple) else [one])]
        return [id_ for id_ in ids if isinstance(id_, str)] or [
            id_ for id_, one in play.characters.items() if not one.is_out()
        ]


def who_of(action: Mapping[str, Any]) -> list[str]:
    """The ids in the `who` of an action as plain data, whether it names one character or several."""
    who = action.get("who") or []
    return [who] if isinstance(who, str) else list(who)
