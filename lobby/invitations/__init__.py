"""Inviting people to a table or a tournament, by a link or a four-letter code."""
