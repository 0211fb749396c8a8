"""The home page's socket, and the one that keeps a guest's place from any other page."""
