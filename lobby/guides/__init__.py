"""The rules page and the FAQ."""
