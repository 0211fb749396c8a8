"""“That is Ana”: giving a seat or an entry to its owner's new browser."""
