"""Ways to practise: the lesson, the deals of the day and puzzles."""
