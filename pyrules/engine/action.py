"""The base of all actions."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from pyrules.engine.compound import ListOf
from pyrules.engine.fields import REQUIRED, Field, Text
from pyrules.engine.record import Record

Role = Literal["take", "deal", "heal", "condition", "other", "follow_up"]


class RollName(NamedTuple):
    """A roll of an action, by what it is for and who makes it. Without a name, it is the first."""

    name: str = ""
    who: str = ""


class _Rolls(ListOf[RollName]):
    def revise(self, raw: object, earlier: Sequence[tuple[RollName, ...]]) -> tuple[RollName, ...]:
        return () if raw is False else self.read(raw)


class _Roll(Field[RollName]):
    def read(self, raw: object, *, stored: bool = False) -> RollName:
        if raw is True:
            return RollName()
        given = {"name": raw} if isinstance(raw, str) else raw
        if not isinstance(given, Mapping) or not {"name"} <= given.keys() <= {"name", "who"}:
            raise self.refuse("true, a roll’s name such as Damage, or its “name” and “who”", raw)
        name = Text("The roll’s name", default=REQUIRED).read(given["name"])
        return RollName(name, Text("Who rolls").read(given.get("who", "")))

    def dump(self, value: RollName) -> object:
        return value._asdict() if value.name else True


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
    # The underscores leave the plain names free for a game's own fields.
    advantage_ = _Rolls("Advantage (house rule)", _Roll("Advantage"), once=True, hidden=True)
    disadvantage_ = _Rolls("Disadvantage (house rule)", _Roll("Disadvantage"), once=True, hidden=True)
    takes_house_rule: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        """An action with its own `advantage` or `disadvantage` goes without the house rule."""
        super().__init_subclass__()
        shared = {"advantage": Action.advantage_, "disadvantage": Action.disadvantage_}
        members = (member for base in reversed(cls.__mro__) for member in vars(base).values())
        own = {one.key: one for one in members if isinstance(one, Field) and one not in shared.values()}
        cls.takes_house_rule = own.keys().isdisjoint(shared)
        cls.fields = own | shared if cls.takes_house_rule else own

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
