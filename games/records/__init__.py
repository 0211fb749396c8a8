"""What a guest has played and won, and keeping that theirs from one browser to another."""
