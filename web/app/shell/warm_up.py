"""What the page does once it is ready, so that no tap has to wait for it."""

import gc
from contextlib import suppress


def resume_collecting() -> None:
    """Python starts with its garbage collector off. What the start made stays, and need not be visited."""
    gc.freeze()
    gc.enable()


async def unpack_the_rest() -> None:
    """Make the rest of the app importable. After a failure, the tap that needs it asks again."""
    from ..platform import packages

    with suppress(packages.PackageError):
        await packages.unpack("later")
