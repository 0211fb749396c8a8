"""Pages that belong to the whole site and to no app."""
