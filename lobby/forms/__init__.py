"""What a guest chooses and types before sitting down."""
