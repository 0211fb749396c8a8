"""Guests: their identity, their names and their record of play."""
