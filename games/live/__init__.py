"""Sockets, and what a process remembers of the tables that it has sockets on."""
