"""Measuring the computer players, and fitting hard's networks."""
