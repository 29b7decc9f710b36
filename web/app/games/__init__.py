"""Each built-in game's own views: layout, and no rules."""
