"""The sockets of pages that are not tables."""
