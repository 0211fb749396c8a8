"""The database thread, background work and pub/sub. Nothing here knows of cards."""
