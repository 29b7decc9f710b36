"""Dungeon World's vocabulary for the one reader, which serves damage lines, gear tags and stat blocks."""

import re
from collections.abc import Iterable

from pyrules.dice.reader import Piece

MELEE, RANGED = ("hand", "close", "reach"), ("near", "far")
RANGES = (*MELEE, *RANGED)
BOOK_TAGS = frozenset(
    (*RANGES, "messy", "forceful", "precise", "reload", "thrown", "two-handed", "awkward", "dangerous")
) | {"slow", "touch", "applied", "worn", "clumsy", "ration", "magical"}
EFFECTS = ("piercing", "ignores", "stun")  # The kinds of piece that change what a hit does.

_UNITS = {"h": "hp", "ar": "armor", "w": "weight", "u": "uses", "am": "ammo", "c": "coins"}  # As they begin.
_UNIT = r"(?:hp|hit ?points?|health|armou?r|weight|wt|uses?|ammo|coins?)"
_NUMBER = r"[0-9]{1,9}+(?:\.[0-9]{1,3}| ?/ ?[0-9]{1,9}|(?:,[0-9]{3})+(?= *(?:coin|h)))?+"
_PIERCING = r"(?:armou?r[ -]*)?pierc(?:ing|es|e)(?![a-z])"
_NEXT_UNIT = r" *(?:hp|hit ?p|armo|weight|wt|use|ammo|coin|pierc)[a-z]*"
# In "leather armor 1 weight" the 1 is the weight's, but in "armor 1 weight 2" each word has its own number.
_ITS_OWN = rf"(?=(?:{_NEXT_UNIT}[ :=]*[0-9]+){{0,4}}+(?!{_NEXT_UNIT}\b(?! *[:=])))"
# In "Unit 7 HP: 12" the 7 is not the HP.
_NO_LABEL = r"(?! *[:=] *[0-9]++(?! *armou?r\b(?! *[:=])))"
PHRASES = (
    r"(?P<ignores>(?:ignor(?:es|e|ing)|bypass(?:es|ing)?)[ _-]*(?:(?:all|any|the|their|your) +)?"
    r"armou?r(?![a-z]))"
    rf"|(?P<piercing>(?:\+ *)?(?:(?<!hp )|(?![0-9]+ *ar))[0-9]{{1,3}}[ -]*{_PIERCING}(?! *[:=] *[0-9])"
    rf"|{_PIERCING}[ :=(]*[0-9]{{1,3}}+(?! *d *[0-9]| *[+-] *(?:d|[0-9]++(?! *(?:h[pi]|armo)))| *h[pi]))"
    r"|(?P<stun>(?:stun(?:s|ning|ned)?|non[ -]?lethal)(?![a-z]))"
    rf"|(?P<figure>(?<![0-9][./])(?:[+-] *)?{_NUMBER} *{_UNIT}(?![a-z]){_NO_LABEL}"
    rf"|{_UNIT} *(?P<colon>[:=] *)?(?:[+-](?=[0-9]+ *(?:$|[,;)])))?{_NUMBER}(?!d[0-9])"
    rf"(?(colon)(?! *weight(?![ :=]*[0-9]))|{_ITS_OWN}))"
)
_RULE_WORDS = ("piercing", "pierce", "ignores", "ignore", "armor", "armour", "stun", "damage")
_NOT_SLIPS = ("sun", "spun", "damaged", "precious", "pieces")
_NEGATION = r"no|not|non(?:-.*)?|never|cannot|without|.*n['’]t|(?:ca|wo|do|does|is)nt"
# Words that change a number in ways that the reader cannot follow.
_ARITHMETIC = (
    r"(?:.*armou?r|.*pierc|ignor|bypass|penetr|hal[fv]|doubl|tripl|(?:dis)?advantage|re-?roll|explod|crit).*"
    r"|twice|thrice|times|best|worst|high(?:er|est)|low(?:er|est)|(?:max|min)(?:imum)?|adv|dis|keep|drop|less"
    r"|better|worse|whichever|discard"
    r"|unless|except|may|might|per|each|through|extra|bonus|level|str|dex|con|int|wis|cha|heals?|healing"
    r"|(?:quadrupl|quarter|multipl|divid|subtract|reduc|resist|negat|unblock|subdu).*|squared"
    r"|against|versus|when|while|only|eleven|twelve|.*teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty.*"
    r"|dozen|hundred|thousand|.{1,2}"
)


def unit_of(piece: Piece) -> str:
    """What a figure such as "2 armor" or "HP: 12" counts: hp, armor, weight, uses, ammo or coins."""
    letters = piece.word.lstrip("+-0123456789.,/ ") if piece.kind == "figure" else ""
    return _UNITS.get(letters[:1]) or _UNITS.get(letters[:2], "")


def check_spelling(piece: Piece, *also: str) -> None:
    """Refuse a rule's word misspelt, or one without its other half. `also` are more words of rules."""
    if piece.word in BOOK_TAGS or piece.word in _NOT_SLIPS:
        return
    if piece.word.startswith("pierc"):
        raise piece.refused("Piercing needs a number of its own, as in d8+1, 1 piercing.")
    if piece.word in ("ignore", "ignores", "armor", "armour"):
        raise piece.refused("Write “ignores armor” in full, or a number such as 1 piercing.")
    if meant := "stun" if piece.word.startswith("stun") else slip_for(piece.word, (*_RULE_WORDS, *also)):
        raise piece.refused(f"Did you mean “{meant}”?")


def slip_for(word: str, meanings: Iterable[str]) -> str:
    """The one of `meanings` that `word` is a slip of the thumb for, or an empty text."""
    alike = [
        meant
        for meant in meanings
        if abs(len(word) - len(meant)) < 2
        and len(set(word) ^ set(meant)) < 3
        and (word[0] == meant[0] or len(meant) > 4)  # "turn" is no slip for "stun".
    ]
    if not alike:
        return ""
    from difflib import get_close_matches  # Few words get this far, so it is not loaded at start.

    return "".join(get_close_matches(word, alike, n=1, cutoff=0.75))


def is_negation(word: str) -> bool:
    """Whether a word such as "not" or "doesn't" denies what follows it."""
    return word not in BOOK_TAGS and bool(re.fullmatch(_NEGATION, word))


def might_count(word: str) -> bool:
    """Whether a word that the reader does not know could be meant to change the number."""
    known = re.fullmatch(_ARITHMETIC, word) or is_negation(word)
    return bool(known) or not re.sub("['’-]", "", word).isalpha()
