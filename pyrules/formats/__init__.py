"""The save format, and other tools' files."""
