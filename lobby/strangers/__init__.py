"""Finding a stranger to play, and keeping a seat while its owner is on another page."""
