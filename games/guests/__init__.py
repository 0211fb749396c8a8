"""Who plays: a guest's identity, names and preferences."""
