"""A table's life cycle, held by a state machine. Start reading at test_life_cycle.py."""
