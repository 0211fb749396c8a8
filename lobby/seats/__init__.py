"""The ways to get a seat, and keeping one while its owner is on another page."""
