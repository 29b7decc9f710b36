"""What happens to a tab besides play: Undo, Redo, a reload, and a store that fills up or is freed."""

from web.app.state import navigation


def after_a_mishap(session, chance):
    """The session that goes on after one of them."""
    mishap = chance.choice(("undo", "undo", "redo", "reload", "room"))
    if mishap == "reload":
        return session.reloaded()
    if mishap == "room":
        device = session.device
        device.room = device.used() + chance.choice((0, 500)) if device.room == 10**9 else 10**9
    else:
        session.call(getattr(navigation, mishap))
    return session
