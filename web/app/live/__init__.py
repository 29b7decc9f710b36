"""Playing together, without the browser or the screens. docs/live-protocol.md explains how it works."""
