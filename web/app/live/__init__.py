"""Playing together, without the browser or the screens."""
