"""The computer at a table: its turn, its hints, and its review of each person's skill."""
