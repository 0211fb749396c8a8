"""Cards, moves and reasons in a player's words."""
