"""Pasted text without its Markdown, its HTML or a page's typography."""

import re
from html import unescape
from unicodedata import normalize

from pyrules.errors import RulesError, quoted
from pyrules.formats.importers.parts import ATTACK_TAGS, LABELS, MONSTER_TAGS, ORGANIZATIONS, TAGS

_LINE_ELEMENTS = "p|br|hr|div|li|[oud]l|d[td]|tr|table|h[1-6]|section|article|header|footer|blockquote|pre"
_ELEMENTS = (
    f"{_LINE_ELEMENTS}|a|b|i|u|s|em|strong|span|small|big|su[bp]|font|code|mark|abbr|img|center|t[dh]|tbody"
    "|thead|tfoot|caption|col|colgroup|html|head|body|meta|link|title|style|script|main|nav|aside|details"
    "|summary|figure|figcaption|o:p|root"
)
_TAG_END = r"(?=[\s/>])[^<>]*+>"
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,20}+)-\n(?=([^\W\d_]{1,20}))")
_ACCENTED = re.compile(r"[^\W\d_][\u0300-\u036f]{1,3}")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Early drafts of the book write b[2d10]+2 as 2d10+2·b.
_EARLY_DICE = re.compile(r"\b([0-9]{1,2}d[0-9]{1,3})([+-][0-9]{1,3})?[·•]([bw])\b")
_STACKED_TAGS = re.compile(
    r"(?im)^(?:(?:{0})(?:\s(?:{1})){{1,9}}|(?:{2})(?:\s(?:{2})){{1,9}})$".format(
        *("|".join(sorted(tags)) for tags in (ORGANIZATIONS, MONSTER_TAGS - ORGANIZATIONS, ATTACK_TAGS))
    )
)
_FIELD = re.compile(
    rf"(?im)^(?:• )?({LABELS}|name|hp|hit points|armou?r|instinct) ?[:=] ?"
    r"(?:[\"'\[](?P<quoted>[^\"'\[\]\n]+)[\"'\]]$|(?P<value>))"
)
_LISTED_MONSTER = re.compile(r"(?im)^(?:•|[0-9]{1,3}[.)]) (?=.{0,200}[\d\s]hp\b)(?=.{0,200}(?:\b|\d)d[0-9])")
_KEYWORDS = TAGS | {"damage", "piercing", "ignores", "armor", "armour", "instinct", "special", "qualities"}
_PRINT = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "|": " ", "：": ":", "，": ","}
    | dict.fromkeys("\f\u2028\u2029", "\n")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff\x01\x02\x03\x04\x05\x06\x07\x08\x0e")
)


def html_text(html: str) -> str:
    """The words of some HTML: a line for each paragraph, and a tab between the cells of a table."""
    text = re.sub(r"(?is)<!--.*?(?:-->|$)|<(head|style|script)\b.*?(?:</\1>|$)|<[!?][^<>]*+>", "", html)
    text = re.sub(r"(?i)\s++(?=</?t[dh]\b)|(\s++)", lambda space: space[1] or "", text.replace("\t", " "))
    text = re.sub(rf"(?i)<li{_TAG_END}\s*+(?:<p>)?", "\n• ", text)
    text = re.sub(rf"(?i)</?(?:{_LINE_ELEMENTS}){_TAG_END}", "\n", text)
    text = re.sub(r"(?i)</t[dh]>(?=<t[dh])", "\t", text)
    text = re.sub(r"(?i)</span>(?=<span)", " ", text)
    text = _unescaped(re.sub(rf"(?i)</?[a-z][\w:-]*+{_TAG_END}", "", text))
    lines = (re.sub(r"[^\S\t]+", " ", line).strip(" ") for line in text.splitlines())
    return "\n".join(line for line in lines if line.strip())


def _unescaped(text: str) -> str:
    return re.sub(r"&#?\w{1,31};", lambda entity: unescape(entity[0]), text)


def without_markup(text: str) -> str:
    """Text as it is, or the words of HTML. XML keeps its meaning in its tags, so it is refused."""
    text = text if "<" in text else _unescaped(text)
    for element in re.finditer(r"(?m)(?:</|^<|<(?=[^<>]*+(?<=/)>))([A-Za-z][\w:-]*+)" + _TAG_END, text):
        if not re.fullmatch(_ELEMENTS, name := element[1].lower()):
            raise RulesError(
                f"This is XML, with the element {quoted(name)}. Paste the stat blocks as text, or as a table."
            )
    return html_text(text) if re.search(rf"(?i)</?(?:{_ELEMENTS}){_TAG_END}", text) else text


def without_markdown(text: str) -> str:
    """Without emphasis, links and backslash escapes."""
    text = re.sub(r"(?m)\\([!-/:-@\[-`{-~]|$)", r"\1", text)
    text = re.sub(r"!?\[([^\[\]\n]{0,200}+)\]\((?:https?:|[#/])[^()\s]{0,500}+\)", r"\1", text)
    emphasis = r"(?<![0-9])\*|\*(?! ?[0-9])|`|(?<![\w_])_{1,2}(?=[^\s_])|(?<=[^\s_])_{1,2}(?!\w)"
    return re.sub(rf"\*\*+|{emphasis}|\[/?[biu]\]", "", text)


def tidied(text: str) -> str:
    """Plain text in which one space or one line break stands between words, and • begins a list's item."""
    text = _ACCENTED.sub(lambda letter: normalize("NFC", letter[0]), _COLOUR_CODE.sub("", text))
    text = _EARLY_DICE.sub(r"\3[\1]\2", text)
    text = "\n".join(" ".join(line.split()) for line in text.translate(_PRINT).split("\n"))
    text = re.sub(r"(?m)^(?:> ?)*(?:(?:\\?#){1,6} |[-=:*_ ]{3,200}$)?", "", text)
    text = without_markdown(re.sub(r"(?m)^\\?[*+◦▪●–-] ", "• ", text))
    text = _FIELD.sub(lambda field: f"{field[1]}: {field['quoted'] or field['value']}", text)
    text = _LISTED_MONSTER.sub("", text)
    text = re.sub(r" / (?=[A-Z])| ?\n[\n ]*", "\n", re.sub("  +", " ", text))
    text = _STACKED_TAGS.sub(lambda tags: ", ".join(tags[0].split()), text)
    return _BROKEN_WORD.sub(_mended, text).strip()


def _mended(match: re.Match[str]) -> str:
    return match[1] + ("" if (match[1] + match[2]).lower() in _KEYWORDS else "-")
