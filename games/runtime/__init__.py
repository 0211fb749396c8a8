"""The database thread, background work, pub/sub and throttles. Nothing here knows of cards."""
