"""A fight in progress. Each action is run once for the same fighters, states and rolls, and remembered."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from pyrules.engine import Action, Character, Offer, Record, Table, Tactics
from pyrules.engine.resolve import read_action
from pyrules.simulation.states import State, States
from pyrules.simulation.trial import Draw, Odds, Trial

# Past either limit, all that was remembered is dropped before the next fight.
MOST_RESULTS = 40_000
MOST_STATES = 3_000

# Gives the action of the first character against the second, and gets any others after them.
Plan = Callable[..., Mapping[str, Any] | Action | None]
Snapshot = tuple[tuple[State, ...], Record]
HEALTH = attrgetter("state.health")


class Fighter:
    """One place in the fight. `tag` is their id, or empty while foes in the same state are alike."""

    __slots__ = ("character", "fell", "foe", "id", "state", "tag")
    state: State

    def __init__(self, character: Character) -> None:
        self.character, self.id, self.foe = character, character.id, character.foe
        self.tag, self.fell = "" if self.foe else self.id, False

    def now(self) -> Any:
        """Their character as it is now."""
        return self.state.seated(self.character)


class _Fork(NamedTuple):
    odds: Odds
    branches: list["_Fork | _Result | None"]


class _Result(NamedTuple):
    actor: State | None = None  # Their wounds stay as they are.
    target: State | None = None
    others: Sequence[tuple[Fighter, State, bool]] = ()  # The flag says whether the wounds count too.
    shared: Record | None = None
    offers: Any = None


class Fight:
    """`party` and `foes` are those who still stand. `hurt` is set whenever someone's health changes."""

    def __init__(
        self, table: Table, tactics: Tactics, draw: Draw, read_offers: Callable[[Sequence[Offer]], Any]
    ) -> None:
        self.tactics, self.draw, self._read_offers = tactics, draw, read_offers
        self.ruling, ids = table.ruling, tuple(table.characters)
        # Everyone's turn has begun, and none has ended.
        self._table = table._replace(setup=table.setup.but(order=(), turn="", started=ids, acted=()))
        self.fighters = [Fighter(one) for one in table.characters.values()]
        place = {id_: at for at, id_ in enumerate(table.setup.order)}
        self.order = sorted(self.fighters, key=lambda one: place.get(one.id, len(place)))
        self.hurt = False
        self.forget()

    def forget(self) -> None:
        """Drop all that was remembered, and start again."""
        self._states = States(self.tactics, [one.id for one in self.fighters if one.foe])
        self._known: dict[object, _Fork | _Result] = {}
        self._actions: dict[str, Action] = {}
        self.stalemates: dict[Snapshot, bool] = {}
        self.results = 0
        states = tuple(self._states.of(one.character) for one in self.fighters)
        self._start = states, self._states.shared(self._table.state)
        self._tell_foes_apart()
        self.restore(self._start)

    def restart(self) -> None:
        """Put everyone back as they are at the table."""
        if self.results + len(self.stalemates) > MOST_RESULTS or self._states.count > MOST_STATES:
            self.forget()
        for one in self.fighters:
            one.fell = False
        self.restore(self._start)

    def snapshot(self) -> Snapshot:
        """How things stand."""
        return tuple(one.state for one in self.fighters), self._shared

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to how things stood."""
        states, self._shared = snapshot
        for one, state in zip(self.fighters, states, strict=True):
            one.state = state
        self._count_sides()
        self._note_bystanders()

    def act(
        self, plan: Plan, actor: Fighter, target: Fighter, hurts: bool = True, others: Sequence[Fighter] = ()
    ) -> Any:
        """Carry out the action that `plan` gives. Gives what `read_offers` made of its offers.

        It may look at the wounds of the `others`, at the target's if it `hurts`, and at nobody else's.
        """
        aimed_at = target.state if hurts else target.state.sheet
        key: object = (plan, actor.state.sheet, actor.tag, aimed_at, target.tag, self._context)
        if others:
            key = (key, *others, *(one.state for one in others))
        node, drawn = self._known.get(key), []
        while type(node) is _Fork:
            drawn.append(at := self.draw(node.odds))
            node = node.branches[at]
        if not isinstance(node, _Result):
            node = self._work_out(key, plan, (actor, target, *others), hurts, drawn)
        if node.actor:
            self._become(actor, node.actor, False)
        if node.target:
            self._become(target, node.target, hurts)
        for change in node.others:
            self._become(*change)
        if node.shared:
            self._shared = node.shared
            self._note_bystanders()
        return node.offers

    def _work_out(
        self, key: object, plan: Plan, named: Sequence[Fighter], hurts: bool, drawn: list[int]
    ) -> _Result:
        actor, target, *others = named
        cast = dict.fromkeys((*self._bystanders, *named))
        table = self._table._replace(state=self._shared, characters={one.id: one.now() for one in cast})
        trial = Trial(table, drawn, self.draw)
        if action := plan(*[table.characters[one.id] for one in named]):
            trial.carry_out(self._read(table, action))
        changed = {
            one: state
            for one in cast
            if (after := trial.characters[one.id]) is not table.characters[one.id]
            and (state := self._states.of(after, one.state)) is not one.state
        }
        shared = trial.state(Record)
        shared = shared if shared is self._shared else self._states.shared(shared)
        result = _Result(
            shared=None if shared is self._shared else shared, offers=self._read_offers(trial.offers)
        )
        exposed = [*others, *[target] * hurts]
        unforeseen = any(new.wounds != one.state.wounds for one, new in changed.items() if one not in exposed)
        if self._tell_foes_apart() or unforeseen:  # The key does not hold all that this depended on.
            return result._replace(others=[(*change, True) for change in changed.items()])
        apart = [(one, changed.pop(one), True) for one in others if one in changed]
        at_target, at_actor = changed.pop(target, None), changed.pop(actor, None)
        apart += [(*change, False) for change in changed.items()]
        result = _Result(at_actor, at_target, apart, result.shared, result.offers)
        self._remember(key, trial, result)
        return result

    def _read(self, table: Table, action: Mapping[str, Any] | Action) -> Action:
        if isinstance(action, Action):
            return action
        text = repr(action)
        if text not in self._actions:
            self._actions[text] = read_action(table, action)
        return self._actions[text]

    def _remember(self, key: object, trial: Trial, result: _Result) -> None:
        holder: Any = self._known
        node = self._known.get(key)
        for odds, at in zip(trial.odds, trial.drawn, strict=True):
            if not isinstance(node, _Fork):
                node = holder[key] = _Fork(odds, [None] * len(odds))
                self.results += len(odds) // 16  # About the room that so many results take.
            holder, key, node = node.branches, at, node.branches[at]
        holder[key] = result
        self.results += 1

    def _tell_foes_apart(self) -> bool:
        """Tag the foes who have just been singled out. Gives whether there were any."""
        named = self._states.singled_out
        untagged = [one for one in self.fighters if not one.tag and one.id in named] if named else []
        for one in untagged:
            one.tag = one.id
        return bool(untagged)

    def _become(self, fighter: Fighter, state: State, with_wounds: bool) -> None:
        was = fighter.state
        fighter.state = state = state if with_wounds else self._states.with_wounds(state.sheet, was.wounds)
        self.hurt |= state.health != was.health
        if state.standing != was.standing:
            self.hurt = True
            self._count_sides()
        if state.sheet is not was.sheet and (state.sheet.affects_others or was.sheet.affects_others):
            self._note_bystanders()

    def _count_sides(self) -> None:
        self.party: list[Fighter] = []
        self.foes: list[Fighter] = []
        for one in self.fighters:
            if one.state.standing:
                (self.foes if one.foe else self.party).append(one)
            else:
                one.fell = True

    def _note_bystanders(self) -> None:
        self._bystanders = [one for one in self.fighters if one.state.sheet.affects_others]
        self._context = (self._shared, *self._bystanders, *(one.state.sheet for one in self._bystanders))
