"""Reads the drafts that the first release saved."""

from collections.abc import Mapping
from typing import Any

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.frontend import History, open_offers, with_face

from .draft import Draft


def upgraded(data: Mapping[str, Any], history: History) -> Draft:
    """Convert an old draft, which has the form's state under keys that start with _, and flat faces."""
    old = data["action"]
    action = {key: _rows(value) for key, value in old.items() if not key.startswith("_")}
    form = {
        "title": old.get("_title", ""),
        "only": old.get("_only", []),
        "variant": next((name for name in ("foe", "rolled", "defenses") if old.get(f"_{name}")), ""),
        "who_fixed": bool(data.get("who_given")),
        "touched": bool(data.get("touched")),
        "before": data.get("base", {}),
    }
    origin = {key: action[key] for key in ("do", "who") if key in action}
    offer = next((one.id for one in open_offers(history.done) if one.is_for(action)), "")
    return Draft.load(
        {
            "id": data["id"],
            "offer": offer,
            "origin": origin,
            "action": action,
            "form": form,
            "loose_faces": data.get("faces", []),
        }
    )


def with_faces_placed(draft: Draft, table: Table) -> Draft:
    """Give each loose face to the roll that the first release showed it in: the next die of its size."""
    while draft.loose_faces and not isinstance(outcome := draft.preview(table), RulesError):
        loose, die = list(draft.loose_faces), outcome.pending and outcome.pending.die
        face = next((face for face in loose if die and face.sides == die.sides), None)
        if not (die and face):
            return draft.but(loose_faces=())
        loose.remove(face)
        draft = draft.but(faces=with_face(draft.faces, die, face.value), loose_faces=tuple(loose))
    return draft


def _rows(value: Any) -> Any:
    """Unwrap the rows of each map, which an old draft holds under a key of their own."""
    if isinstance(value, dict):
        return value["\tpairs"] if "\tpairs" in value else {key: _rows(item) for key, item in value.items()}
    return [_rows(item) for item in value] if isinstance(value, list) else value
