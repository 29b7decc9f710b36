"""The live tests run the whole page without a browser."""

import tests.page.conftest  # noqa: F401
