"""Invitations, their codes, and links that move a seat to another browser."""
