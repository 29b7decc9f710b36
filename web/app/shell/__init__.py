"""Starts the page, listens to its events, and puts the screens into the document."""
