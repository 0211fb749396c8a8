"""Measuring the computer players, and fitting hard's networks. The site never imports this."""
