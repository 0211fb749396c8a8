"""What one reader sees of a table. Templates get pieces of a view, and never the state."""
