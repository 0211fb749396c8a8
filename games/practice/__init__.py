"""Ways to learn, each at an ordinary table."""
