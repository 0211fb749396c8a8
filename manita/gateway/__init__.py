"""What a request or a socket passes through before it reaches Django."""
