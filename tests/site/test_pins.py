"""npm installs only the versions that package.json pins."""

import pytest

from web.site.pins import versions_in
from web.site.tools import node_modules, pinned


@pytest.mark.parametrize("group", ["dependencies", "devDependencies"])
def test_every_installed_package_is_pinned(group):
    installed = versions_in(node_modules(pinned(group)) / ".package-lock.json")
    assert len(installed) > len(pinned(group))
    assert sorted(installed.keys() - pinned("overrides").keys()) == [], "Run python -m web.site.pins"
