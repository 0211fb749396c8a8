"""What a private table keeps for its members besides the cards: talk, days and matches."""
