"""A finished hand as a file. docs/engine.md describes both versions."""

from dataclasses import asdict
from typing import Any

from games.conquian import HouseRules
from games.models import Hand
from games.tables.past import past

FIRST_RULES = ("hand_size", "card_shark", "cambio")


def record(hand: Hand) -> dict[str, Any]:
    """In version 1 whenever that can express it, so that its readers go on working."""
    played, rules = past(hand.address), asdict(hand.rules)
    end = played.steps[-1]
    first_rules = {name: rules[name] for name in FIRST_RULES}
    first = {
        "version": 1,
        "rules": first_rules,
        "deck": hand.deck,
        "moves": [
            [step.state.mover, str(move)]
            for step, move in zip(played.steps, played.moves, strict=False)
        ],
        "winner": None if end.winner is None else end.player_at(end.winner),
        "ending": end.ending,
        "salt": hand.salt,
    }
    if hand.rules == HouseRules(**first_rules) and not played.by_stand_in:
        return first
    return {**first, "version": 2, "rules": rules, "stand_in_moves": list(played.by_stand_in)}
