"""Actions in progress: what has been typed and rolled, but not yet applied."""
