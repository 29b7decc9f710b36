"""“How dangerous is this fight?”: the GM’s screen for simulated fights."""
