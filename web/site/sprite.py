"""The icons that the app names, taken from Lucide as one SVG sprite."""

import json
import re

from ..app.widgets.icons import SHIPPED
from .tools import BuildError, node_modules

_PAINT = re.compile(r' (?:fill="none"|stroke[\w-]*="[^"]*")')  # The class `icon` sets these.


def sprite() -> str:
    """An unseen element with a group for each icon, and the notice that its licence asks for."""
    icons = json.loads((node_modules() / "@iconify-json/lucide/icons.json").read_bytes())["icons"]
    names = sorted(set(SHIPPED.values()))
    if missing := [name for name in names if name not in icons]:
        raise BuildError(f"Lucide has no icon called {missing[0]}.")
    groups = "".join(f'<g id="icon-{name}">{_PAINT.sub("", icons[name]["body"])}</g>' for name in names)
    credit = "<!-- Lucide, (c) Lucide Contributors and Cole Bemis: lucide.dev/license (ISC, MIT) -->"
    return f'{credit}<svg class="unseen" aria-hidden="true"><defs>{groups}</defs></svg>'
