"""The build: from the sources to a folder that any static host can serve."""
