"""The computer at a table: its turn, hints and the coach's notes."""
