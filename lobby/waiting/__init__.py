"""A table's waiting room."""
