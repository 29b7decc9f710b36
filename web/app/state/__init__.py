"""The state of the page, and the handlers that change it."""
