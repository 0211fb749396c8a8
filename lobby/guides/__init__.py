"""The data behind the rules page."""
