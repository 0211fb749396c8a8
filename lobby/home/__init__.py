"""What the home page lists: the open tables, and the reader's own."""
