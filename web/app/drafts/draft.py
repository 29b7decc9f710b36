"""A draft: an action as it has been typed, the faces rolled for it, and the state of its form."""

from collections.abc import Mapping
from typing import Any

from pyrules import RulesError
from pyrules.engine import Action, Group, ListOf, MapOf, Record, Table, Target, Text, Toggle
from pyrules.frontend import Command, Data, Editing, FaceField, FacesField, Outcome, action_type, who_of

from .concealed import rough_state
from .values import Path, cleaned_fields, record_at, value_at, with_tags_in_step, with_value


class FormState(Record):
    """What a form remembers for itself. None of it reaches the rules."""

    title = Text("The dialog's title, if it is not the action's label")
    only = ListOf("The only fields that an edit shows", Text("Key"))
    variant = Text("Which of a game's layouts is shown, where it has several")
    who_fixed = Toggle("The button that opened the form said who acts")
    brief = Toggle("It answers a request, and leaves out the controls that the sender has filled in")
    final_dice = Toggle("The request's sender has applied these dice already")
    touched = Toggle("The player has changed something")
    before = Data("What each edited field held when the player first changed it")
    rolled = Toggle("The page rolled its dice, and not the player")
    keyboard = Toggle("The keypad brings up the phone's keyboard")
    pressed = Text("The keypad's text after its last key")
    search = Text("What a long list in the form is searched for")
    die = Text("The face typed for a die that is too large for buttons")
    trial = Data("What is being tried out beside the form, such as hits on a sample character")
    previous = Data("The draft that this one was swapped for, to go back to")


class Draft(Record):
    """An action in progress. Like every record it is frozen, so each change gives a new one."""

    id = Text("The id that its command will have")
    actor = Text("Whose player is doing it")
    offer = Text("The offer that it takes")
    origin = Data("The action that the button asked for")
    action = Data("The action as typed. An edit's `set` holds only the fields that were changed")
    faces = FacesField("Faces by roll, also those of rolls that the action does not make at the moment")
    form = Group("The form's own state", FormState, default=FormState())
    request = Text("The request from another device that it answers")
    context = Data("That request's context")
    loose_faces = ListOf("Faces that the first release saved without their roll", FaceField("Face"))
    _last: tuple[Table, tuple[Command, Outcome]] | None = None

    @property
    def who(self) -> list[str]:
        """The ids in the action's `who`."""
        return who_of(self.action)

    def kind(self, table: Table) -> type[Action]:
        """The class of its action."""
        return action_type(table.game, self.action.get("do"))

    def with_form(self, **changes: Any) -> "Draft":
        """With changes to the form's own state."""
        return self.but(form=self.form.but(**changes))

    def values(self, table: Table) -> Mapping[str, Any]:
        """What the form shows: the action, with an edit laid over the record that it edits."""
        record = self._edited(table)
        if record is None:
            return self.action
        # Other defaults show as placeholders, but a new row must join those that a list starts with.
        lists = [key for key, field in record.fields.items() if isinstance(field, ListOf | MapOf)]
        shown = {key: _plain(record, key) for key in {*record.given, *lists}}
        return {**self.action, "set": shown | self.action.get("set", {})}

    def changed(self, table: Table, path: Path, value: Any) -> "Draft":
        """With `value` at `path` in the action. Empty text stands for the default."""
        action, before = self.action, self.form.before
        record = self._edited(table) if path[0] == "set" else None
        if record and (key := str(path[1])) not in action.get("set", {}):
            before = {**before, key: _plain(record, key)}
            action = with_value(action, path[:2], before[key])
        action = with_value(action, path, None if value == "" else value)
        *place, last = path
        edited = path[0] == "set" and self.edited_kind(table)
        kind = record_at(Group("", edited or self.kind(table)), place[1:] if edited else place)
        if kind and isinstance(last, str):
            action = with_value(action, place, with_tags_in_step(kind, value_at(action, place), last))
        return self.but(action=action).with_form(before=before, touched=True)

    def edited_kind(self, table: Table) -> type[Record] | None:
        """The class of the record whose fields are in the action's `set`, if it has one."""
        subject = self._subject(table)
        return type(subject) if isinstance(subject, Record) else subject

    def as_typed(self, table: Table) -> Command:
        """Its command, before any question is answered for the player. Unreadable rows raise RulesError."""
        kind = self.kind(table)
        action = {key: value for key, value in cleaned_fields(kind, self.action).items() if value is not None}
        for key, field in kind.fields.items():
            if isinstance(action.get(key), list) and isinstance(getattr(field, "item", None), Target):
                # Some may have left.
                action[key] = [id_ for id_ in action[key] if id_ in table.characters or id_ in self.context]
        if edited := self.edited_kind(table):
            action["set"] = cleaned_fields(edited, action.get("set", {}))
        command = Command(
            {"id": self.id, "actor": self.actor, "action": action, "faces": self.faces, "offer": self.offer}
        )
        if not (self.request or any(map(rough_state, table.characters.values()))):
            return command
        from .partial import PartialCommand

        return PartialCommand.of(command, self.request, self.context)

    def command(self, table: Table) -> Command:
        """What Apply would submit."""
        try:
            return self._resolved(table)[0]
        except RulesError:  # Submitting it gives the refusal.
            return self.as_typed(table)

    def preview(self, table: Table) -> Outcome | RulesError:
        """What Apply would do as far as it is known, or why it would be refused."""
        try:
            return self._resolved(table)[1]
        except RulesError as refusal:
            return refusal.with_traceback(None)

    def without(self, *keys: str) -> "Draft":
        """With these parameters left out of the action."""
        return self.but(action={key: value for key, value in self.action.items() if key not in keys})

    def conflicts(self, table: Table) -> dict[str, str]:
        """The keys and labels of the fields that both this edit and later play have changed."""
        record = self._edited(table) if self.form.before else None
        before = {key: was for key, was in self.form.before.items() if record and key in record.fields}
        changed = [key for key, was in before.items() if record and _plain(record, key) != was]
        return {key: record.fields[key].label for key in changed if record}

    def without_conflicts(self, table: Table, *, mine: bool) -> "Draft":
        """Of the fields in conflict, keep what the form holds (`mine`) or what the record has now."""
        record, keys = self._edited(table), self.conflicts(table)
        if mine and record:
            return self.with_form(before={**self.form.before, **{key: _plain(record, key) for key in keys}})
        kept = {key: value for key, value in self.action.get("set", {}).items() if key not in keys}
        before = {key: was for key, was in self.form.before.items() if key not in keys}
        return self.but(action={**self.action, "set": kept}).with_form(before=before)

    def _resolved(self, table: Table) -> tuple[Command, Outcome]:
        """Neither a draft nor a table changes, so Apply can reuse what the form worked out."""
        if self._last is None or self._last[0] is not table:
            self.__dict__["_last"] = table, _answered(self.as_typed(table), table)
            return self._resolved(table)
        return self._last[1]

    def _subject(self, table: Table) -> Record | type[Record] | None:
        kind = self.kind(table)
        return kind.subject(table, self.action) if issubclass(kind, Editing) else None

    def _edited(self, table: Table) -> Record | None:
        subject = self._subject(table)
        return subject if isinstance(subject, Record) else None


def _answered(command: Command, table: Table) -> tuple[Command, Outcome]:
    """A question with only one answer is answered for the player."""
    outcome = command.resolve(table)
    asked = outcome.open_question
    if asked is None or len(asked.answers) != 1 or asked.own_words or command.action.get(asked.parameter):
        return command, outcome
    return _answered(command.but(action={**command.action, asked.parameter: min(asked.answers)}), table)


def _plain(record: Record, key: str) -> Any:
    return record.fields[key].dump(record.get(key))
