"""What the rules page is drawn from."""
