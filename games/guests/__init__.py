"""Who is asking: identity, names and a record."""
