"""Build, serve, test or benchmark Scarsheet. `python build.py --help` lists the commands."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Scarsheet needs Python 3.11 or later.")

from web.site.cli import main

if __name__ == "__main__":
    sys.exit(main())
