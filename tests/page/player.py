"""A player who taps and types at random, among what the page offers."""

HOSTILE = "<img src=x onerror=alert(1)>'\"\x01\x03&"
TEXTS = ["", " ", "0", "1", "3", "7", "12", "40", "-2", "99999", "d6", "2d4+1", "b[2d", "½", "Bo", HOSTILE]
WEIGHTS = {"apply": 25, "roll": 25, "App.discard": 0.5, "App.close": 0.7}


def handler_of(call):
    return call[0].partition(":")[2]


def random_call(session, chance, weight=lambda call: WEIGHTS.get(handler_of(call), 1), texts=TEXTS):
    """A handler's name and its arguments. The main menu is left out, since it leads away from the table."""
    usable = [one for one in session.controls() if "main_menu" not in str(one[1])]
    usable = [one for one in usable if "type='file'" not in one[2]]  # Nothing can be typed there.
    kind, call, tag = chance.choices(usable, [weight(one[1]) for one in usable])[0]
    return [*call, _value_for(tag, session.top, chance, texts)] if kind == "input" else call


def _value_for(tag, html, chance, texts):
    if "type='checkbox'" in tag:
        return " checked" not in tag
    if tag.startswith("<select"):
        options = html.partition(tag)[2].partition("</select>")[0].split("<option value='")[1:]
        return chance.choice(options).partition("'")[0]
    return chance.choice(texts)
