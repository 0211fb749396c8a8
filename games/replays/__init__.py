"""A finished hand: its replay, the coach, and trying it again."""
