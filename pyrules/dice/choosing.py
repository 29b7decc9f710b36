"""Words that choose among dice: "keep highest", "drop the lowest", "best 2 of", "with advantage"."""

import re
from functools import cache

from pyrules.dice.expression import Expression, Keep, keeping
from pyrules.errors import RulesError

_KEEP = "keep|keeps|keeping|take|takes|taking|use|uses|using|pick|choose"
_DROP = "drop|drops|dropping|discard|discarding|remove|ignore|ignoring"
_BEST = "best|better|highest|higher"
_WORST = "worst|worse|lowest|lower"
_HIGH = f"{_BEST}|high|top|greater|greatest|larger|largest|bigger|biggest|max"
_LOW = f"{_WORST}|low|bottom|lesser|smaller|smallest|min"
_EDGE = "advantage|adv|disadvantage|disadv|disad|dis"
FIRST_WORDS = frozenset(f"{_KEEP}|{_DROP}|{_BEST}|{_WORST}|{_EDGE}|twice|whichever|top".split("|"))


@cache
def _pattern() -> re.Pattern[str]:
    noun = r"(?:dice|die|rolls?|results?)\b"
    # A number that a word follows belongs to that word, as in "keep highest 1 piercing".
    alone = rf"(?= *(?:$|[^\w ]|(?:out +)?of\b|{noun}|damage|dmg)| +[0-9])"
    count = rf"[0-9]{{1,3}}{alone}"
    rank = rf"(?:{_HIGH}|{_LOW})\b"
    return re.compile(
        rf"(?:{_EDGE})(?![a-z-])"
        r"|(?:(?P<twice>twice)[ ,;:(]*(?:(?:and|then|&) +)?)?"
        rf"(?:(?:(?P<verb>{_KEEP}|{_DROP})[ -]+(?:only +)?(?:the +)?|whichever +is +)"
        rf"(?:(?P<early>[0-9]{{1,3}}) +)?{rank}"
        rf"|(?P<short>keep|drop|top)(?= *{count})"
        rf"|(?:{_BEST}|{_WORST})\b(?:{alone}|(?= *{count})))"
        rf"(?: *(?P<count>{count}))?(?: +{noun})?"
        r"(?: +(?:out +)?of\b(?: +(?:the +)?(?P<among>[0-9]{1,3})(?![0-9]| *d *[0-9])"
        rf"(?: +{noun})?)?)?"
    )


def choice_at(text: str, start: int) -> re.Match[str] | None:
    """The words of a choice that start here, in lower-case text whose numbers are figures."""
    return _pattern().match(text, start)


def chosen(words: str, rolled: Expression) -> Expression:
    """What the words of a choice make of some dice. Raises RulesError where they could mean two things."""
    choice, said = _pattern().fullmatch(words), set(re.findall("[a-z]+", words))
    assert choice
    drops = (choice["verb"] or choice["short"]) in _DROP.split("|")
    is_low = bool(said & {*_LOW.split("|"), "disadvantage", "disadv", "disad", "dis"}) or words[:4] == "drop"
    is_low = is_low and not said & set(_HIGH.split("|"))
    keep: Keep = "worst" if is_low != drops else "best"
    again = bool(choice["twice"] or said & set(_EDGE.split("|")))
    dice, first = rolled.dice, rolled.terms[0]
    among = int(choice["among"] or (2 if again else len(dice)))
    count = int(choice["early"] or choice["count"] or 1)
    if first.keep == "all" and len(dice) == 1:
        dice *= among
    elif first.keep == "all" and (again or among != len(dice)):
        raise RulesError("With several dice it can mean two things. Say what is kept, as in 3d6kh2 or 2d8kl.")
    if len(dice) == 1 or first.sign < 0:
        raise RulesError("Say how many dice are rolled, as in 2d8kh.")
    kept = keeping(dice, keep, among - count if drops else count)
    if (first.keep != "all" and kept != rolled) or any(term.keep != "all" for term in rolled.terms[1:]):
        raise RulesError("These dice already say which of them are kept.")
    return kept
