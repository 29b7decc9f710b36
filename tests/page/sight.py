"""What a player sees of a dialog, read from its HTML alone."""

import re
from html.parser import HTMLParser

STATES = ("aria-pressed", "aria-label", "value", "checked", "selected")
VOID = ("input", "br", "hr", "img")


class _Sight(HTMLParser):
    def __init__(self, left_out):
        super().__init__()
        self.left_out, self.open, self.seen = left_out, [], []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        above = self.open[-1] if self.open else "shown"
        state = "shown" if above == "shown" or (above, tag) == ("folded", "summary") else "hidden"
        if self.left_out.intersection(attributes.get("class", "").split()):
            state = "hidden"
        if state == "shown":
            self.seen += [f"[{key}={attributes[key]}]" for key in STATES if key in attributes]
        if tag not in VOID:
            folded = state == "shown" and tag == "details" and "open" not in attributes
            self.open.append("folded" if folded else state)

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        if not self.open or self.open[-1] == "shown":
            self.seen.append(data)


def in_sight(html, *left_out):
    """The text and the state of each control, with every fold closed and without the classes `left_out`."""
    sight = _Sight({"unseen", *left_out})
    sight.feed(re.sub("\x01[^\x02]*\x02|\x03", "", html))
    return " ".join(" ".join(sight.seen).split())


def form_in_sight(html):
    """The same without the arithmetic, the odds and the verdict, which follow from the form."""
    return in_sight(html, "steps", "odds", "real-dice", "dialog-foot")
