"""One action's working copy of the table, and all that the rules can do with it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from pyrules.dice import DiceSource, Expression, Roll, parse
from pyrules.engine.action import Action, RollName
from pyrules.engine.character import Character
from pyrules.engine.faces import NO_FACES, Better, Faces, Pool, Roller, WantedDie
from pyrules.engine.game import Offer
from pyrules.engine.outcome import Foresight, Grade, PendingRoll, Question, Step, Throw, Topic
from pyrules.engine.record import Record
from pyrules.engine.table import Table, check_size
from pyrules.engine.thrown import Thrown, by_pool
from pyrules.errors import RulesError, quoted

if TYPE_CHECKING:
    from pyrules.engine.advantage import HouseRule

C = TypeVar("C", bound=Character)
R = TypeVar("R", bound=Record)


class Waiting(Exception):
    """The action cannot go on before a roll or an answer."""


class Play(Generic[C]):
    """An action sets `title`, its name in the log and on Undo, and `headline`, its result in brief."""

    def __init__(
        self,
        table: Table,
        dice: DiceSource | None,
        stamp: str = "",
        *,
        assuming: bool = False,
        faces: Faces = NO_FACES,
    ) -> None:
        self._table, self._stamp, self._assuming = table, stamp, assuming
        self.roller = Roller(dice, faces)
        self.game, self.setup, self._state = table.game, table.setup, table.state
        self.characters = cast("dict[str, C]", dict(table.characters))
        self.title = self.headline = ""
        self.steps: list[Step] = []
        self.rolls: list[Roll] = []
        self.thrown: list[Thrown] = []
        self.grades: list[tuple[Grade, str]] = []
        self.offers: list[Offer] = []
        self.questions: list[Question] = []
        self.pending: PendingRoll | None = None
        self.amounts: dict[Topic, int] = {}
        self.chances: dict[Topic, tuple[bool, str]] = {}
        self.assumptions: list[str] = []
        # Set while an action makes more rolls than the odds can run, if it can work out their odds itself.
        self.foresee: Callable[[], Foresight | None] | None = None
        self.roll_names: list[RollName] = []
        self._house_rule: HouseRule | None = None

    def carry_out(self, action: Action) -> None:
        """Run an action, with any advantage or disadvantage that it asks for."""
        if action.takes_house_rule and (action.advantage_ or action.disadvantage_):
            from pyrules.engine.advantage import HouseRule  # Not needed at start.

            self._house_rule = HouseRule(action)
        action.run(self)
        for text in self._house_rule.left_over(self.roll_names) if self._house_rule else ():
            self.step(text)

    @property
    def faces(self) -> Faces:
        """The faces of the rolls made so far."""
        return {id_: faces for id_, faces in self.roller.used.items() if faces}

    def table(self) -> Table:
        """The table with the action's changes so far."""
        return self._table._replace(
            game=self.game, setup=self.setup, state=self._state, characters=self.characters
        )

    def get(self, id_: str) -> C:
        """The character as they are now."""
        if id_ not in self.characters:
            raise RulesError(f"There is no character {quoted(id_)} at this table.")
        return self.characters[id_]

    def put(self, character: C) -> C:
        """Replace the character who has this one's id, and give the new one back."""
        self.characters[character.id] = character
        return character

    def seat(self, character: C) -> C:
        """Add a character under a new id."""
        check_size(len(self.characters) + 1)
        base = id_ = self._stamp or character.name
        number = len(self.characters)
        while id_ in self.characters:
            id_, number = f"{base}-{number}", number + 1
        return self.put(character.but(id=id_))

    def state(self, kind: type[R]) -> R:
        """The game's own record for the whole table, which must be a `kind`."""
        if not isinstance(self._state, kind):
            raise TypeError(f"{self.game.id} does not keep a {kind.__name__}")
        return self._state

    def put_state(self, state: Record) -> None:
        """Replace the game's own record for the whole table."""
        self._state = state

    def ruling(self, id_: str) -> str:
        """The table's answer to one of the game's rulings."""
        return self._table.ruling(id_)

    def step(self, text: str, who: Character | None = None, *, ruling: str = "") -> None:
        """Add a line to the arithmetic, with whom it concerns and the ruling that it rests on."""
        if ruling and self.game.ruling(ruling) is None:
            raise KeyError(ruling)
        self.steps.append(Step(text, who.id or who.name, ruling, who.name) if who else Step(text, "", ruling))

    def roll(
        self,
        dice: Expression | str,
        label: str,
        *,
        who: Character | None = None,
        purpose: str = "",
        by_faces: bool = False,
        called: str = "",
        better: Better = "higher",
    ) -> Roll:
        """Roll, or wait for the player to.

        A roll is known by `who` rolls it and by its `purpose`, and keeps its faces while the action is
        changed. Give a purpose if the label can change. Rules that look at more than the total must pass
        `by_faces`. `called` names the dice for players who would not know the notation. `better` says
        which total the house rule of advantage keeps: "neither" for a roll that has the game's own.
        """
        pool = Pool(parse(dice) if isinstance(dice, str) else dice, purpose or label, who, better)
        return self.roll_together([pool], label, by_faces=by_faces, called=called)

    def roll_together(
        self, pools: Sequence[Pool], label: str, *, by_faces: bool = False, called: str = ""
    ) -> Roll:
        """Roll the sum of several characters' dice at once, so that the odds cover them all."""
        expression = reduce(Expression.plus, (pool.dice for pool in pools)).within_limits()
        if not expression.terms:
            return Roll.of(expression, ())
        self.roll_names += filter(None, map(Pool.name, pools))
        throws = self._throws(pools)
        # The odds supply the roll that was kept.
        twice = throws and not self._assuming
        thrown = self._throw_twice(pools, throws) if twice else self.roller.throw(expression, pools)
        if isinstance(thrown, WantedDie):
            self.pending = PendingRoll(label, expression, thrown, by_faces, called, throws)
            raise Waiting
        self.rolls.append(thrown)
        if not (twice or self._assuming) and thrown.faces:
            self.thrown += by_pool(pools, thrown)
        return thrown

    def count_only(self, roll: Roll, faces: Collection[int]) -> None:
        """Have a roll's dice shown as dropped, but for those with these faces."""
        self.thrown = [one._replace(only=faces) if one.roll is roll else one for one in self.thrown]

    def judge(self, grade: Grade, who: Character | None = None) -> None:
        """Say how a roll went for `who`, or else for whoever acts."""
        self.grades.append((grade, who.id if who else ""))

    def _throws(self, pools: Sequence[Pool]) -> Sequence[Throw]:
        """How each pool is thrown. Empty unless one of them is rolled twice."""
        if self._house_rule is None:
            return ()
        throws = []
        for pool in pools:
            throw, text = self._house_rule.throw_of(pool)
            throws.append(throw)
            if text:
                self.step(text, pool.who)
        return throws if any(throw.keeps for throw in throws) else ()

    def _throw_twice(self, pools: Sequence[Pool], throws: Sequence[Throw]) -> Roll | WantedDie:
        from pyrules.engine.advantage import throw_twice

        thrown = throw_twice(self.roller, pools, throws)
        if isinstance(thrown, WantedDie):
            return thrown
        kept, by_each = thrown
        for pool, rolls in zip(pools, by_each, strict=True):
            self.thrown += [one for one in rolls if one.roll.faces]
            if rolls[1:]:
                shown = " and ".join(f"({', '.join(map(str, one.roll.faces))})" for one in rolls)
                self.step(f"{pool.purpose}, rolled twice: {shown}", pool.who)
        return kept

    def choose(
        self,
        parameter: str,
        given: str | None,
        prompt: str,
        answers: Mapping[str, str],
        *,
        default: str | None = None,
        own_words: bool = False,
    ) -> str:
        """A choice that the outcome calls for: what was `given`, else the default, else a question."""
        if given and given not in answers and not own_words:
            raise RulesError(f"{prompt} It can be {', '.join(answers)}, but not {quoted(given)}.")
        answer = given or default
        if self._assuming and not given:
            answer = answer or next(iter(answers))
            self.assume(f"{prompt} {answers.get(answer, answer)}")
        self.questions.append(Question(parameter, prompt, answers, answer, own_words))
        if answer is None:
            raise Waiting
        return answer

    def offer(self, label: str, do: str, **parameters: Any) -> None:
        """Suggest what comes next. It stands until it is taken or dismissed."""
        self.offers.append(Offer(label, {"do": do, **parameters}))

    def chart(self, label: str, amount: int, who: Character | None = None) -> None:
        """Name a number whose spread the odds draw, such as the damage after defences."""
        key = Topic(label, who.id if who else "")
        self.amounts[key] = self.amounts.get(key, 0) + amount

    def chance(self, phrase: str, happened: bool, *, who: Character | None = None, never: str = "") -> None:
        """Name an outcome for the odds: "30% to <phrase>".

        `{who}` in the phrase stands for the name of `who`. `never` is said when it cannot happen.
        """
        topic = Topic(phrase, who.id if who else "")
        self.chances[topic] = (happened or self.chances.get(topic, (False, ""))[0], never)

    def assume(self, text: str) -> None:
        """State a choice that the odds take for granted."""
        self.assumptions.append(text)
