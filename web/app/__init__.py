"""The page, in Python. Each folder imports only from those before it: see docs/architecture.md."""
